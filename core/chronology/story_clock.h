// The days of a story that gives few dates. It carries the time from scene to scene: "on a Monday …
// three days later … the next morning" is day 1, day 4 and day 5.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chronology/chronology.h"

namespace thence {

struct StoryTime {
  int day = 1;  // The story opens on day 1, and may look back to day 0 or before.
  // False for a look back over months or years, whose `day` is good only for ordering.
  bool is_counted = true;
  Basis basis = Basis::kDerived;
  // Within a run the days were counted exactly, so one weekday or date gives all the others.
  std::uint32_t run = 0;
};

// A part of the text that is told at one time. It lasts until the next.
struct Scene {
  Place start;
  std::optional<TimeId> cue;  // The words that set its time. None where a flashback has ended.
  StoryTime time;
  // The first cue since the story last leapt by months or more. None before any.
  std::optional<TimeId> period;
};

class StoryClock {
 public:
  StoryClock() = default;
  explicit StoryClock(const Chronology::Text&);

  // Empty unless the text counts in days more often than it names a year.
  std::span<const Scene> scenes() const { return scenes_; }
  const Scene* scene_at(Place) const;
  std::optional<StoryTime> time_of(TimeId) const;
  // By its own time or, for what the narrator tells as it happens, by its scene.
  std::optional<StoryTime> time_of(const Passage&, SentenceId, const SentenceFacts&,
                                   OccurrenceId) const;
  // The date or else the weekday, if the run has one.
  std::optional<CalendarTime> calendar_of(const StoryTime&) const;

 private:
  friend class ClockReader;

  // What day 0 would be in a run.
  struct Run {
    std::optional<int> weekday;        // From 0, for Monday.
    std::optional<int> day_of_year;    // In a year of 365 days.
    std::optional<std::int64_t> date;  // In days since 1970.
  };

  std::vector<Scene> scenes_;
  std::vector<std::pair<TimeId, StoryTime>> times_;  // In reading order.
  std::vector<Run> runs_;
};

}  // namespace thence
