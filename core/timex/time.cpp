#include "timex/time.h"

#include <array>
#include <cmath>
#include <tuple>

#include "timex/completion.h"
#include "timex/cues.h"
#include "timex/entry.h"
#include "timex/holidays.h"
#include "timex/places.h"
#include "timex/reference_finder.h"

namespace thence {
namespace {

using grammar::ExpectedSide;
using grammar::ResolvedTime;
using Form = Meaning::Form;
using Direction = Meaning::Direction;
using Link = TimeExpression::Link;

// A year taken from the document's date counts as derived only within this many days of that date.
// Further off, it is a guess.
constexpr double kDaysOfCertainty = 200;
// The same limit for a year that a diary entry takes from the entry before.
constexpr double kDaysOfEntries = 90;
// How many days ahead a month may lie and still be the one meant by a verb in the past tense.
constexpr double kDaysOfTenseError = 50;
// Ten thousand years, in seconds.
constexpr double kLongestOffset = 3.15e11;
// Two-digit years in an undated document run up to 2049.
constexpr int kDefaultYear = 2034;
// How many sentences back to look for the reported quarter, for "a year ago" and for "the quarter".
constexpr SentenceId kSentencesOfComparison = 12;
constexpr SentenceId kSentencesOfReport = 40;

std::string_view timex_mod(const Meaning& meaning) {
  constexpr std::array<std::string_view, 10> kMods{
      "",       "START",     "MID",       "END",           "APPROX",
      "APPROX", "MORE_THAN", "LESS_THAN", "EQUAL_OR_MORE", "EQUAL_OR_LESS"};
  const bool bounded_offset =
      meaning.form == Form::kOffset && meaning.modifier > TimeModifier::kNearly;
  return bounded_offset ? "APPROX" : kMods[static_cast<int>(meaning.modifier)];
}

class Evaluator {
 public:
  Evaluator(std::span<const PlacedSentence> sentences, std::span<Time> times, TimeId first,
            const DocumentDate& date, const grammar::Conventions& conventions)
      : sentences_(sentences),
        times_(times),
        first_(first),
        conventions_(conventions),
        references_(sentences, times, date.value, conventions.narrative),
        states_(std::ranges::upper_bound(times.subspan(first), times[first].sentence, {},
                                         &Time::sentence) -
                (times.begin() + first)) {}

  void run() {
    for (TimeId id = first_; id < first_ + states_.size(); ++id) {
      references_.advance_to(id);
      evaluate(id);
    }
  }

 private:
  enum class State : std::uint8_t { kWaiting, kBusy, kDone };

  State state(TimeId id) const { return id < first_ ? State::kDone : states_[id - first_]; }

  const Parse& parse_of(TimeId id) const { return *sentences_[times_[id].sentence].parse; }

  std::string_view word_before(TimeId id, TokenId distance = 1) const {
    return parse_of(id).folded(times_[id].expression->tokens.start - distance);
  }

  // The value of another time of the text. A later one in this sentence is evaluated on demand.
  std::optional<ResolvedTime> value_of(TimeId id) {
    evaluate(id);
    if (state(id) != State::kDone || !times_[id].calendar) return std::nullopt;
    return grammar::value_of(times_, id);
  }

  ExpectedSide side_by_grammar(TimeId id) const {
    return grammar::side_by_grammar(parse_of(id), *times_[id].expression);
  }

  // In a company's results, "the quarter" is the one reported on, and "a year ago" is the same
  // quarter of the previous year.
  std::optional<ResolvedTime> quarter_of_report(TimeId id, const Meaning& meaning) const {
    if (meaning.base || conventions_.narrative) return std::nullopt;
    if (meaning.period == Period{1, Grain::kYear} && meaning.direction == Direction::kEarlier &&
        (meaning.written.amount || !meaning.written.unit)) {
      auto quarter = references_.reported_quarter(id, kSentencesOfComparison);
      if (quarter) quarter->time = shifted(quarter->time, -1, Grain::kYear);
      return quarter;
    }
    if (meaning.fields.grain != Grain::kQuarter || meaning.origin != Origin::kNone)
      return std::nullopt;
    if (const auto quarter = references_.reported_quarter(id, kSentencesOfReport)) return quarter;
    auto last = references_.document_date(Basis::kGuessed);
    last->time = shifted(coarsened(last->time, Grain::kQuarter), -1, Grain::kQuarter);
    return last;
  }

  // Weeks to add, since speakers do not follow ISO weeks. "This weekend" in the past tense is last
  // week's, and "this week" in the future tense, said on a Sunday, is next week.
  int week_correction(TimeId id, const Meaning& meaning, const CalendarTime& from) const {
    const auto weekday = weekday_of(from);
    if (!weekday || meaning.base || meaning.origin == Origin::kStory || meaning.written.amount)
      return 0;
    const std::string_view adjective = parse_of(id).folded(times_[id].expression->tokens.end - 2);
    if (meaning.fields.grain == Grain::kWeekend && adjective.ends_with("coming"))
      return weekday < Weekday::kSaturday ? -1 : 0;
    if (meaning.direction != Direction::kSame) return 0;
    if (meaning.fields.grain == Grain::kWeekend) {
      if (word_before(id, 2) == "ahead" && weekday > Weekday::kMonday) return 0;
      const ExpectedSide side = side_by_grammar(id);
      return (weekday < Weekday::kSaturday && side == ExpectedSide::kPast) ||
                     (weekday == Weekday::kMonday && side != ExpectedSide::kFuture)
                 ? -1
                 : 0;
    }
    return meaning.fields.grain == Grain::kWeek && weekday == Weekday::kSunday &&
                   side_by_grammar(id) == ExpectedSide::kFuture
               ? 1
               : 0;
  }

  // In "the following day, 30 August" the written date gives the value, whatever the reference
  // time.
  std::optional<ResolvedTime> restated_day(TimeId id, const Meaning& meaning) {
    const TimeId next = id + 1;
    if (&meaning != &times_[id].meaning() || meaning.origin != Origin::kStory ||
        meaning.fields.grain != Grain::kDay || next == times_.size() ||
        !references_.restates_previous(next) || !times_[next].written.day ||
        !times_[next].written.month)
      return std::nullopt;
    const auto from = references_.reference_for(id, meaning, Grain::kDay);
    if (from && from->basis != Basis::kGuessed && from->from &&
        times_[*from->from].sentence == times_[id].sentence)
      return std::nullopt;
    auto value = value_of(next);
    if (!value || times_[next].impossible) return std::nullopt;
    value->time = day_of(value->time);
    const bool agrees = from && grammar::apply_offset(meaning, from->time) == value->time;
    return agrees ? std::nullopt : value;
  }

  ResolvedTime offset(TimeId id, const Meaning& meaning) {
    if (const auto quarter = quarter_of_report(id, meaning)) return *quarter;
    if (const auto day = restated_day(id, meaning)) return *day;
    const Grain grain = meaning.fields.grain;
    std::optional<ResolvedTime> value =
        meaning.base ? resolve(id, *meaning.base) : references_.reference_for(id, meaning, grain);
    if (!value) return {grammar::apply_offset(meaning, {}), Basis::kStated, meaning.origin};
    const CalendarTime from = value->time;
    value->time = shifted(grammar::apply_offset(meaning, from), week_correction(id, meaning, from),
                          Grain::kWeek);
    // "Since the end of the year" can only mean one that is over.
    if (meaning.modifier == TimeModifier::kEnd && meaning.origin == Origin::kNone &&
        value->origin == Origin::kDocumentDate && !meaning.base &&
        meaning.direction == Direction::kSame && grain >= Grain::kMonth &&
        word_before(id) == "since")
      value->time = shifted(value->time, -1, grain);
    const bool loose = from.grain > grain || !meaning.period.amount || meaning.amount_up_to ||
                       meaning.keeps_grain || (meaning.origin == Origin::kNone && !meaning.base);
    value->basis = weaker(value->basis, loose ? Basis::kGuessed : Basis::kDerived);
    return *value;
  }

  // The other member of a range or list, if it has the fields that this one lacks: "5 May" for the
  // "3" of "3–5 May".
  std::optional<std::pair<ResolvedTime, ExpectedSide>> partner(TimeId id, Grain cycle) {
    const auto gives = [&](TimeId other) {
      const Meaning& meaning = times_[other].meaning();
      if (!meaning.is_placed() || meaning.fields.grain > std::max(cycle, Grain::kYear))
        return false;
      const auto other_cycle = meaning.base ? std::nullopt : grammar::cycle_of(meaning);
      // "From 14 September to Thursday" may be many weeks.
      if (cycle == Grain::kWeek && !meaning.written.weekday) return false;
      return meaning.form != Form::kOffset && meaning.fields.grain < cycle &&
             (!other_cycle || other_cycle >= cycle);
    };
    for (TimeId later = id + 1;
         later < times_.size() && times_[later].expression->link != Link::kNone; ++later) {
      const Meaning& meaning = times_[later].meaning();
      const bool gives_more = gives(later) && (meaning.base || grammar::cycle_of(meaning) != cycle);
      const bool earlier_has_year = times_[id].expression->link != Link::kNone &&
                                    times_[id - 1].written.year &&
                                    (times_[id].expression->link == Link::kRange ||
                                     times_[id + 1].expression->link != Link::kRange);
      if (const auto value = gives_more && !earlier_has_year ? value_of(later) : std::nullopt) {
        return std::pair(*value,
                         cycle == Grain::kMonth ? ExpectedSide::kSame : ExpectedSide::kUpTo);
      }
    }
    const Link link = times_[id].expression->link;
    if (link == Link::kNone || !gives(id - 1)) return std::nullopt;
    auto value = value_of(id - 1);
    if (!value) return std::nullopt;
    const bool same_month =
        times_[id].meaning().fields.month == value->time.month && value->time.day;
    if (link == Link::kList) value->basis = same_month ? value->basis : Basis::kGuessed;
    return std::pair(*value, same_month             ? ExpectedSide::kSame
                             : link == Link::kRange ? ExpectedSide::kFrom
                                                    : ExpectedSide::kNearest);
  }

  // Finds the day for a bare time of day among the dates of its own sentence.
  std::optional<ResolvedTime> day_in_sentence(TimeId id) {
    const auto names_day = [&](TimeId other) {
      const Meaning& meaning = times_[other].meaning();
      return meaning.is_placed() && (meaning.fields.grain == Grain::kDay ||
                                     (meaning.fields.grain < Grain::kDay && meaning.base));
    };
    std::optional<TimeId> nearest;
    int count = 0;
    const SentenceId sentence = times_[id].sentence;
    for (TimeId other = id; other-- > 0;) {
      if (times_[other].sentence != sentence) break;
      if (names_day(other) && count++ == 0) nearest = other;
    }
    for (TimeId other = id + 1; other < times_.size() && times_[other].sentence == sentence;
         ++other) {
      if (names_day(other) && count++ == 0) nearest = other;
    }
    auto value = nearest ? value_of(*nearest) : std::nullopt;
    if (value && count > 1) value->basis = Basis::kGuessed;
    return value;
  }

  ResolvedTime time_of_day(TimeId id, const Meaning& meaning) {
    std::optional<ResolvedTime> day = day_in_sentence(id);
    const Time* previous = id > 0 && state(id - 1) == State::kDone && times_[id - 1].calendar
                               ? &times_[id - 1]
                               : nullptr;
    const bool follows_clock = previous && previous->calendar->hour && meaning.fields.hour &&
                               previous->sentence == times_[id].sentence;
    if (!day) {
      day = follows_clock ? value_of(id - 1) : references_.reference_for(id, meaning, Grain::kDay);
      if (day && (day->time.year || day->time.weekday)) day->basis = Basis::kGuessed;
    }
    if (!day || (!day->time.year && !day->time.day && !day->time.weekday)) return {meaning.fields};
    day->time = grammar::place_within(meaning, day->time);
    const auto gap =
        follows_clock ? grammar::days_between(*previous->calendar, day->time) : std::nullopt;
    if (gap && times_[id].expression->link == Link::kRange && *gap < 0 && !meaning.am_pm_unknown) {
      day->time = shifted(day->time, 1, Grain::kDay);
    } else if (gap && previous->calendar->utc_offset && day->time.utc_offset &&
               previous->calendar->utc_offset != day->time.utc_offset) {
      // The same moment in another zone may be on another day.
      const double apart =
          *gap - (*day->time.utc_offset - *previous->calendar->utc_offset) / 1440.0;
      if (std::abs(apart) < 1.5)
        day->time = shifted(day->time, -static_cast<int>(std::lround(apart)), Grain::kDay);
    }
    return *day;
  }

  ExpectedSide side_of(TimeId id, const Meaning& meaning, const ResolvedTime& reference) const {
    if (meaning.direction == Direction::kEarlier) return ExpectedSide::kBefore;
    if (meaning.direction == Direction::kLater) return ExpectedSide::kAfter;
    const bool named_this = meaning.direction == Direction::kSame;
    const bool from_story = reference.origin == Origin::kStory && !reference.is_today;
    if (named_this && (from_story || !meaning.fields.weekday)) return ExpectedSide::kSame;
    if (from_story) {
      if (word_before(id) == "since") return ExpectedSide::kUpTo;
      return meaning.fields.weekday ? ExpectedSide::kFrom : ExpectedSide::kLikelyLater;
    }
    const ExpectedSide side = side_by_grammar(id);
    return named_this && side == ExpectedSide::kNearest ? ExpectedSide::kFuture : side;
  }

  ResolvedTime completed(TimeId id, const Meaning& meaning, Grain cycle) {
    if (const auto linked = meaning.direction == Direction::kUnstated && cycle != Grain::kDay
                                ? partner(id, cycle)
                                : std::nullopt) {
      ResolvedTime value = linked->first;
      value.time = grammar::place_near(meaning, value.time, linked->second);
      return value.time == meaning.fields ? ResolvedTime{value.time} : value;
    }
    if (cycle == Grain::kDay) return time_of_day(id, meaning);
    if (const auto repeated = side_by_grammar(id) == ExpectedSide::kFuture
                                  ? std::nullopt
                                  : references_.repeated_date(id, meaning))
      return *repeated;
    std::optional<ResolvedTime> value =
        references_.reference_for(id, meaning, cycle == Grain::kWeek ? Grain::kDay : Grain::kMonth);
    if (!value) return {grammar::place_within(meaning, {})};
    const CalendarTime from = value->time;
    const ExpectedSide side = side_of(id, meaning, *value);
    value->time = grammar::place_near(
        meaning, from, side,
        side == ExpectedSide::kLikelyLater ? references_.next_stated(id) : std::nullopt);
    // In the past tense, "in June" means the last June, unless the next is so near that the tense
    // may be a mistake.
    if (side == ExpectedSide::kPast && meaning.fields.grain >= Grain::kMonth &&
        word_before(id) == "in" && grammar::days_between(from, value->time) > kDaysOfTenseError)
      value->time = grammar::place_near(meaning, from, ExpectedSide::kUpTo);
    // If the date does not exist in the inferred year, as with "29 February", leave the year
    // unknown.
    if (exists(meaning.fields) && !exists(value->time)) value->time = meaning.fields;
    if (value->time == meaning.fields) return {value->time};
    const double days = grammar::days_between(from, value->time).value_or(0);
    bool certain = meaning.direction != Direction::kUnstated;
    if (!certain && value->from && heads_entry(sentences_, times_[id])) {
      certain = heads_entry(sentences_, times_[*value->from]) && std::abs(days) < kDaysOfEntries;
    } else if (!certain && (value->origin == Origin::kDocumentDate || value->is_today)) {
      const bool with_tense = side == ExpectedSide::kPast ? days <= 16
                              : side == ExpectedSide::kFuture
                                  ? days >= -16
                                  : std::abs(days) < (cycle == Grain::kYear ? 90 : 1);
      // A bare season may be in any year, and "the second half" may be part of a match.
      certain = with_tense && std::abs(days) < kDaysOfCertainty &&
                meaning.fields.grain != Grain::kSeason && meaning.doubt != Meaning::Doubt::kGrave;
    }
    if (!certain) value->basis = Basis::kGuessed;
    // A matching weekday confirms an entry's year, which the later entries can then rely on.
    if (const auto named = meaning.written.named_weekday;
        named && value->from && heads_entry(sentences_, times_[id]) &&
        heads_entry(sentences_, times_[*value->from]) && weekday_of(value->time) == named)
      value->basis = Basis::kDerived;
    return *value;
  }

  ResolvedTime with_century(TimeId id, const Meaning& meaning) {
    auto reference = conventions_.narrative && !meaning.fields.day
                         ? references_.reference_for(id, meaning, Grain::kYear)
                         : std::nullopt;
    if (!reference || !reference->time.year || *reference->time.year < 100)
      reference = references_.document_date();
    const bool known = reference && reference->time.year;
    ResolvedTime value = known ? *reference : ResolvedTime{};
    const int year = known                                    ? *value.time.year
                     : meaning.fields.grain == Grain::kDecade ? 1995
                                                              : kDefaultYear;
    value.time = meaning.fields;
    // The end of a range lies after its start: "from the 1920s to the 40s".
    const bool ends_range = known && value.from && value.from == times_[id].range_start;
    value.time.year = grammar::with_century(*meaning.fields.year, ends_range ? year + 80 : year);
    if (!known || value.origin == Origin::kStory || year - *value.time.year > 60)
      value.basis = Basis::kGuessed;
    return value;
  }

  // Settles whether 03/04 is in March or April.
  ResolvedTime in_order(TimeId id, Meaning meaning) {
    Time& time = times_[id];
    auto day_first = grammar::day_first_by_weekday(meaning);
    if (!day_first) day_first = conventions_.day_first;
    // Dates written with full stops, such as 03.04.2021, have the day first.
    if (!day_first && parse_of(id).text[meaning.written.month->end] == '.') day_first = true;
    time.order_unsettled = !day_first;
    meaning.order_ambiguous = false;
    if (day_first.value_or(conventions_.spells_day_first)) {
      meaning = grammar::with_day_first(meaning);
      std::swap(time.written.day, time.written.month);
    }
    ResolvedTime value = resolve(id, meaning);
    value.basis = weaker(value.basis, day_first ? Basis::kDerived : Basis::kGuessed);
    return value;
  }

  ResolvedTime resolve(TimeId id, const Meaning& meaning) {
    if (meaning.form == Form::kOffset) return offset(id, meaning);
    if (meaning.order_ambiguous) return in_order(id, meaning);
    if (meaning.century_unwritten) return with_century(id, meaning);
    ResolvedTime value{meaning.fields};
    if (meaning.base) {
      value = resolve(id, *meaning.base);
      const CalendarTime whole = value.time;
      // "The Tuesday after Easter" lies beside its base, not within it.
      const bool beside = meaning.fields.weekday && meaning.direction != Direction::kUnstated;
      value.time = beside ? grammar::place_near(meaning, whole, side_of(id, meaning, value))
                          : grammar::place_within(meaning, whole);
      if (meaning.form != Form::kFields || beside)
        value.basis = weaker(value.basis, Basis::kDerived);
      if (value.time.grain == Grain::kQuarter && !value.time.part) {
        // "The 1988 quarter" is the same quarter of the year as the one reported on.
        const auto quarter = references_.reported_quarter(id, kSentencesOfReport);
        value.time.part = whole.grain == Grain::kQuarter ? whole.part
                          : quarter                      ? quarter->time.part
                                                         : std::nullopt;
        value.basis = Basis::kGuessed;
      }
    } else if (const auto cycle = grammar::cycle_of(meaning)) {
      value = completed(id, meaning, *cycle);
    }
    if (meaning.form == Form::kHoliday &&
        grammar::holidays()[static_cast<int>(meaning.number)].is_national())
      value.basis = Basis::kGuessed;
    if (meaning.am_pm_unknown) {
      // A bare hour before seven usually means the afternoon or evening.
      if (value.time.hour.value_or(12) < 7) *value.time.hour += 12;
      value.basis = Basis::kGuessed;
    }
    return value;
  }

  void place(TimeId id) {
    Time& time = times_[id];
    ResolvedTime value = resolve(id, time.meaning());
    // "3 pm Tokyo time" gets a plain UTC offset if its day is certain, and otherwise no zone.
    if (const Zone* zone = time.written.named_zone; zone && zone->abbreviation.empty()) {
      if (value.basis != Basis::kGuessed) value.time.utc_offset = utc_offset_in(*zone, value.time);
      time.written.named_zone = nullptr;
    } else if (zone && zone->offset) {
      value.time.utc_offset =
          offset_meant(parse_of(id), time.expression->tokens, *zone, value.time);
    }
    time.type = value.time.grain < Grain::kDay ? TimeType::kTime : TimeType::kDate;
    time.value = to_timex(value.time);
    time.calendar = value.time;
    time.basis = value.basis;
    time.origin = value.origin;
    time.counted_from = value.from;
    CalendarTime as_known = value.time;
    if (value.basis == Basis::kGuessed && !time.written.year) as_known.year.reset();
    if (value.basis == Basis::kGuessed && !time.written.month) as_known.month.reset();
    if (!time.written.day) as_known.day.reset();
    time.impossible = (time.written.day || time.written.clock) && !exists(as_known);
  }

  // The TIMEX3 value of a duration, a set or a vague time. Returns nothing for a calendar time.
  std::optional<std::string> unplaced_value(TimeId id) const {
    const Meaning& meaning = times_[id].meaning();
    switch (meaning.form) {
      case Form::kSet:
        if (!meaning.period.amount && !meaning.written.unit) return to_timex(meaning.fields);
        [[fallthrough]];
      case Form::kDuration: {
        Period longest = meaning.period;
        if (meaning.amount_up_to) longest.amount = meaning.amount_up_to;
        return to_timex(longest);
      }
      case Form::kPresent:
        return "PRESENT_REF";
      case Form::kPast:
        return "PAST_REF";
      case Form::kFuture:
        return "FUTURE_REF";
      default:
        break;
    }
    if (meaning.form != Form::kOffset || meaning.origin != Origin::kDocumentDate)
      return std::nullopt;
    if (seconds_in(meaning.period).value_or(kLongestOffset) >= kLongestOffset)
      return meaning.direction == Direction::kEarlier ? "PAST_REF" : "FUTURE_REF";
    if (grammar::means_nowadays(parse_of(id), *times_[id].expression,
                                conventions_.narrative && !references_.entry_date(id)))
      return "PRESENT_REF";
    return std::nullopt;
  }

  void evaluate(TimeId id) {
    if (state(id) != State::kWaiting) return;
    states_[id - first_] = State::kBusy;
    Time& time = times_[id];
    const Meaning& meaning = time.meaning();
    time.mod = timex_mod(meaning);
    if (time.expression->link == Link::kRange) time.range_start = id - 1;
    if (meaning.form == Form::kDuration) time.type = TimeType::kDuration;
    if (meaning.form == Form::kSet) time.type = TimeType::kSet;
    if (auto value = unplaced_value(id)) {
      time.value = std::move(*value);
    } else {
      place(id);
    }
    states_[id - first_] = State::kDone;
  }

  std::span<const PlacedSentence> sentences_;
  std::span<Time> times_;
  TimeId first_;
  grammar::Conventions conventions_;
  grammar::ReferenceFinder references_;
  std::vector<State> states_;  // Of the sentence's own times.
};

}  // namespace

std::string_view name(TimeType type) {
  return std::array<std::string_view, 4>{"DATE", "TIME", "DURATION", "SET"}[static_cast<int>(type)];
}

Time unevaluated(const PlacedSentence& sentence, SentenceId id, const TimeExpression& expression) {
  return unevaluated(
      {.range = sentence.range(expression.span), .sentence = id, .expression = &expression});
}

Time unevaluated(const Time& time) {
  return {.range = time.range,
          .sentence = time.sentence,
          .expression = time.expression,
          .written = time.meaning().written};
}

bool has_same_value(const Time& a, const Time& b) {
  const auto value = [](const Time& time) {
    return std::tie(time.type, time.value, time.basis, time.calendar, time.origin,
                    time.counted_from, time.written.day, time.impossible, time.order_unsettled);
  };
  return value(a) == value(b);
}

void evaluate_times(std::span<const PlacedSentence> sentences, std::span<Time> times, TimeId first,
                    const DocumentDate& date, const grammar::Conventions& conventions) {
  Evaluator(sentences, times, first, date, conventions).run();
}

}  // namespace thence
