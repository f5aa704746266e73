#include "chronology/story_clock.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/words.h"
#include "chronology/clock_cues.h"
#include "facts/measure.h"

namespace thence {
namespace {

using Direction = Meaning::Direction;
using Kind = StoryRole::Kind;

constexpr int kMinutesInDay = 24 * 60;
constexpr int kNoon = kMinutesInDay / 2;
constexpr int kDaysInYear = 365;
// After a step of this many days the count is lost, and people's ages may have changed.
constexpr int kLeap = 28;
// The amount that is assumed for a vague step such as "some days later".
constexpr double kSeveral = 3;
// Days are clamped to this, so that sums cannot overflow.
constexpr int kFarthestDay = 1 << 24;
constexpr int kWeekdayOf1970 = 3;

constexpr int modulo(int a, int b) { return (a % b + b) % b; }

// In minutes since midnight. A part of the day is taken at its middle.
std::optional<int> time_of_day(const CalendarTime& fields) {
  if (fields.hour) return 60 * *fields.hour + fields.minute.value_or(0);
  constexpr std::array kHours{8, 15, 19, 22, 12};
  if (!fields.part_of_day) return std::nullopt;
  return 60 * kHours[static_cast<int>(*fields.part_of_day)];
}

std::optional<int> day_of_year(const CalendarTime& fields) {
  if (!fields.month || !fields.day || !exists(fields)) return std::nullopt;
  constexpr int kPlainYear = 2001;
  int day = *fields.day;
  for (int month = 1; month < *fields.month; ++month) day += days_in_month(kPlainYear, month);
  return day;
}

}  // namespace

// Builds a StoryClock by reading the time expressions in order.
class ClockReader {
 public:
  ClockReader(const Passage& passage, const ClockCues& cues, StoryClock& clock)
      : passage_(passage), cues_(cues), clock_(clock) {}

  void run() {
    clock_.runs_.emplace_back();
    clock_.scenes_.emplace_back();
    for (SentenceId id = 0; id < passage_.size(); ++id) {
      if (cues_.blocks()[id].opens_block) open_block(id);
      for (TimeId time = passage_.first_time(id); time < passage_.first_time(id + 1); ++time) {
        prefetch_after(time);
        const TimeCue& cue = cues_.times()[time];
        if (cue.passes) pass(time, cue);
        if (cue.role.kind != Kind::kAside) read(time, cue);
      }
    }
    // The text before the first cue belongs to that cue's period.
    std::vector<Scene>& scenes = clock_.scenes_;
    if (scenes.size() > 1 && !scenes[0].period && std::abs(scenes[1].time.day) < kLeap)
      scenes[0].period = scenes[1].period;
  }

 private:
  struct State {
    StoryTime time;
    std::optional<int> time_of_day;  // In minutes since midnight.
    std::optional<TimeId> period;
  };
  struct Flashback {
    State present;
    bool fills_section = false;  // Otherwise it ends with its paragraph.
  };

  // A book's times do not fit in the CPU cache, and each points to its meaning elsewhere.
  void prefetch_after(TimeId id) const {
    constexpr TimeId kAhead = 12;
    constexpr std::size_t kCacheLine = 64;
    const auto prefetch = [](const auto& item) {
      for (std::size_t at = 0; at < sizeof item; at += kCacheLine)
        __builtin_prefetch(std::as_bytes(std::span(&item, 1)).data() + at);
    };
    const std::span<const Time> times = passage_.times();
    if (id + 2 * kAhead >= times.size()) return;
    prefetch(times[id + 2 * kAhead]);
    if (cues_.times()[id + kAhead].role.kind != Kind::kAside)
      prefetch(times[id + kAhead].meaning());
  }

  void open_block(SentenceId id) {
    const BlockCue cue = cues_.blocks()[id];
    looked_back_.reset();
    if (flashback_ && (!flashback_->fills_section || cue.opens_section)) {
      now_ = std::exchange(flashback_, std::nullopt)->present;
      start_scene({id, 0}, std::nullopt);
    }
    // If a section looked years back and then moved on by months, it moved within that past. So the
    // next section resumes at the earlier present.
    if (before_long_look_back_ && cue.opens_section) {
      const State present = *std::exchange(before_long_look_back_, std::nullopt);
      if (now_.time.day - present.time.day >= kLeap) now_ = present;
      now_.period = present.period;
      start_scene({id, 0}, std::nullopt);
    }
    if (cue.is_scene_comment) {
      flashback_.reset();
      now_.time.is_counted = true;
    }
    if (const auto day = cue.names_day ? day_named(passage_.sentences()[id]) : std::nullopt) {
      flashback_.reset();
      now_ = {{.day = *day, .basis = Basis::kStated, .run = now_.time.run}, {}, now_.period};
      start_scene({id, 0}, std::nullopt);
    }
  }

  void start_scene(Place place, std::optional<TimeId> cue) {
    if (!now_.period) now_.period = cue;
    std::vector<Scene>& scenes = clock_.scenes_;
    if (place <= scenes.back().start) {
      place = scenes.back().start;
      scenes.pop_back();
    }
    scenes.push_back({place, cue, now_.time, now_.period});
  }

  void lose_count(State& state) {
    state.time.run = static_cast<std::uint32_t>(clock_.runs_.size());
    state.time.basis = Basis::kGuessed;
    clock_.runs_.emplace_back();
  }

  static void add_days(State& state, int days) {
    if (days == 0) return;
    state.time.day = std::clamp(state.time.day + days, -kFarthestDay, kFarthestDay);
    state.time_of_day.reset();
    if (std::abs(days) < kLeap) return;
    state.period.reset();
    state.time.is_counted = state.time.is_counted && days > 0;
  }

  static void add_minutes(State& state, int minutes) {
    const int sum = state.time_of_day.value_or(minutes > 0 ? kNoon * 2 / 3 : kNoon) + minutes;
    const bool has_hour = state.time_of_day.has_value();
    add_days(state, (sum - modulo(sum, kMinutesInDay)) / kMinutesInDay);
    if (has_hour) state.time_of_day = modulo(sum, kMinutesInDay);
  }

  void step(State& state, const Meaning& meaning, int sign) {
    const Period& period = meaning.period;
    const double seconds = seconds_in(period).value_or(kSeveral * seconds_in(period.unit));
    const double days = std::min<double>(seconds / kSecondsInDay, kFarthestDay);
    if (period.unit < Grain::kPartOfDay && days < kLeap) {
      add_minutes(state, sign * static_cast<int>(seconds / 60));
      return;
    }
    add_days(state, sign * static_cast<int>(std::lround(days)));
    const bool is_exact = period.amount && meaning.modifier == TimeModifier::kNone;
    const bool counts = period.unit <= Grain::kDay ||
                        (period.unit == Grain::kWeek && meaning.written.amount.has_value());
    if (sign != 0 && (!is_exact || !counts)) lose_count(state);
  }

  // `side` is -1 for the previous such weekday, 1 for the next, and 0 if it may be the current day.
  bool go_to_weekday(State& state, Weekday weekday, int side, bool is_there) {
    const int wanted = static_cast<int>(weekday) - 1;
    if (const auto origin = clock_.runs_[state.time.run].weekday) {
      const int ahead = modulo(wanted - *origin - state.time.day, 7);
      if (is_there && ahead != 0) lose_count(state);
      if (!is_there) add_days(state, side < 0 ? ahead - 7 : ahead == 0 ? 7 * side : ahead);
    } else if (side < 0) {
      return false;
    } else if (!is_there && (side > 0 || state.time.run > 0 || state.time.day > 1)) {
      // The number of days that have passed is unknown.
      add_days(state, 1);
      lose_count(state);
    }
    clock_.runs_[state.time.run].weekday = modulo(wanted - state.time.day, 7);
    return true;
  }

  bool go_to_date(State& state, const CalendarTime& date, int side, bool is_there) {
    const int wanted = *day_of_year(date);
    const auto interval = interval_of(day_of(date));
    const StoryClock::Run known = clock_.runs_[state.time.run];
    if (interval && known.date && !is_there) {
      add_days(state,
               static_cast<int>(interval->start / kSecondsInDay - *known.date) - state.time.day);
    } else if (known.day_of_year && !is_there) {
      const int ahead = modulo(wanted - *known.day_of_year - state.time.day, kDaysInYear);
      add_days(state, side < 0 && ahead > 0 ? ahead - kDaysInYear : ahead);
    } else if (side != 0) {
      return false;
    } else if (known.day_of_year || (!is_there && state.time.day > 1)) {
      add_days(state, is_there ? 0 : 1);
      lose_count(state);
    }
    StoryClock::Run& run = clock_.runs_[state.time.run];
    if (!run.day_of_year) run.day_of_year = wanted - state.time.day;
    if (interval && !run.date) {
      run.date = interval->start / kSecondsInDay - state.time.day;
      run.weekday = modulo(static_cast<int>(*run.date % 7) + kWeekdayOf1970, 7);
    }
    return true;
  }

  // A morning that follows an evening is the next day's.
  static void go_to_hour(State& state, const Meaning& meaning, bool may_pass_midnight) {
    auto minute = time_of_day(meaning.fields);
    if (!minute) return;
    constexpr int kFirstWakingHour = 7 * 60;
    constexpr int kLongestLookBack = 5 * 60;
    const int last = state.time_of_day.value_or(kFirstWakingHour);
    if (meaning.am_pm_unknown) {
      *minute %= kNoon;
      if (*minute + 60 < last) *minute += kNoon;
    } else if (may_pass_midnight && *minute < kNoon && *minute + kLongestLookBack < last &&
               state.time_of_day) {
      add_days(state, 1);
      state.time.basis = Basis::kGuessed;
    }
    state.time_of_day = minute;
  }

  // The state that the time expression leads to from `state`. `is_there` means that its own
  // sentence has already moved the story, so that it can only name the same day again.
  std::optional<State> reach(State state, const Time& time, Kind kind, bool is_there) {
    const Meaning& meaning = time.meaning();
    const Meaning& root = meaning.root();
    const Direction direction = root.direction;
    const int side = direction == Direction::kEarlier         ? -1
                     : direction == Direction::kLater         ? 1
                     : kind == Kind::kLooksBack && !is_there  ? -1
                     : kind == Kind::kLooksAhead && !is_there ? 1
                                                              : 0;
    bool names_day = true;
    if (const Meaning* offset = step_in(meaning)) {
      // Within a flashback, "that night" is a night of the flashback.
      if (kind == Kind::kLooksBack && direction == Direction::kSame &&
          offset->origin == Origin::kStory) {
        if (!looked_back_) return std::nullopt;
        state = *looked_back_;
      }
      step(state, *offset, static_cast<int>(direction));
      // "The Friday of that week".
      names_day = offset->period.unit != Grain::kWeek || !time.written.named_weekday;
    } else if (day_of_year(meaning.fields)) {
      const bool has_year = time.written.year && time.calendar;
      if (!go_to_date(state, has_year ? *time.calendar : meaning.fields, side, is_there))
        return std::nullopt;
    } else if (root.fields.grain > Grain::kWeek) {
      // A month, a season or a year is an unknown distance away, unless it only says when the story
      // opens.
      if (is_there || (kind == Kind::kMoves && clock_.scenes_.size() == 1 && !state.period) ||
          direction == Direction::kSame)
        return std::nullopt;
      add_days(state, (side < 0 ? -2 : 2) * kLeap);
      lose_count(state);
    } else {
      names_day = false;
    }
    if (const auto weekday = time.written.named_weekday) {
      if (!go_to_weekday(state, *weekday, names_day ? 0 : side, is_there || names_day))
        return std::nullopt;
      names_day = true;
    }
    // "He had left at six" does not say on which day.
    if (!names_day && (kind != Kind::kMoves || !time_of_day(meaning.fields))) return std::nullopt;
    go_to_hour(state, meaning, !names_day && !is_there && direction != Direction::kSame);
    return state;
  }

  // Handles a reference to an earlier time. It starts a flashback if it opens a paragraph, and
  // either goes back by months or is in the simple past.
  void look_back(TimeId id, const State& then, const TimeCue& cue) {
    if (cue.is_quoted) return;
    const Time& time = passage_.times()[id];
    looked_back_ = then;
    const bool is_long = !then.time.is_counted;
    const bool opens = cue.opens_paragraph && (is_long || !cue.is_in_perfect);
    // The rest of the section may be set at either time, so its ages are not tied to the present.
    if (is_long && !flashback_ && !before_long_look_back_) {
      before_long_look_back_ = now_;
      now_.period.reset();
      if (!opens) start_scene({time.sentence + 1, 0}, std::nullopt);
    }
    if (!opens) return;
    if (!flashback_) flashback_ = {now_, cues_.blocks()[time.sentence].opens_section};
    now_ = then;
    start_scene({time.sentence, 0}, id);
  }

  void pass(TimeId id, const TimeCue& cue) {
    const Time& time = passage_.times()[id];
    const Meaning& meaning = time.meaning();
    step(now_, meaning, 1);
    if (meaning.period.unit >= Grain::kDay) now_.time.basis = Basis::kGuessed;
    clock_.times_.emplace_back(id, now_.time);
    start_scene({time.sentence, cue.scene_start}, id);
  }

  void read(TimeId id, const TimeCue& cue) {
    const StoryRole& story_role = cue.role;
    const Time& time = passage_.times()[id];
    const Meaning& meaning = time.meaning();
    // "Two days later, on the Monday" names one day twice.
    const bool restates = last_ && last_->sentence == time.sentence &&
                          last_->clause == story_role.clause && last_->kind == story_role.kind &&
                          !step_in(meaning);
    // "She had left on Monday. The next day she had written."
    const bool goes_on = story_role.kind == Kind::kLooksBack && looked_back_ &&
                         meaning.root().direction == Direction::kLater;
    const State from = restates ? last_->state : goes_on ? *looked_back_ : now_;
    const auto then =
        reach(from, time, story_role.kind, restates || story_role.kind == Kind::kIsToday);
    if (!then) return;
    clock_.times_.emplace_back(id, then->time);
    if (then->time.day != from.time.day || time.written.named_weekday || step_in(meaning))
      last_ = {time.sentence, story_role.clause, story_role.kind, *then};
    if (story_role.kind == Kind::kLooksBack) look_back(id, *then, cue);
    if (story_role.kind != Kind::kMoves || cue.is_thought) return;
    now_ = *then;
    start_scene({time.sentence, cue.scene_start}, id);
  }

  struct Named {
    SentenceId sentence = 0;
    const Clause* clause = nullptr;
    Kind kind = Kind::kAside;
    State state;
  };

  const Passage& passage_;
  const ClockCues& cues_;
  StoryClock& clock_;
  State now_;
  std::optional<Flashback> flashback_;
  std::optional<State> looked_back_;  // The last earlier time that this paragraph referred to.
  std::optional<State>
      before_long_look_back_;  // The state when this section first looked far back.
  std::optional<Named> last_;  // The last time that named a day.
};

StoryClock::StoryClock(const Passage& passage, const ClockCues& cues) {
  if (cues.needs_clock()) ClockReader(passage, cues, *this).run();
}

const Scene* StoryClock::scene_at(Place place) const {
  const auto after = std::ranges::upper_bound(scenes_, place, {}, &Scene::start);
  return after == scenes_.begin() ? nullptr : &after[-1];
}

std::optional<StoryTime> StoryClock::time_of(TimeId id) const {
  const auto found = std::ranges::lower_bound(times_, id, {}, &std::pair<TimeId, StoryTime>::first);
  return found != times_.end() && found->first == id ? std::optional(found->second) : std::nullopt;
}

std::optional<StoryTime> StoryClock::time_of(const Passage& passage, SentenceId sentence,
                                             const SentenceFacts& facts, OccurrenceId id) const {
  const Occurrence& occurrence = facts.occurrences[id];
  const Scene* scene = scene_at({sentence, occurrence.word});
  if (!scene || occurrence.modality > Modality::kPlanned) return std::nullopt;
  if (const auto own = facts.date_of(Point::start(id))) {
    const TimeId time = passage.first_time(sentence) + *own;
    if (const auto found = time_of(time)) return found;
    if (passage.times()[time].written.year) return std::nullopt;
  }
  if (!is_narrated(passage.sentences()[sentence], occurrence)) return std::nullopt;
  StoryTime time = scene->time;
  time.basis = Basis::kGuessed;
  return time;
}

std::optional<CalendarTime> StoryClock::calendar_of(const StoryTime& time) const {
  const Run& run = runs_[time.run];
  if (run.date) {
    const std::int64_t day = *run.date + time.day;
    constexpr std::int64_t kLastDay = std::int64_t{7000} * kDaysInYear;
    return std::abs(day) < kLastDay ? std::optional(time_at(day * kSecondsInDay, Grain::kDay))
                                    : std::nullopt;
  }
  if (!run.weekday) return std::nullopt;
  return CalendarTime{.weekday = static_cast<Weekday>(1 + modulo(*run.weekday + time.day, 7))};
}

}  // namespace thence
