// `--format timeml`. TEXT holds the source as given, so that taking the tags out again leaves
// every element at the offsets that the JSON gives.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "ide/lookup.h"
#include "markup/scan.h"
#include "output/outputs.h"

namespace thence {
namespace {

std::string escaped(std::string_view text) {
  std::string xml;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    const char c = character.front();
    // A parser would turn a bare CR into LF.
    if (is_among(c, "&<>\r")) {
      xml += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&#13;";
    } else if ((static_cast<unsigned char>(c) < ' ' && !is_blank(c)) ||
               !is_valid_character(character) ||
               is_one_of(character, {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})) {
      xml += "\uFFFD";  // XML cannot hold it in any form.
    } else {
      xml += character;
    }
  }
  return xml;
}

std::string upper_case(std::string_view label) {
  std::string upper(label);
  std::ranges::transform(upper, upper.begin(), ascii_upper);
  return upper;
}

bool is_marked(const Event& event) { return event.event_class != EventClass::kNone; }

struct Element {
  Range range;
  std::string_view tag;
  std::string attributes;
};

// TimeML asks every set for a count, a quantifier or both.
std::string recurrence_of(const Analysis& analysis, const Time& time) {
  const double count = time.meaning().number;
  std::string_view quantifier = count == 0 ? "every" : "";
  for (TokenId id = time.expression->tokens.start; id < time.expression->tokens.end; ++id) {
    const std::string_view word = analysis.parse(time.sentence).folded(id);
    if (is_one_of(word, {"each", "every"})) quantifier = word;
  }
  std::string attributes;
  if (!quantifier.empty()) attributes = fmt::format(R"( quant="{}")", upper_case(quantifier));
  if (count != 0) attributes += count < 0 ? R"( freq="XX")" : fmt::format(R"( freq="{}X")", count);
  return attributes;
}

std::string attributes_of(const Analysis& analysis, const Time& time) {
  std::string attributes =
      fmt::format(R"(type="{}" value="{}")", name(time.type), escaped(time.value));
  if (!time.mod.empty()) attributes += fmt::format(R"( mod="{}")", time.mod);
  return time.type == TimeType::kSet ? attributes + recurrence_of(analysis, time) : attributes;
}

// The attributes for a "then" that points to this antecedent.
std::string attributes_of(const Analysis& analysis, const Antecedent& antecedent) {
  if (antecedent.time) {
    return fmt::format(R"({} temporalFunction="true" anchorTimeID="t{}")",
                       attributes_of(analysis, analysis.times[*antecedent.time]),
                       *antecedent.time + 1);
  }
  const std::string value = ide::value_of(analysis, antecedent);
  const std::optional<CalendarTime> calendar = from_timex(value);
  return fmt::format(R"(type="{}" value="{}" temporalFunction="true")",
                     calendar && calendar->grain < Grain::kDay ? "TIME" : "DATE",
                     value.empty() ? "XXXX" : escaped(value));
}

// One TIMEX3 cannot lie within another.
bool is_part_of_a_time(const Analysis& analysis, const Then& then) {
  return std::ranges::any_of(analysis.times_in(then.place.sentence),
                             [&](const Time& time) { return time.range.overlaps(then.range); });
}

std::vector<Element> elements_of(const Analysis& analysis) {
  std::vector<Element> elements;
  const auto add_time = [&](Range range, const std::string& attributes) {
    elements.push_back(
        {range, "TIMEX3", fmt::format(R"(tid="t{}" {})", elements.size() + 1, attributes)});
  };
  for (const Time& time : analysis.times) add_time(time.range, attributes_of(analysis, time));
  for (const Then& then : analysis.thens) {
    if (!then.antecedent || is_part_of_a_time(analysis, then)) continue;
    add_time(then.range, attributes_of(analysis, *then.antecedent));
  }
  for (std::size_t i = 0; i < analysis.events.size(); ++i) {
    const Event& event = analysis.events[i];
    if (!is_marked(event)) continue;
    elements.push_back(
        {event.range, "EVENT",
         fmt::format(R"(eid="e{}" class="{}")", i + 1, upper_case(name(event.event_class)))});
  }
  std::ranges::stable_sort(elements, [](const Element& a, const Element& b) {
    return a.range.start != b.range.start ? a.range.start < b.range.start
                                          : a.range.end > b.range.end;
  });
  return elements;
}

std::string tagged_text(const Analysis& analysis) {
  std::string xml;
  std::uint32_t at = 0;
  const auto copy_up_to = [&](std::uint32_t end) {
    if (end > at) xml += escaped(analysis.text({at, end}));
    at = std::max(at, end);
  };
  const std::vector<Element> elements = elements_of(analysis);
  std::vector<const Element*> open;
  const auto close_up_to = [&](std::uint32_t end) {
    for (; !open.empty() && open.back()->range.end <= end; open.pop_back()) {
      copy_up_to(open.back()->range.end);
      xml += fmt::format("</{}>", open.back()->tag);
    }
    copy_up_to(end);
  };
  for (const Element& element : elements) {
    close_up_to(element.range.start);
    xml += fmt::format("<{} {}>", element.tag, element.attributes);
    open.push_back(&element);
  }
  close_up_to(static_cast<std::uint32_t>(analysis.source.size()));
  return xml;
}

std::string instance(std::size_t number, const Clause* clause) {
  constexpr std::array<std::string_view, 4> kAspects = {"NONE", "PROGRESSIVE", "PERFECTIVE",
                                                        "PERFECTIVE_PROGRESSIVE"};
  const Clause grammar = clause != nullptr ? *clause : Clause{};
  return fmt::format(
      "<MAKEINSTANCE eiid=\"ei{0}\" eventID=\"e{0}\" tense=\"{1}\" aspect=\"{2}\" polarity=\"{3}\" "
      "pos=\"{4}\"/>\n",
      number, upper_case(name(grammar.tense)), kAspects[static_cast<std::size_t>(grammar.aspect)],
      grammar.negated ? "NEG" : "POS", clause != nullptr ? "VERB" : "OTHER");
}

std::string links_of(const Analysis& analysis) {
  constexpr std::array<std::string_view, 3> kAnchors = {"IS_INCLUDED", "BEFORE", "AFTER"};
  constexpr std::array<std::string_view, 3> kOrders = {"BEFORE", "AFTER", "SIMULTANEOUS"};
  std::string xml;
  std::size_t count = 0;
  const auto add = [&](std::size_t event, std::string_view relation, const std::string& target) {
    xml += fmt::format("<TLINK lid=\"l{}\" relType=\"{}\" eventInstanceID=\"ei{}\" {}/>\n", ++count,
                       relation, event + 1, target);
  };
  for (std::size_t i = 0; i < analysis.events.size(); ++i) {
    const Event& event = analysis.events[i];
    if (!is_marked(event) || event.anchor == Anchor::kNone) continue;
    add(i, kAnchors[static_cast<std::size_t>(event.anchor)],
        fmt::format(R"(relatedToTime="t{}")",
                    event.reference_time ? *event.reference_time + 1 : 0));
  }
  for (const Link& link : analysis.links) {
    if (!is_marked(analysis.events[link.from]) || !is_marked(analysis.events[link.to])) continue;
    add(link.from, kOrders[static_cast<std::size_t>(link.order)],
        fmt::format(R"(relatedToEventInstance="ei{}")", link.to + 1));
  }
  return xml;
}

}  // namespace

std::string analysis_as_timeml(const Report& report) {
  const Analysis& analysis = report.analysis;
  const std::optional<CalendarTime>& date = analysis.date.value;
  std::string xml = fmt::format(
      "<TimeML>\n<DOCID>{}</DOCID>\n<DCT><TIMEX3 tid=\"t0\" type=\"{}\" value=\"{}\" "
      "functionInDocument=\"CREATION_TIME\"/></DCT>\n<TEXT>{}</TEXT>\n",
      escaped(report.name.text), date && date->grain < Grain::kDay ? "TIME" : "DATE",
      date ? to_timex(*date) : "PRESENT_REF", tagged_text(analysis));
  for (std::size_t i = 0; i < analysis.events.size(); ++i) {
    if (is_marked(analysis.events[i])) xml += instance(i + 1, analysis.events[i].clause);
  }
  return xml + links_of(analysis) + "</TimeML>\n";
}

Envelope timeml_envelope(bool many_documents) {
  const std::string declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  if (!many_documents) return {declaration};
  return {declaration + "<TimeMLCorpus>\n", "", "</TimeMLCorpus>\n"};
}

}  // namespace thence
