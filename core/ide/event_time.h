// Decides whether an event has a time that is worth a row of a timeline, and words that time. Most
// clauses only carry on the last date told, which is too often wrong to be shown as theirs.
#pragma once

#include <optional>
#include <string>

#include "document/analysis.h"

namespace thence::ide {

struct EventTime {
  // What gives it, surest first.
  enum class Source : std::uint8_t {
    kWritten,     // A time expression that the grammar ties to the event.
    kNearby,      // One in its clause that is tied to another word, or one that "then" points to.
    kChronology,  // Ages, lengths, steps and other mentions.
    kStoryDay,
  };

  Source source = Source::kWritten;
  std::string words;             // "1974", "until March 1850", "1914 to 1918", "day 4".
  std::optional<Interval> date;  // The date that `words` names. None without a year.
  Anchor side = Anchor::kAt;     // Where the event lies against that date.
  std::optional<int> day;        // Of an undated story.
  Basis basis = Basis::kGuessed;
  std::optional<TimeId> expression;  // The one that gives it, if its own sentence has that.
};

std::optional<EventTime> time_of_event(const Analysis&, const Event&);

}  // namespace thence::ide
