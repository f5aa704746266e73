#include "chronology/story_anchoring.h"

#include <algorithm>
#include <ranges>

#include "base/words.h"
#include "chronology/gap_limits.h"
#include "chronology/reference_points.h"
#include "chronology/story_role.h"
#include "facts/measure.h"
#include "facts/modality.h"
#include "facts/verb_class.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"
#include "timex/entry.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// The undated events between a reference point and a word. They may have moved the story on.
struct Interlude {
  int events = 0;
  bool looks_back = false;  // One of them is in the perfect.
};

Interlude interlude_between(const FactGraph& graph, const ReferencePoint& reference, Place place) {
  Interlude interlude;
  for (SentenceId id = reference.point.sentence; id <= place.sentence; ++id) {
    const Parse& parse = graph.parse(id);
    for (ClauseId n = 0; n < parse.clauses.size(); ++n) {
      const Clause& clause = parse.clauses[n];
      if (id == reference.point.sentence &&
          (clause.verb < reference.token || parse.words[reference.token].clause == n))
        continue;
      if (id == place.sentence &&
          (parse.words[place.token].clause == n || clause.verb > place.token))
        continue;
      interlude.looks_back = interlude.looks_back || clause.aspect == Aspect::kPerfect;
      const bool sets_a_time = id == place.sentence && clause.type == ClauseType::kAdverbial;
      interlude.events += (clause.finite || sets_a_time) && !is_state(parse, clause) &&
                          !clause.negated && clause.aspect == Aspect::kNone &&
                          clause.type != ClauseType::kRelative;
    }
  }
  // "After the fire, two years later, …".
  const Parse& own = graph.parse(place.sentence);
  interlude.events += reference.point.sentence < place.sentence && place.token > 0 &&
                      find_any(own, {0, place.token - 1}, "after|before|following");
  return interlude;
}

std::int64_t seconds_of(Unit unit, std::int64_t count) {
  return std::min(count, kUnbounded >> 25) * (start_of_unit(unit, unit_number(unit, 0) + 1) -
                                              start_of_unit(unit, unit_number(unit, 0)));
}

void place_step(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  const Place place{id, fact.from.index};
  const PlacedPoint landing{id, fact.to};
  std::vector<ReferencePoint> references =
      reference_points_before(graph, place, fact.to, kReferenceSentences);
  if (references.empty()) return;
  const bool forward = fact.gap.least >= 0;
  const std::int64_t length =
      fact.gap.unit == Unit::kSecond
          ? fact.gap.most
          : seconds_of(fact.gap.unit, std::max({fact.gap.most, -fact.gap.least, std::int64_t{1}}));
  const Meaning& meaning = graph.time(id, *fact.length).meaning();
  // "A month earlier" does not count from a bare year.
  const auto is_too_coarse = [&](const ReferencePoint& reference) {
    const Time* date = graph.date_of(reference.point);
    return date && date->calendar && date->calendar->grain >= Grain::kYear &&
           length < 300 * kSecondsInDay;
  };
  // A step of years cannot count from "Monday".
  const auto is_off_scale = [&](const ReferencePoint& reference) {
    const std::int64_t cycle = cycle_of(graph, graph.date_of(reference.point));
    return (cycle > 0 && cycle * 8 < length) || is_too_coarse(reference);
  };
  // A step of days counts from the last day that was named, and not from "by morning".
  if (length > kSecondsInDay) {
    std::erase_if(references, [&](const ReferencePoint& each) {
      const Time* date = graph.date_of(each.point);
      return date && date->meaning().form == Meaning::Form::kFields && !date->written.clock &&
             cycle_of(graph, date) == kSecondsInDay;
    });
    if (references.empty()) return;
  }
  references.erase(std::remove_if(references.begin() + 1, references.end(), is_off_scale),
                   references.end());
  const auto main = std::ranges::find_if(references, &ReferencePoint::moves_story);
  const ReferencePoint nearest =
      main != references.end() && main->point.sentence >= references[0].point.sentence
          ? *main
          : references[0];
  const SentenceId distance = id - nearest.point.sentence;
  const Interlude interlude = interlude_between(graph, nearest, place);
  const auto add_readings = [&](Extent gap, Confidence sure, SentenceId reach) {
    graph.add(nearest.point, landing, gap, sure);
    for (const ReferencePoint& other : references) {
      if (other.point != nearest.point && other.point.sentence + reach >= nearest.point.sentence)
        graph.add_alternative(other.point, landing, gap);
    }
  };

  const bool too_coarse = is_too_coarse(nearest);
  if (distance <= 2 && !too_coarse && (nearest.moves_story || distance == 0) &&
      (forward || interlude.events == 0)) {
    add_readings(fact.gap, confidence, distance == 0 ? 1 : kReferenceSentences);
    if (interlude.events > 0) {
      const Extent at_least{fact.gap.unit, fact.gap.least, kUnbounded};
      graph.add_alternative(nearest.point, landing, at_least);
    }
  }
  // Add a stricter reading as a guess. A story that counts in days seldom skips one silently,
  // though one that counts in years does. And a writer who gives the day at both ends has counted
  // exactly.
  const auto names_day = [&](PlacedPoint point) {
    const Time* date = graph.date_of(point);
    return date && date->written.day && date->written.month;
  };
  const bool is_spelt_out =
      meaning.written.amount && distance <= 2 && names_day(nearest.point) &&
      graph.in_one_paragraph(nearest.point.sentence, id) &&
      std::ranges::any_of(graph.facts(id).facts, [&](const Fact& each) {
        return each.kind == Kind::kDate && each.to == fact.to && names_day({id, each.from});
      });
  const bool counts_days =
      length < 30 * kSecondsInDay || (is_spelt_out && meaning.period.unit <= Grain::kWeek);
  const bool likely = counts_days ? distance <= 5 : distance <= 2 && interlude.events <= forward;
  auto exact = exact_extent(meaning.root());
  if (exact && !forward) exact = exact->reversed();
  const bool is_bound = fact.gap.least == 0 && meaning.form == Meaning::Form::kDuration;
  add_readings(exact && !is_bound && meaning.written.amount ? *exact : fact.gap,
               confidence * (likely && !too_coarse ? Confidence::guess(0.7F) : kTimelineOnly), 1);
  // A date that is months too late more likely means that the story moved on silently.
  constexpr std::int64_t kSeasons = 100;
  if (likely && counts_days && forward && interlude.events > 0 &&
      cycle_of(graph, graph.date_of(nearest.point)) == 0)
    graph.add_alternative(nearest.point, landing,
                          {Unit::kDay, length / kSecondsInDay + kSeasons, 3 * kSeasons});
  if (likely && !counts_days && interlude.events > 0) {
    const Extent later = exact ? Extent{exact->unit, exact->most + 2, kUnbounded}
                               : Extent{fact.gap.unit, fact.gap.most, kUnbounded};
    graph.add_alternative(nearest.point, landing,
                          within_one_cycle(graph, nearest.point, landing, later));
  }
}

// "Put back by a week, to 21 May" counts from a day that was named earlier.
void place_postponement(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  const PlacedPoint landing{id, fact.to};
  bool is_first = true;
  for (const ReferencePoint& each : reference_points_before(graph, {id, graph.parse(id).size()},
                                                            fact.to, 2 * kReferenceSentences)) {
    const Time* date = graph.date_of(each.point);
    if (!date || !date->written.day || heads_entry(graph.passage().sentences(), *date)) continue;
    if (!std::exchange(is_first, false)) {
      graph.add_alternative(each.point, landing, fact.gap);
    } else if (fact.gap.least >= 0) {
      add_unless_far(graph, each.point, landing, fact.gap, confidence);
    } else {
      add_unless_far(graph, landing, each.point, fact.gap.reversed(), confidence);
    }
  }
}

void place_order(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  const Place place{id, fact.from.index};
  const PlacedPoint own{id, fact.to};
  std::vector<ReferencePoint> references = reference_points_before(graph, place, fact.to, 3);
  std::erase_if(references, [&](const ReferencePoint& each) {
    return !graph.in_one_paragraph(each.point.sentence, id);
  });
  const auto nearest = std::ranges::find_if(references, &ReferencePoint::moves_story);
  if (nearest == references.end() || nearest->point.sentence + 2 < id) return;
  const Interlude interlude = interlude_between(graph, *nearest, place);
  const auto add_readings = [&](Confidence sure, SentenceId first) {
    graph.add(nearest->point, own, within_one_cycle(graph, nearest->point, own, fact.gap), sure);
    for (const ReferencePoint& other : references) {
      // A birth is no alternative, since everything is later than it.
      if (&other != &*nearest && other.point.sentence >= first && !other.is_birth)
        graph.add_alternative(other.point, own,
                              within_one_cycle(graph, other.point, own, fact.gap));
    }
  };
  const SentenceId sentence = nearest->point.sentence;
  if (interlude.looks_back) return;
  // The previous sentence may have looked ahead, so any earlier reference point is an alternative.
  if (sentence + 1 >= id) add_readings(confidence, sentence == id ? id : 0);
  if (sentence < id) add_readings(confidence * Confidence::guess(0.5F), sentence);
}

// Places "between the two", but only where the sentences just before date two births and nothing
// else.
void place_between(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  const std::vector<ReferencePoint> told = reference_points_before(graph, {id, 0}, fact.to, 2);
  if (told.size() != 2 || !std::ranges::all_of(told, &ReferencePoint::is_birth)) return;
  graph.add(told[1].point, {id, fact.to}, kNotEarlier, confidence);
  graph.add(told[0].point, {id, fact.to}, kNotEarlier.reversed(), confidence);
}

// "By 1880 he owned two shops" leaves the story in 1880, whenever he bought them.
PlacedPoint moment_of(const FactGraph& graph, PlacedPoint event) {
  for (const Fact& fact : graph.facts(event.sentence).facts) {
    if (fact.kind == Kind::kDate && fact.to == event.point &&
        fact.from.kind == Point::Kind::kTime &&
        graph.parse(event.sentence).folded(fact.cue.start - 1) == "by")
      return {event.sentence, fact.from};
  }
  return event;
}

// Dates a state by the event before it: "She took office in 1990. She was 45."
void place_state(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  const Place place{id, fact.from.index};
  const PlacedPoint state{id, fact.to};
  const Parse& parse = graph.parse(id);
  for (SentenceId other = id + 1; other-- > id - std::min<SentenceId>(id, 1);) {
    const auto& occurrences = graph.facts(other).occurrences;
    bool first = true;
    for (auto n = static_cast<OccurrenceId>(occurrences.size()); n-- > 0;) {
      const PlacedPoint event{other, Point::start(n)};
      if ((other == id && occurrences[n].word >= place.token) || !is_main(graph, event)) continue;
      if (is_in(VerbClass::kBirth, occurrences[n])) return;
      const bool bare = parse.clauses.size() == 1 && graph.in_one_paragraph(other, id);
      const Time* date = graph.date_of(event);

      // In "I was a student, and he was seventy", the first clause is a state too, and so dates
      // nothing.
      const Clause& clause = graph.parse(other).clauses[*occurrences[n].clause];
      if (other == id && !date && clause.verb != clause.predicate) continue;
      if (first) {
        const bool follows_date = date && graph.in_one_paragraph(other, id);
        graph.add(
            moment_of(graph, event), state, kSameMoment,
            confidence * (bare ? Confidence{} : Confidence::guess(follows_date ? 0.7F : 0.5F)));
        if (!date) return;
      } else if (date) {
        graph.add_alternative(event, state, kSameMoment);
      }
      first = false;
    }
    if (!first) return;
    // A line with a date and no verb: "Deadline: 6 May".
    if (other < id && graph.parse(other).clauses.empty() && graph.time_count(other) == 1)
      graph.add({other, Point::time(0)}, state, kSameMoment, confidence * Confidence::guess(0.7F));
  }
}

// "Ann, three years younger," is compared with the last other person who was the subject of a
// clause.
void place_age_gap(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  constexpr SentenceId kReach = 2;
  const Join* own = graph.join_at({id, fact.to.index});
  for (SentenceId other = id + 1; own && other-- > id - std::min(id, kReach);) {
    for (const Occurrence& each : graph.facts(other).occurrences | std::views::reverse) {
      const Join* join = each.clause && each.subject && (other < id || each.word < fact.cue.start)
                             ? graph.join_at({other, *each.subject})
                             : nullptr;
      if (join && join->entity != own->entity && graph.is_person(join->entity))
        return graph.add({other, Point::birth(*each.subject)}, {id, fact.to}, fact.gap,
                         confidence * Confidence::guess(0.7F));
    }
  }
}

// "Their silver wedding" and "married for ten years" count from a dated marriage earlier in the
// text.
void place_wedding(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  constexpr SentenceId kReach = 200;
  graph.depend_on({id - std::min(id, kReach), id});
  const std::uint32_t marry = look_up_verb("married").lemma;
  bool is_first = true;
  for (SentenceId other = id + 1; other-- > id - std::min(id, kReach);) {
    const SentenceFacts& facts = graph.facts(other);
    for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
      const PlacedPoint wedding{other, Point::start(n)};
      if (facts.occurrences[n].lemma != marry || !facts.occurrences[n].clause ||
          !facts.date_of(wedding.point) || wedding == PlacedPoint{id, fact.to})
        continue;
      if (!std::exchange(is_first, false)) {
        graph.add_alternative(wedding, {id, fact.to}, fact.gap);
        continue;
      }
      graph.add(wedding, {id, fact.to}, fact.gap,
                confidence * (other + 2 >= id ? Confidence{} : Confidence::guess(0.7F)));
    }
  }
}

}  // namespace

void place_in_story(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  switch (fact.kind) {
    case Kind::kStep:
      return graph.parse(id).folded(fact.from.index) == "by"
                 ? place_postponement(graph, id, fact, confidence)
                 : place_step(graph, id, fact, confidence);
    case Kind::kOrder:
      return graph.parse(id).folded(fact.from.index) == "between"
                 ? place_between(graph, id, fact, confidence)
                 : place_order(graph, id, fact, confidence);
    case Kind::kLength:
      return graph.parse(id).folded(fact.from.index) == "married" &&
                     fact.to.kind != Point::Kind::kStory
                 ? place_wedding(graph, id, fact, confidence)
                 : place_length_on_span(graph, id, fact, confidence);
    case Kind::kAge:
      return fact.length ? place_age_gap(graph, id, fact, confidence)
                         : place_wedding(graph, id, fact, confidence);
    default:
      return place_state(graph, id, fact, confidence);
  }
}

void place_time_spent(FactGraph& graph, SentenceId id, const Fact& fact, Confidence confidence) {
  constexpr SentenceId kReach = 2;
  const Parse& parse = graph.parse(id);
  const bool in_hours = fact.gap.unit == Unit::kSecond;
  const bool is_over = parse.folded(fact.cue.start - 1) == "after";
  const auto spent = graph.facts(id).occurrence_at(fact.from.index);
  if (fact.gap.unit > Unit::kDay || fact.gap.least <= 0 || (!in_hours && !is_over) ||
      (!is_over && (!spent || !is_narrated(graph.passage().sentences()[id],
                                           graph.facts(id).occurrences[*spent]))) ||
      !parse.words[fact.cue.start].clause ||
      parse.governing_tense(*parse.words[fact.cue.start].clause) != Tense::kPast)
    return;
  std::vector<ReferencePoint> before;
  std::optional<ReferencePoint> after;
  for (SentenceId other = id - std::min(id, kReach);
       other < std::min(id + kReach, graph.passage().size()); ++other) {
    if (!graph.in_one_paragraph(other, id)) continue;
    for (const ReferencePoint& each : reference_points_in(graph, other) | std::views::reverse) {
      const Time* time = graph.date_of(each.point);
      const auto clause = graph.parse(other).words[each.token].clause;
      const bool is_past = clause && graph.parse(other).governing_tense(*clause) == Tense::kPast;
      const bool fits =
          time && time->calendar && is_past && (each.moves_story || other == id) &&
          (in_hours ? time->calendar->hour.has_value() : time->calendar->grain <= Grain::kDay) &&
          !graph.passage().sentences()[other].is_quoted(each.token);
      if (!fits) continue;
      // "Landed on 9 March, after forty days" has its end before the length.
      const bool ends = is_over && other == id &&
                        parse.words[each.token].clause == parse.words[fact.cue.start].clause;
      if (!ends && Place{other, each.token} < Place{id, fact.cue.start}) {
        before.push_back(each);
      } else if (!after && (ends || !is_over)) {
        after = each;
      }
    }
  }
  if (before.empty() || !after) return;
  const auto add = [&](const ReferencePoint& start, bool is_first) {
    const Extent gap =
        within_one_cycle(graph, start.point, after->point, {fact.gap.unit, 0, kUnbounded});
    const Extent at_least{gap.unit, fact.gap.least, std::max(gap.most, fact.gap.least)};
    is_first ? graph.add(start.point, after->point, at_least, confidence * Confidence::guess(0.6F))
             : graph.add_alternative(start.point, after->point, at_least);
  };
  for (const ReferencePoint& start : before | std::views::reverse)
    add(start, &start == &before.back());
}

}  // namespace thence
