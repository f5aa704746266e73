#include "ide/descriptions.h"

#include <array>
#include <cstdlib>
#include <ranges>

#include "base/utf8.h"
#include "base/words.h"
#include "calendar/english_names.h"
#include "calendar/period.h"

namespace thence::ide {
namespace {

constexpr std::string_view kEllipsis = "…";
constexpr std::size_t kLabelBytes = 72;
// A longer subject would push the verb out of the label.
constexpr TokenId kMostTokensBeforeVerb = 8;

// The finest unit that both times have, but a coarser one if they are far apart.
Grain unit_between(const CalendarTime& a, const CalendarTime& b) {
  constexpr int kMostDays = 60;
  constexpr int kMostMonths = 23;
  const Grain known = std::max(a.grain, b.grain);
  const auto within = [&](Grain unit, int most) {
    return known <= unit && std::abs(units_between(a, b, unit).value_or(0)) <= most;
  };
  if (within(Grain::kDay, kMostDays)) return Grain::kDay;
  if (within(Grain::kWeek, kMostDays / 7)) return Grain::kWeek;
  if (within(Grain::kMonth, kMostMonths)) return Grain::kMonth;
  return known <= Grain::kYear ? Grain::kYear : known;
}

bool is_undated_story(const Analysis& analysis, const Event& event, Telling telling) {
  return event.anchor != Anchor::kNone && analysis.reference(event) == "PRESENT_REF" &&
         (event.anchor == Anchor::kBefore || telling.is_spoken || telling.is_past);
}

}  // namespace

std::string_view preposition_for(Grain grain) {
  if (grain <= Grain::kHour) return "at";
  return grain <= Grain::kWeekend ? "on" : "in";
}

std::string distance_from(const DocumentDate& date, const CalendarTime& time) {
  if (!date.value || !interval_of(*date.value) || !interval_of(time)) return {};
  const Grain unit = unit_between(*date.value, time);
  const auto count = units_between(*date.value, time, unit);
  if (!count) return {};
  if (*count == 0) return "the same " + std::string(name(unit)) + " as the document’s date";
  return describe(Period{std::abs(*count), unit}) + (*count < 0 ? " before" : " after") +
         " the document’s date";
}

std::string_view where_from(DateSource source) {
  switch (source) {
    case DateSource::kComment:
      return "from its thence-date comment";
    case DateSource::kMetadata:
      return "from its metadata";
    case DateSource::kDateline:
      return "from its dateline";
    case DateSource::kFileName:
      return "from its file name";
    case DateSource::kConfig:
      return "from the settings";
    case DateSource::kOption:
    case DateSource::kAssumed:
    case DateSource::kNone:
      break;
  }
  return {};
}

std::string meaning_of(ThenClass then_class) {
  constexpr std::array<const char*, kThenClasses> kMeanings{
      "at that time",      "afterwards",          "in that case",        "next in a list",
      "on the other hand", "a slip for \"than\"", "part of a set phrase"};
  return kMeanings[static_cast<std::size_t>(then_class)];
}

std::string reference_of(const Analysis& analysis, const Event& event) {
  if (analysis.reference(event) == "PRESENT_REF") return "the time of writing";
  return describe_timex(analysis.reference(event));
}

Telling telling_of(const Analysis& analysis, const Event& event) {
  const Parse& parse = analysis.parse(event.place.sentence);
  const std::optional<ClauseId> clause = parse.words[event.place.token].clause;
  return {.is_spoken = analysis.sentences[event.place.sentence].is_quoted(event.place.token),
          .is_past = clause && parse.governing_tense(*clause) == Tense::kPast};
}

bool is_undated_story(const Analysis& analysis, const Event& event) {
  return is_undated_story(analysis, event, telling_of(analysis, event));
}

std::string when(const Analysis& analysis, const Event& event) {
  return when(analysis, event, telling_of(analysis, event));
}

std::string when(const Analysis& analysis, const Event& event, Telling telling) {
  if (event.anchor == Anchor::kNone) return "at no particular time";
  if (is_undated_story(analysis, event, telling)) {
    if (telling.is_spoken) return std::string(name(event.anchor)) + " the time of speaking";
    return event.anchor == Anchor::kAfter ? "later on, with no date" : "in the past, with no date";
  }
  std::string_view word = name(event.anchor);
  if (event.anchor == Anchor::kAt && analysis.reference_calendar(event)) {
    word = preposition_for(analysis.reference_calendar(event)->grain);
  } else if (event.anchor == Anchor::kAt &&
             is_one_of(analysis.reference(event), {"PAST_REF", "FUTURE_REF"})) {
    word = "in";
  }
  return std::string(word) + " " + reference_of(analysis, event);
}

std::string label_of(const Analysis& analysis, const Event& event) {
  const Parse& parse = analysis.parse(event.place.sentence);
  const TokenId word = event.place.token;
  TokenRange tokens = event.clause ? event.clause->extent : parse.subtree(word);
  std::string subject;
  if (event.clause && event.clause->subject && *event.clause->subject < word) {
    tokens.start = parse.subtree(*event.clause->subject).start;
    if (word - tokens.start > kMostTokensBeforeVerb) {
      const TokenId head = *event.clause->subject;
      subject = head_of(slice(parse.text, parse.span({tokens.start, head + 1})), kLabelBytes / 2);
      if (!subject.ends_with(kEllipsis)) subject += kEllipsis;
      subject += ' ';
    }
  }
  tokens = tokens.joined({word, word + 1});
  if (word - tokens.start > kMostTokensBeforeVerb) {
    tokens.start = word;
    while (tokens.start > 0 &&
           is_one_of(parse.words[tokens.start - 1].pos, {Pos::kAux, Pos::kPart, Pos::kAdv})) {
      --tokens.start;
    }
  }
  // The label ends before a coordinated main clause.
  for (TokenId id = word + 1; id < tokens.end; ++id) {
    const auto clause = parse.words[id].clause;
    if (clause && clause != parse.words[word].clause &&
        is_one_of(parse.clauses[*clause].type, {ClauseType::kMain, ClauseType::kGapped})) {
      tokens.end = id;
    }
  }
  const auto joins = [&](TokenId id) {
    return id != word && is_one_of(parse.words[id].pos, {Pos::kPunct, Pos::kCconj}) &&
           parse.folded(id) != ")";
  };
  while (joins(tokens.start)) ++tokens.start;
  while (joins(tokens.end - 1)) --tokens.end;
  const auto is_quote = [&](TokenId id) { return parse.folded(id) == "\""; };
  if (std::ranges::count_if(std::views::iota(tokens.start, tokens.end), is_quote) % 2 == 1) {
    if (is_quote(tokens.end) || is_quote(tokens.end + 1)) {
      tokens.end += is_quote(tokens.end) ? 1 : 2;
    } else if (is_quote(tokens.start - 1)) {
      --tokens.start;
    }
  }
  return subject + head_of(slice(parse.text, parse.span(tokens)), kLabelBytes);
}

std::string readable(std::string_view text) {
  std::string result(text);
  for (auto at = result.find(kOpaque); at != std::string::npos; at = result.find(kOpaque, at)) {
    result.replace(at, kOpaque.size(), kEllipsis);
  }
  return result;
}

std::string head_of(std::string_view text, std::size_t size) {
  if (text.size() <= size) return readable(text);
  std::size_t end = text.rfind(' ', size);
  if (end == std::string_view::npos) end = size;
  while (end > 0 && continues_character(text[end])) --end;
  return readable(text.substr(0, end)).append(kEllipsis);
}

std::string tail_of(std::string_view text, std::size_t size) {
  if (text.size() <= size) return readable(text);
  const std::size_t space = text.find(' ', text.size() - size);
  return std::string(kEllipsis) + readable(text.substr(std::min(space, text.size() - 1) + 1));
}

}  // namespace thence::ide
