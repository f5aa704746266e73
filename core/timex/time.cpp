#include "timex/time.h"

#include <array>
#include <cmath>

#include "timex/conventions.h"
#include "timex/cues.h"
#include "timex/holidays.h"
#include "timex/placing.h"

namespace thence {
namespace {

using grammar::Side;
using Form = Meaning::Form;
using Direction = Meaning::Direction;
using Link = TimeExpression::Link;

// How many times back one may be and still be counted from.
constexpr TimeId kMemory = 24;
// A year taken from the document's date is derived only this near to it.
constexpr double kDaysOfCertainty = 200;
// Two-digit years in an undated document run up to 2049.
constexpr int kDefaultYear = 2034;

// A calendar time, with where it came from.
struct Value {
  CalendarTime time;
  Basis basis = Basis::kStated;
  Origin origin = Origin::kNone;
  std::optional<TimeId> from;
};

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
  Evaluator(std::span<const PlacedSentence> sentences, std::vector<Time>& times,
            const DocumentDate& date)
      : sentences_(sentences),
        times_(times),
        date_(date.value),
        conventions_(grammar::conventions_of(times, date)),
        states_(times.size()) {}

  void run() {
    for (next_ = 0; next_ < times_.size(); ++next_) evaluate(next_);
  }

 private:
  enum class State : std::uint8_t { kWaiting, kBusy, kDone };

  const Parse& parse_of(TimeId id) const { return *sentences_[times_[id].sentence].parse; }

  // The value of a time of the text, which is evaluated out of turn if need be.
  std::optional<Value> value_of(TimeId id) {
    evaluate(id);
    const Time& time = times_[id];
    if (states_[id] != State::kDone || !time.calendar) return std::nullopt;
    return Value{*time.calendar, weaker(time.basis, Basis::kDerived), Origin::kStory, id};
  }

  std::optional<Value> document_date() const {
    if (!date_) return std::nullopt;
    return Value{*date_, Basis::kDerived, Origin::kDocumentDate};
  }

  bool is_far_from_writing(const CalendarTime& time) const {
    return !date_ || std::abs(grammar::days_between(*date_, time).value_or(0)) > 550;
  }

  // The time that the story stands at, for an expression that needs one of this grain.
  std::optional<Value> story_time(TimeId id, Grain grain) {
    std::optional<Value> best;
    double best_score = 0;
    for (TimeId back = 1; back <= std::min(next_, kMemory); ++back) {
      const TimeId other = next_ - back;
      const Time& time = times_[other];
      if (!time.calendar || time.impossible) continue;
      const CalendarTime& when = *time.calendar;
      if (!when.year && !when.month && !when.weekday && !when.hour) continue;
      const Parse& parse = parse_of(other);
      double score = -static_cast<double>(back);
      if (grammar::is_aside(parse, *time.expression)) score -= 4;
      if (grammar::is_subordinate(parse, *time.expression)) score -= 1.5;
      if (when.grain > std::max(grain, Grain::kYear)) score -= 8;
      if (when.grain > grain) score -= 1.2;
      if (!when.year && grain >= Grain::kMonth) score -= 8;
      // A look back or ahead leaves the story where it was.
      if (time.meaning().direction == Direction::kEarlier && time.origin == Origin::kStory)
        score -= 2.5;
      if (!conventions_.narrative && time.origin == Origin::kDocumentDate && when.grain < grain)
        score -= 2.5;
      if (!best || score > best_score) {
        best = value_of(other);
        best_score = score;
      }
    }
    if (best && !is_only_candidate(*best->from, id)) best->basis = Basis::kGuessed;
    return best;
  }

  // Whether no other time could be meant by what `id` counts from.
  bool is_only_candidate(TimeId candidate, TimeId id) const {
    const SentenceId sentence = times_[candidate].sentence;
    const SentenceId own = times_[id].sentence;
    if (sentence + 1 < own || sentences_[sentence].paragraph != sentences_[own].paragraph ||
        grammar::is_aside(parse_of(candidate), *times_[candidate].expression)) {
      return false;
    }
    for (TimeId other = next_; other-- > 0 && times_[other].sentence >= sentence;) {
      if (times_[other].calendar && times_[other].calendar != times_[candidate].calendar) {
        // "The next day, Thursday" and "two years later, in 1990" say one thing twice.
        const bool restated =
            other + 1 == candidate && times_[other].meaning().form == Form::kOffset &&
            times_[other].expression->tokens.end + 2 >= times_[candidate].expression->tokens.start;
        if (!restated) return false;
      }
    }
    return true;
  }

  // For an expression that does not say what it counts from.
  std::optional<Value> default_reference(TimeId id, Grain grain) {
    auto story = story_time(id, grain);
    if (conventions_.narrative) {
      if (story) return story;
      auto date = document_date();
      if (date) date->basis = Basis::kGuessed;
      return date;
    }
    // News, too, tells of other years for a sentence or two.
    if (story && grain >= Grain::kMonth && story->time.grain <= Grain::kMonth &&
        times_[*story->from].sentence == times_[id].sentence && is_far_from_writing(story->time) &&
        grammar::side_by_grammar(parse_of(id), *times_[id].expression) == Side::kPast) {
      story->basis = Basis::kGuessed;
      return story;
    }
    auto date = document_date();
    if (story && times_[*story->from].sentence + 2 >= times_[id].sentence &&
        is_far_from_writing(story->time) &&
        grammar::side_by_grammar(parse_of(id), *times_[id].expression) != Side::kFuture) {
      date->basis = Basis::kGuessed;
    }
    return date;
  }

  // For "yesterday" and "last year". Quoted in a story, they were said at the story's time.
  std::optional<Value> time_of_speaking(TimeId id, Grain grain) {
    const bool quoted =
        sentences_[times_[id].sentence].is_quoted(times_[id].expression->tokens.start);
    auto date = document_date();
    if (!quoted) return date;
    auto story = story_time(id, grain);
    if (!story || !is_far_from_writing(story->time)) return date;
    auto chosen = conventions_.narrative || times_[*story->from].sentence == times_[id].sentence
                      ? story
                      : date;
    chosen->basis = Basis::kGuessed;
    return chosen;
  }

  // The quarter that a company's report is about: the last named, or the last that ended.
  std::optional<Value> reported_quarter(TimeId id, SentenceId reach) {
    for (TimeId back = 1; back <= std::min(next_, kMemory); ++back) {
      const Time& time = times_[next_ - back];
      if (time.sentence + reach < times_[id].sentence) break;
      if (time.calendar && time.calendar->grain == Grain::kQuarter && time.calendar->part &&
          !is_far_from_writing(*time.calendar) &&
          (!date_ || grammar::days_between(*time.calendar, *date_) < 300)) {
        auto value = value_of(next_ - back);
        value->basis = Basis::kGuessed;
        return value;
      }
    }
    return std::nullopt;
  }

  std::optional<Value> reference_for(TimeId id, const Meaning& meaning, Grain grain) {
    if (meaning.origin == Origin::kDocumentDate) return time_of_speaking(id, grain);
    if (meaning.origin == Origin::kNone) return default_reference(id, grain);
    auto story = story_time(id, grain);
    // In news a story lasts a sentence or two.
    if (conventions_.narrative ||
        (story && times_[*story->from].sentence + (meaning.direction == Direction::kSame ? 4 : 2) >=
                      times_[id].sentence))
      return story;
    auto date = document_date();
    date->basis = Basis::kGuessed;
    return date;
  }

  Value offset(TimeId id, const Meaning& meaning) {
    const Grain grain = meaning.fields.grain;
    if (!meaning.base && !conventions_.narrative) {
      const bool year_before = meaning.period == Period{1, Grain::kYear} &&
                               meaning.direction == Direction::kEarlier &&
                               (meaning.written.amount || !meaning.written.unit);
      const bool quarter_at_hand = grain == Grain::kQuarter && meaning.origin == Origin::kNone;
      if (auto quarter = year_before || quarter_at_hand
                             ? reported_quarter(id, year_before ? 12 : 40)
                             : std::nullopt) {
        quarter->time = shifted(quarter->time, year_before ? -1 : 0, Grain::kYear);
        return *quarter;
      }
      if (quarter_at_hand)
        return {shifted(coarsened(*date_, grain), -1, grain), Basis::kGuessed,
                Origin::kDocumentDate};
    }
    std::optional<Value> value =
        meaning.base ? resolve(id, *meaning.base) : reference_for(id, meaning, grain);
    if (!value)
      return {
          {.grain = grain < Grain::kDay ? Grain::kHour : grain}, Basis::kDerived, meaning.origin};
    const CalendarTime from = value->time;
    value->time = grammar::apply_offset(meaning, from);
    const bool last_weekend =
        grain == Grain::kWeekend && !meaning.base && meaning.direction == Direction::kSame &&
        weekday_of(from) < Weekday::kSaturday &&
        grammar::side_by_grammar(parse_of(id), *times_[id].expression) == Side::kPast;
    if (last_weekend) value->time = shifted(value->time, -1, Grain::kWeek);
    const bool loose = from.grain > grain || meaning.amount_up_to ||
                       (meaning.origin == Origin::kNone && !meaning.base);
    value->basis = weaker(value->basis, loose ? Basis::kGuessed : Basis::kDerived);
    return *value;
  }

  // The other member of a range or list, where it has what this one lacks.
  std::optional<std::pair<Value, Side>> partner(TimeId id, Grain cycle) {
    const auto gives = [&](TimeId other) {
      const Meaning& meaning = times_[other].meaning();
      if (!meaning.is_placed() || meaning.fields.grain > std::max(cycle, Grain::kYear))
        return false;
      const auto other_cycle = meaning.base ? std::nullopt : grammar::cycle_of(meaning);
      return meaning.form != Form::kOffset && meaning.fields.grain < cycle &&
             (!other_cycle || other_cycle >= cycle);
    };
    for (TimeId later = id + 1;
         later < times_.size() && times_[later].expression->link != Link::kNone; ++later) {
      const Meaning& meaning = times_[later].meaning();
      const bool gives_more = gives(later) && (meaning.base || grammar::cycle_of(meaning) != cycle);
      const bool earlier_has_year =
          times_[id].expression->link != Link::kNone && times_[id - 1].written.year;
      if (const auto value = gives_more && !earlier_has_year ? value_of(later) : std::nullopt) {
        return std::pair(*value, cycle == Grain::kMonth ? Side::kSame : Side::kUpTo);
      }
    }
    const Link link = times_[id].expression->link;
    if (link == Link::kNone || !gives(id - 1)) return std::nullopt;
    auto value = value_of(id - 1);
    if (!value) return std::nullopt;
    const bool same_month =
        times_[id].meaning().fields.month == value->time.month && value->time.day;
    if (link == Link::kList) value->basis = same_month ? value->basis : Basis::kGuessed;
    return std::pair(*value, same_month             ? Side::kSame
                             : link == Link::kRange ? Side::kFrom
                                                    : Side::kNearest);
  }

  // The day of a time of day that names none: one that its own sentence names, if there is one.
  std::optional<Value> day_in_sentence(TimeId id) {
    const auto names_day = [&](TimeId other) {
      const Meaning& meaning = times_[other].meaning();
      return meaning.is_placed() && (meaning.fields.grain == Grain::kDay ||
                                     (meaning.fields.grain < Grain::kDay && meaning.base));
    };
    std::optional<TimeId> nearest;
    int count = 0;
    const SentenceId sentence = times_[id].sentence;
    for (TimeId other = id; other-- > 0 && times_[other].sentence == sentence;) {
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

  Value time_of_day(TimeId id, const Meaning& meaning) {
    std::optional<Value> day = day_in_sentence(id);
    const Time* previous = id > 0 && states_[id - 1] == State::kDone && times_[id - 1].calendar
                               ? &times_[id - 1]
                               : nullptr;
    const bool follows_clock = previous && previous->calendar->hour && meaning.fields.hour &&
                               previous->sentence == times_[id].sentence;
    if (!day) {
      day = follows_clock ? value_of(id - 1) : default_reference(id, Grain::kDay);
      if (day && (day->time.year || day->time.weekday)) day->basis = Basis::kGuessed;
    }
    if (!day) return {meaning.fields};
    day->time = grammar::place_within(meaning, day->time);
    const auto gap =
        follows_clock ? grammar::days_between(*previous->calendar, day->time) : std::nullopt;
    if (gap && times_[id].expression->link == Link::kRange && *gap < 0 && !meaning.half_day_open) {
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

  Side side_of(TimeId id, const Meaning& meaning, const Value& reference) const {
    if (meaning.direction == Direction::kEarlier) return Side::kBefore;
    if (meaning.direction == Direction::kLater) return Side::kAfter;
    const bool named_this = meaning.direction == Direction::kSame;
    if (named_this && (reference.origin == Origin::kStory || !meaning.fields.weekday))
      return Side::kSame;
    if (reference.origin == Origin::kStory) {
      if (parse_of(id).folded(times_[id].expression->tokens.start - 1) == "since")
        return Side::kUpTo;
      return meaning.fields.weekday ? Side::kFrom : Side::kOnward;
    }
    const Side side = grammar::side_by_grammar(parse_of(id), *times_[id].expression);
    return named_this && side == Side::kNearest ? Side::kFuture : side;
  }

  Value completed(TimeId id, const Meaning& meaning, Grain cycle) {
    if (const auto linked = meaning.direction == Direction::kUnstated && cycle != Grain::kDay
                                ? partner(id, cycle)
                                : std::nullopt) {
      Value value = linked->first;
      value.time = grammar::place_near(meaning, value.time, linked->second);
      return value;
    }
    if (cycle == Grain::kDay) return time_of_day(id, meaning);
    std::optional<Value> value =
        reference_for(id, meaning, cycle == Grain::kWeek ? Grain::kDay : Grain::kMonth);
    if (!value) return {grammar::place_within(meaning, {})};
    const CalendarTime from = value->time;
    const Side side = side_of(id, meaning, *value);
    value->time = grammar::place_near(meaning, from, side);
    if (value->time == meaning.fields) return {value->time};
    const double days = grammar::days_between(from, value->time).value_or(0);
    bool certain = meaning.direction != Direction::kUnstated;
    if (!certain && value->origin == Origin::kDocumentDate) {
      const bool with_tense = side == Side::kPast ? days <= 16
                              : side == Side::kFuture
                                  ? days >= -16
                                  : cycle == Grain::kYear && std::abs(days) < 90;
      certain = with_tense && std::abs(days) < kDaysOfCertainty;
    }
    if (!certain) value->basis = Basis::kGuessed;
    return *value;
  }

  Value with_century(TimeId id, const Meaning& meaning) {
    auto reference =
        conventions_.narrative && !meaning.fields.day ? story_time(id, Grain::kYear) : std::nullopt;
    if (!reference || !reference->time.year || *reference->time.year < 100)
      reference = document_date();
    const bool known = reference && reference->time.year;
    Value value = known ? *reference : Value{};
    const int year = known                                    ? *value.time.year
                     : meaning.fields.grain == Grain::kDecade ? 1995
                                                              : kDefaultYear;
    value.time = meaning.fields;
    value.time.year = grammar::with_century(*meaning.fields.year, year);
    if (!known || value.origin == Origin::kStory || year - *value.time.year > 60)
      value.basis = Basis::kGuessed;
    return value;
  }

  // Settles whether 03/04 is in March or April.
  Value in_order(TimeId id, Meaning meaning) {
    Time& time = times_[id];
    auto day_first = grammar::day_first_by_weekday(meaning);
    if (!day_first) day_first = conventions_.day_first;
    // Where full stops part the numbers, the day comes first.
    if (!day_first && parse_of(id).text[meaning.written.month->end] == '.') day_first = true;
    time.order_unsettled = !day_first;
    meaning.order_open = false;
    if (day_first.value_or(conventions_.spells_day_first)) {
      meaning = grammar::with_day_first(meaning);
      std::swap(time.written.day, time.written.month);
    }
    Value value = resolve(id, meaning);
    value.basis = weaker(value.basis, day_first ? Basis::kDerived : Basis::kGuessed);
    return value;
  }

  Value resolve(TimeId id, const Meaning& meaning) {
    if (meaning.form == Form::kOffset) return offset(id, meaning);
    if (meaning.order_open) return in_order(id, meaning);
    if (meaning.century_unwritten) return with_century(id, meaning);
    Value value{meaning.fields};
    if (meaning.base) {
      value = resolve(id, *meaning.base);
      const CalendarTime whole = value.time;
      value.time = grammar::place_within(meaning, whole);
      if (meaning.form != Form::kFields) value.basis = weaker(value.basis, Basis::kDerived);
      if (value.time.grain == Grain::kQuarter && !value.time.part) {
        // "The 1988 quarter" matches the one reported on.
        const auto quarter = reported_quarter(id, 40);
        value.time.part = whole.grain == Grain::kQuarter ? whole.part
                          : quarter                      ? quarter->time.part
                                                         : std::nullopt;
        value.basis = Basis::kGuessed;
      }
    } else if (const auto cycle = grammar::cycle_of(meaning)) {
      value = completed(id, meaning, *cycle);
    }
    if (meaning.form == Form::kHoliday &&
        grammar::holidays()[static_cast<int>(meaning.number)].national)
      value.basis = Basis::kGuessed;
    if (meaning.half_day_open) {
      // Little is said to happen before seven in the morning without saying so.
      if (value.time.hour < 7) *value.time.hour += 12;
      value.basis = Basis::kGuessed;
    }
    return value;
  }

  void place(TimeId id) {
    Time& time = times_[id];
    const Meaning& meaning = time.meaning();
    if (meaning.form == Form::kOffset && !meaning.period.amount &&
        meaning.origin == Origin::kDocumentDate) {
      time.value = meaning.direction == Direction::kEarlier ? "PAST_REF" : "FUTURE_REF";
      return;
    }
    const Value value = resolve(id, meaning);
    time.type = value.time.grain < Grain::kDay ? TimeType::kTime : TimeType::kDate;
    time.value = to_timex(value.time);
    time.calendar = value.time;
    time.basis = value.basis;
    time.origin = value.origin;
    time.counted_from = value.from;
    CalendarTime as_known = value.time;
    if (value.basis == Basis::kGuessed && !time.written.year) as_known.year.reset();
    if (value.basis == Basis::kGuessed && !time.written.month && !time.range_start &&
        value.origin != Origin::kStory)
      as_known.month.reset();
    time.impossible = (time.written.day || time.written.clock) && !exists(as_known);
  }

  void evaluate(TimeId id) {
    if (states_[id] != State::kWaiting) return;
    states_[id] = State::kBusy;
    Time& time = times_[id];
    const Meaning& meaning = time.meaning();
    time.mod = timex_mod(meaning);
    if (time.expression->link == Link::kRange) time.range_start = id - 1;
    if (meaning.is_placed()) {
      place(id);
    } else if (meaning.form == Form::kDuration || meaning.form == Form::kSet) {
      time.type = meaning.form == Form::kSet ? TimeType::kSet : TimeType::kDuration;
      time.value = meaning.form == Form::kSet && !meaning.period.amount && !meaning.written.unit
                       ? to_timex(meaning.fields)
                       : to_timex(meaning.period);
    } else {
      time.value = meaning.form == Form::kPresent ? "PRESENT_REF"
                   : meaning.form == Form::kPast  ? "PAST_REF"
                                                  : "FUTURE_REF";
    }
    states_[id] = State::kDone;
  }

  std::span<const PlacedSentence> sentences_;
  std::vector<Time>& times_;
  std::optional<CalendarTime> date_;
  grammar::Conventions conventions_;
  std::vector<State> states_;
  TimeId next_ = 0;  // All before it are done.
};

}  // namespace

std::string_view name(TimeType type) {
  return std::array<std::string_view, 4>{"DATE", "TIME", "DURATION", "SET"}[static_cast<int>(type)];
}

std::vector<Time> evaluate_times(std::span<const PlacedSentence> sentences,
                                 std::span<const std::span<const TimeExpression>> expressions,
                                 const DocumentDate& date) {
  std::vector<Time> times;
  for (SentenceId id = 0; id < sentences.size(); ++id) {
    for (const TimeExpression& expression : expressions[id]) {
      times.push_back({.range = sentences[id].range(expression.span),
                       .sentence = id,
                       .expression = &expression,
                       .written = expression.meaning.written});
    }
  }
  Evaluator(sentences, times, date).run();
  return times;
}

}  // namespace thence
