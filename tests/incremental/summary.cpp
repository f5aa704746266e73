#include "summary.h"

#include <algorithm>
#include <bit>
#include <type_traits>

#include "chronology/conflict.h"
#include "chronology/solve.h"
#include "chronology/story_clock.h"
#include "entities/event_links.h"

namespace thence {
namespace {

class Lines {
 public:
  template <typename... Fields>
  void add(const Fields&... fields) {
    (field(fields), ...);
    text += '\n';
  }

  std::string text;

 private:
  template <typename Value>
  void field(const Value& value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
      text += value;
    } else if constexpr (std::is_same_v<Value, float>) {
      text += std::to_string(std::bit_cast<std::uint32_t>(value));
    } else {
      text += std::to_string(static_cast<std::int64_t>(value));
    }
    text += ' ';
  }
  template <typename Unit>
  void field(BasicRange<Unit> range) {
    field(range.start);
    field(range.end);
  }
  template <typename Value>
  void field(const std::optional<Value>& value) {
    value ? field(*value) : field("-");
  }
  void field(Place place) {
    field(place.sentence);
    field(place.token);
  }
  void field(const CalendarTime& time) { field(to_timex(time)); }
  void field(PlacedPoint point) { add(point.sentence, point.point.kind, point.point.index); }
  void field(const StoryTime& time) { add(time.day, time.is_counted, time.basis, time.run); }
};

void add_chronology(Lines& lines, const Analysis& analysis) {
  const Chronology& chronology = analysis.chronology;
  const auto add_bounds = [&](const Bounds& bounds, const auto&... whose) {
    if (bounds.earliest || bounds.latest)
      lines.add(whose..., bounds.earliest, bounds.latest, bounds.basis);
  };
  for (SentenceId id = 0; id < analysis.sentences.size(); ++id) {
    for (OccurrenceId n = 0; n < analysis.facts(id).occurrences.size(); ++n)
      add_bounds(chronology.start_of(id, n), "start", id, n);
  }
  for (EntityId id = 0; id < analysis.entities.all().size(); ++id) {
    add_bounds(chronology.birth_of(id), "birth", id);
    add_bounds(chronology.death_of(id), "death", id);
  }
  for (const Scene& scene : chronology.clock().scenes())
    lines.add("scene", scene.start, scene.cue, scene.period, scene.time);
  for (const Conflict& conflict : chronology.conflicts()) {
    lines.add("conflict", conflict.main, conflict.firm, conflict.culprit, conflict.count);
    for (const PlacedFact& fact : conflict.facts) {
      lines.add("fact", fact.kind, fact.sentence, fact.cue, fact.basis, fact.probability,
                fact.constraint.gap.least, fact.constraint.gap.most, fact.from, fact.to);
    }
  }
}

}  // namespace

std::string summary(const Prose& prose) {
  Lines lines;
  for (const Block& block : prose.blocks) {
    lines.add("block", block.kind, block.quoted, block.nested, block.writable, block.text);
    lines.add("layout", block.layout.opens, block.layout.column, block.layout.level);
    for (const Block::Piece& piece : block.pieces) lines.add("piece", piece.prose, piece.source);
  }
  for (const Directive& each : prose.directives)
    lines.add("comment", each.kind, each.argument, each.range);
  for (const UnreadPassage& each : prose.unread) lines.add("unread", each.range, each.message);
  if (prose.date) lines.add("metadata", prose.date->text, prose.date->range);
  lines.add("body", prose.body);
  return lines.text;
}

std::string summary(const Analysis& analysis) {
  Lines lines{summary(analysis.prose)};
  lines.add("date", analysis.date.value, analysis.date.source, analysis.date.range);
  for (const PlacedSentence& each : analysis.sentences) {
    lines.add("sentence", each.range(), each.paragraph, each.opens_in_quotation, each.parse->text);
  }
  for (TimeId id = 0; id < analysis.times.size(); ++id) {
    const Time& time = analysis.times[id];
    const TimeRole& role = analysis.passage.role(id);
    lines.add("time", time.range, time.sentence, time.type, time.value, time.mod, time.basis,
              time.calendar, time.origin, time.counted_from, time.range_start, time.written.day,
              time.impossible, time.order_unsettled, role.head, role.starts_range,
              analysis.passage.first_time(time.sentence));
  }
  const auto add_anaphor = [&](const Anaphor& anaphor) {
    lines.add("anaphor", anaphor.range, anaphor.place, anaphor.side, anaphor.awaits_antecedent);
    for (const auto& each : {anaphor.antecedent, anaphor.rival}) {
      if (!each) continue;
      lines.add("antecedent", each->kind, each->range, each->time, each->word, each->value,
                each->probability);
    }
  };
  for (const Then& then : analysis.thens) {
    lines.add("then", then.then_class, then.confidence(), then.awaits_class);
    add_anaphor(then);
  }
  std::ranges::for_each(analysis.cousins, add_anaphor);
  for (const ThenOrThan& word : analysis.thens_and_thans)
    lines.add("word", word.place, word.than_probability);
  for (const Event& each : analysis.events) {
    lines.add("event", each.range, each.place, each.own_time, each.reference_time,
              each.tracked_time, each.tracked_anchor, each.anchor, each.basis, each.follows,
              each.move);
  }
  for (const Link& link : analysis.links)
    lines.add("link", link.from, link.to, link.order, link.basis, link.sieve);
  for (const Entity& entity : analysis.entities.all())
    lines.add("entity", entity.kind, entity.name, entity.named, entity.introduced);
  for (SentenceId id = 0; id < analysis.sentences.size(); ++id) {
    for (const std::optional<Join>& join : analysis.entities.joins(id)) {
      if (join) lines.add("join", id, join->entity, join->basis, join->probability);
    }
  }
  lines.add("topic", analysis.entities.topic());
  for (const EventLink& link : analysis.chronology.event_links().all()) {
    lines.add("event link", link.kind, link.first.sentence, link.first.id, link.second.sentence,
              link.second.id, link.basis, link.probability);
  }
  add_chronology(lines, analysis);
  return lines.text;
}

std::string summary(const std::vector<Diagnostic>& diagnostics) {
  Lines lines;
  for (const Diagnostic& each : diagnostics) {
    lines.add(each.code, each.severity, each.range, each.message);
    for (const Related& related : each.related)
      lines.add("related", related.range, related.message);
    for (const Fix& fix : each.fixes) {
      for (const Edit& edit : fix.edits) lines.add("fix", fix.title, edit.range, edit.text);
    }
  }
  return lines.text;
}

testing::AssertionResult same_lines(const std::string& found, const std::string& wanted) {
  if (found == wanted) return testing::AssertionSuccess();
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(found, wanted).in1 - found.begin());
  const std::size_t line = found.substr(0, same).rfind('\n') + 1;
  constexpr std::size_t kShown = 300;
  return testing::AssertionFailure() << "found:\n"
                                     << found.substr(line, kShown) << "\nwanted:\n"
                                     << wanted.substr(line, kShown);
}

}  // namespace thence
