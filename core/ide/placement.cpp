#include "ide/placement.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "calendar/english_names.h"
#include "chronology/solve.h"
#include "chronology/story_clock.h"
#include "chronology/story_role.h"
#include "ide/descriptions.h"
#include "timex/entry.h"

namespace thence::ide {
namespace {

constexpr Moment kYear = 366 * kSecondsInDay;
constexpr Moment kFewYears = 4 * kYear;
constexpr Moment kGeneration = 30 * kYear;

template <typename Bounded>
Moment width_of(const Bounded& bounded) {
  return bounded.earliest && bounded.latest ? *bounded.latest - *bounded.earliest : kUnbounded;
}

// Removes the day of slack that an age allows, which would turn "1880 or 1881" into three years.
Limits without_slack(Limits limits) {
  if (width_of(limits) < kYear / 2 || width_of(limits) > kGeneration) return limits;
  const auto year_of = [](Moment moment) { return unit_number(Unit::kYear, moment); };
  limits.earliest = std::max(*limits.earliest,
                             start_of_unit(Unit::kYear, year_of(*limits.earliest + kSecondsInDay)));
  limits.latest = std::min(
      *limits.latest, start_of_unit(Unit::kYear, year_of(*limits.latest - kSecondsInDay) + 1) - 1);
  return limits;
}

// Drops a limit whose year does not fit the four digits of TIMEX3 and ISO dates.
Limits on_calendar(Limits limits) {
  constexpr int kLastYear = 9999;
  for (std::optional<Moment>* limit : {&limits.earliest, &limits.latest}) {
    if (*limit && std::abs(unit_number(Unit::kYear, **limit)) >= kLastYear) limit->reset();
  }
  return limits;
}

// The limits that an anchor and a reference time give. "By 1990" and "since 1990" both allow 1990
// itself.
Limits limits_at(Anchor anchor, const std::optional<CalendarTime>& reference) {
  const auto interval = reference ? interval_of(*reference) : std::nullopt;
  Limits limits;
  if (!interval || anchor == Anchor::kNone) return limits;
  if (anchor != Anchor::kBefore) limits.earliest = interval->start;
  if (anchor != Anchor::kAfter) limits.latest = std::max(interval->start, interval->end - 1);
  return on_calendar(limits);
}

std::optional<Limits> intersection(Limits a, const Limits& b) {
  a.earliest = std::max(a.earliest, b.earliest);
  if (b.latest) a.latest = std::min(a.latest.value_or(*b.latest), *b.latest);
  return width_of(a) < 0 ? std::nullopt : std::optional(a);
}

// The narrowest date that contains the limits. It is a week, a quarter or a season only if the text
// names that, as `named`.
std::optional<CalendarTime> date_holding(const Limits& limits,
                                         const std::optional<CalendarTime>& named = {}) {
  if (!limits.earliest || !limits.latest) return std::nullopt;
  const auto holds = [&](const CalendarTime& date) {
    const auto interval = interval_of(date);
    return interval && interval->contains({*limits.earliest, *limits.latest + 1});
  };
  for (const Grain grain :
       {Grain::kDay, Grain::kMonth, Grain::kYear, Grain::kDecade, Grain::kCentury}) {
    // A night runs on past midnight, but belongs to the day that it starts on.
    if (named && named->grain <= grain && holds(*named)) return day_of(*named);
    if (const CalendarTime date = time_at(*limits.earliest, grain); holds(date)) return date;
  }
  return std::nullopt;
}

Placement placement_of(const Limits& limits, Basis basis,
                       const std::optional<CalendarTime>& named = {}) {
  return {limits.earliest, limits.latest, date_holding(limits, named), basis};
}

Bounds bounds_of(const Analysis& analysis, const Event& event, std::optional<OccurrenceId> id) {
  if (!id) return {};
  const Bounds bounds = analysis.chronology.start_of(event.place.sentence, *id);
  // What is supposed or denied has no date, and neither has what is true at any time.
  if (event.anchor == Anchor::kNone &&
      (width_of(bounds) > kFewYears ||
       analysis.facts(event.place.sentence).occurrences[*id].modality > Modality::kPlanned))
    return {};
  return {without_slack(on_calendar(bounds)), bounds.basis};
}

// Whether the chronology's bounds override the reference time. A wide guess does not override a
// date in the event's own sentence.
bool overrules(const Analysis& analysis, const Event& event, const Bounds& bounds) {
  const bool has_own_date = event.reference_time &&
                            analysis.times[*event.reference_time].sentence == event.place.sentence;
  return bounds.basis != Basis::kGuessed || width_of(bounds) <= kFewYears || !has_own_date;
}

// The event's anchor, weakened where its reference time is unlikely to date it. A year of birth or
// a year in brackets does not date what follows, and no date applies beyond its section.
Anchor anchor_in_story(const Analysis& analysis, const Event& event) {
  if (!event.reference_time || event.own_time || event.basis != Basis::kGuessed)
    return event.anchor;
  const TimeId id = *event.reference_time;
  const Time& time = analysis.times[id];
  const SentenceId own = event.place.sentence;
  if (time.sentence >= own || time.origin == Origin::kDocumentDate) return event.anchor;
  const PlacedSentence& sentence = analysis.sentences[time.sentence];
  const SentenceFacts& facts = analysis.facts(time.sentence);
  const Point date = Point::time(id - analysis.passage.first_time(time.sentence));
  const bool is_birth = std::ranges::any_of(facts.facts, [&](const Fact& fact) {
    return fact.to.kind == Point::Kind::kBirth &&
           (fact.from == date || facts.date_of(fact.from) == date.index);
  });
  if (is_birth) return event.anchor == Anchor::kAt ? Anchor::kAfter : event.anchor;
  if (sentence.block->kind != BlockKind::kParagraph || sentence.parse->clauses.empty())
    return event.anchor;
  if (analysis.passage.role(id).in_brackets) return Anchor::kNone;
  constexpr SentenceId kLongestEpisode = 200;
  for (SentenceId other = time.sentence + 1; other < own; ++other) {
    if (analysis.sentences[other].block->kind == BlockKind::kHeading ||
        other > time.sentence + kLongestEpisode)
      return Anchor::kNone;
  }
  return event.anchor;
}

// Places an undated event of a diary on its entry's day, since it happened then or shortly before.
std::optional<Placement> place_in_entry(const Analysis& analysis, const Event& event,
                                        std::optional<OccurrenceId> id) {
  const SentenceId sentence = event.place.sentence;
  if (!id || event.own_time) return std::nullopt;
  const auto head =
      entry_of(analysis.sentences,
               std::span(analysis.times).first(analysis.passage.first_time(sentence)), sentence);
  if (!head ||
      !is_narrated(analysis.sentences[sentence], analysis.facts(sentence).occurrences[*id]))
    return std::nullopt;
  for (TimeId other = *head + 1; other < analysis.passage.first_time(sentence); ++other) {
    // A later step, such as "the next morning", means that the story has left the entry's day.
    const Meaning& meaning = analysis.times[other].meaning().root();
    if (meaning.origin == Origin::kStory && meaning.direction == Meaning::Direction::kLater &&
        !is_first_person_entry(analysis.sentences, analysis.times[*head], sentence))
      return std::nullopt;
  }
  const CalendarTime day = day_of(*analysis.times[*head].calendar);
  const Limits limits = limits_at(Anchor::kAt, day);
  if (!limits.earliest || day == analysis.passage.today()) return std::nullopt;
  return Placement{limits.earliest, limits.latest, day, Basis::kGuessed, true};
}

// An approximate reference time, such as "about 1200", makes the event's date a guess.
Basis basis_of_reference(const Analysis& analysis, const Event& event) {
  const bool is_rough =
      event.reference_time && analysis.times[*event.reference_time].mod == "APPROX";
  return is_rough ? Basis::kGuessed : event.basis;
}

std::optional<Placement> place_milestone(const Bounds& bounds) {
  const Limits limits = without_slack(on_calendar(bounds));
  if (width_of(limits) > kGeneration) return std::nullopt;
  return placement_of(limits, bounds.basis);
}

// Whether the value is as precise as the bounds. "The 1880s" says less than "1880 or 1881".
bool is_its_value(const Placement& placed) {
  if (!placed.value) return false;
  const auto interval = interval_of(*placed.value);
  return !interval || placed.value->grain <= Grain::kYear ||
         interval->end - interval->start == width_of(placed) + 1;
}

// Adds the day from the story's clock. The clock's date is used only if the placement has none as
// fine.
void add_story_day(const Analysis& analysis, const Event& event, std::optional<OccurrenceId> id,
                   Placement& placed) {
  const StoryClock& clock = analysis.chronology.clock();
  if (!id || clock.scenes().empty()) return;
  const SentenceId sentence = event.place.sentence;
  const auto time = clock.time_of(analysis.passage, sentence, analysis.facts(sentence), *id);
  if (!time) return;
  placed.rough_day = time->day;
  if (!time->is_counted) return;
  placed.day = time->day;
  const auto date = clock.calendar_of(*time);
  const auto interval = date ? interval_of(*date) : std::nullopt;
  const bool has_day = placed.value && placed.value->day && (placed.value->year || event.own_time);
  if (has_day || (placed.is_narrow() && !interval)) return;
  placed.value = date;
  placed.basis = time->basis;
  placed.replaces_reference = interval.has_value();
  if (!interval) return;
  placed.earliest = interval->start;
  placed.latest = interval->end - 1;
}

}  // namespace

bool Placement::is_narrow() const { return width_of(*this) <= kFewYears; }

std::optional<OccurrenceId> occurrence_of(const Analysis& analysis, const Event& event) {
  return analysis.facts(event.place.sentence)
      .occurrence_at(event.clause ? event.clause->predicate : event.place.token);
}

std::optional<Placement> place_event(const Analysis& analysis, const Event& event) {
  return place_event(analysis, event, occurrence_of(analysis, event));
}

std::optional<Placement> place_event(const Analysis& analysis, const Event& event,
                                     std::optional<OccurrenceId> occurrence) {
  const Bounds bounds = bounds_of(analysis, event, occurrence);
  const Limits& implied = bounds;
  const std::optional<CalendarTime>& reference = analysis.reference_calendar(event);
  const Anchor anchor = anchor_in_story(analysis, event);
  const Limits referenced = limits_at(anchor, reference);
  const Basis reference_basis = basis_of_reference(analysis, event);
  const bool is_at = anchor == Anchor::kAt;
  const auto named = is_at ? reference : std::nullopt;
  auto both = intersection(implied, referenced);
  if (!both && !overrules(analysis, event, bounds)) both = referenced;

  Placement placed;
  if (both == referenced && both != implied) {
    placed = placement_of(referenced, reference_basis, named);
  } else if (both == referenced) {
    placed = placement_of(referenced, std::min(reference_basis, bounds.basis), named);
  } else if (!both || both == implied || (!is_at && width_of(implied) <= kFewYears)) {
    placed = placement_of(implied, bounds.basis, named);
  } else {
    placed = placement_of(*both, weaker(reference_basis, bounds.basis), named);
  }
  const bool is_much_narrower = placed.is_narrow() && 2 * width_of(placed) < width_of(referenced) &&
                                !(named && placed.value == day_of(*named));
  // "Since 1974" and "by 1974" say more of a state than when it starts.
  const bool says_bound = !is_at && event.own_time && both;
  const bool is_ruled_out = !both && (placed.is_narrow() || placed.basis != Basis::kGuessed);
  placed.replaces_reference = !says_bound && (is_ruled_out || is_much_narrower);

  if (!placed.value && !placed.is_narrow() && named && !named->year) {
    placed.value = day_of(*named);
    placed.basis =
        placed.earliest || placed.latest ? weaker(placed.basis, reference_basis) : reference_basis;
  }
  if (!placed.is_narrow()) placed = place_in_entry(analysis, event, occurrence).value_or(placed);
  add_story_day(analysis, event, occurrence, placed);
  if (!placed.earliest && !placed.latest && !placed.value && !placed.rough_day) return std::nullopt;
  return placed;
}

std::optional<Placement> place_birth(const Analysis& analysis, EntityId id) {
  return place_milestone(analysis.chronology.birth_of(id));
}

std::optional<Placement> place_death(const Analysis& analysis, EntityId id) {
  return place_milestone(analysis.chronology.death_of(id));
}

std::string day_in_words(int day, const std::optional<CalendarTime>& date) {
  const std::string words =
      day >= 1 ? "day " + std::to_string(day)
               : describe(Period{static_cast<double>(1 - day), Grain::kDay}) + " before day 1";
  return date ? words + ", " + describe(*date) : words;
}

std::string on_day(int day, const std::optional<CalendarTime>& date) {
  return (day >= 1 ? "on " : "") + day_in_words(day, date);
}

std::string iso_date(std::optional<Moment> moment) {
  if (!moment) return {};
  const CalendarTime day = time_at(*moment, Grain::kDay);
  return fmt::format("{}{:04}-{:02}-{:02}", *day.year < 0 ? "-" : "", std::abs(*day.year),
                     *day.month, *day.day);
}

std::string date_in_words(const Placement& placed) {
  if (is_its_value(placed)) return describe(*placed.value);
  if (!placed.earliest && !placed.latest)
    return placed.day ? day_in_words(*placed.day, {}) : "an earlier time";
  const Grain grain = width_of(placed) < kYear / 2 ? Grain::kMonth : Grain::kYear;
  const auto words = [&](Moment moment) { return describe(time_at(moment, grain)); };
  if (!placed.latest) return words(*placed.earliest) + " or later";
  if (!placed.earliest) return words(*placed.latest) + " or earlier";
  const Unit unit = grain == Grain::kMonth ? Unit::kMonth : Unit::kYear;
  if (unit_number(unit, *placed.latest) - unit_number(unit, *placed.earliest) == 1)
    return words(*placed.earliest) + " or " + words(*placed.latest);
  return "between " + words(*placed.earliest) + " and " + words(*placed.latest);
}

std::string when(const Placement& placed) {
  std::string date = date_in_words(placed);
  if (date.starts_with("between ")) return date;
  const bool is_bounded = placed.earliest || placed.latest;
  if (placed.day && !is_bounded && !is_its_value(placed)) return on_day(*placed.day, {});
  const Grain grain = is_its_value(placed) ? placed.value->grain
                      : is_bounded         ? Grain::kYear
                                           : Grain::kMinute;
  return std::string(preposition_for(grain)) + " " + date;
}

}  // namespace thence::ide
