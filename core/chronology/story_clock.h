// Counts the days of a story that gives few dates, carrying the time from scene to scene. "On a
// Monday … three days later … the next morning" is day 1, day 4 and day 5.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "chronology/chronology.h"

namespace thence {

class ClockCues;

struct StoryTime {
  int day = 1;  // The story opens on day 1, and may look back to day 0 or before.
  // False in a flashback over months or years, where `day` is good only for ordering.
  bool is_counted = true;
  Basis basis = Basis::kDerived;
  // A run is a part of the story whose days were counted exactly, so that one weekday or date in it
  // gives all the others. An inexact step starts a new run.
  std::uint32_t run = 0;
};

// A part of the text that happens at one time. It lasts until the next scene starts.
struct Scene {
  Place start;
  std::optional<TimeId> cue;  // The words that set its time. None where a flashback has ended.
  StoryTime time;
  // The first cue since the story last jumped by a month or more. None before the first cue.
  std::optional<TimeId> period;
};

class StoryClock {
 public:
  StoryClock() = default;
  StoryClock(const Passage&, const ClockCues&);

  // Empty unless the text counts in days more often than it names a year.
  std::span<const Scene> scenes() const { return scenes_; }
  const Scene* scene_at(Place) const;
  std::optional<StoryTime> time_of(TimeId) const;
  // The time of an occurrence: by its own time expression or, if it is narrated, by its scene.
  std::optional<StoryTime> time_of(const Passage&, SentenceId, const SentenceFacts&,
                                   OccurrenceId) const;
  // The date or else the weekday, if the run has one.
  std::optional<CalendarTime> calendar_of(const StoryTime&) const;

 private:
  friend class ClockReader;

  // The calendar position of day 0 in a run, as far as it is known.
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
