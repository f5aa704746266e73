// Decides whether an event has a time that is worth a row of a timeline, and puts that time into
// words. Most clauses only inherit the last date mentioned, which is too often wrong to be shown as
// theirs.
#pragma once

#include <optional>
#include <string>

#include "document/analysis.h"
#include "ide/placement.h"

namespace thence::ide {

struct EventTime {
  // Where the time comes from, most reliable first.
  enum class Source : std::uint8_t {
    kWritten,  // A time expression that the grammar ties to the event.
    // One in its clause that is attached to another word, or one that "then" points to.
    kNearby,
    kChronology,  // Ages, lengths, steps and other mentions.
    kStoryDay,
  };

  Source source = Source::kWritten;
  std::string words;             // "1974", "until March 1850", "1914 to 1918", "day 4".
  std::optional<Interval> date;  // The date that `words` names. None without a year.
  Anchor side = Anchor::kAt;     // Whether the event is before, at or after that date.
  std::optional<int> day;        // The day's number in an undated story.
  Basis basis = Basis::kGuessed;
  // The expression that gives the time, if it is in the event's own sentence.
  std::optional<TimeId> expression;
};

std::optional<EventTime> time_of_event(const Analysis&, const Event&);
// The same, for a caller that has the results of `occurrence_of` and `place_event`. For most events
// it then need not read the parse.
std::optional<EventTime> time_of_event(const Analysis&, const Event&, std::optional<OccurrenceId>,
                                       const std::optional<Placement>&);

// False where its sentence alone shows that an event without an `own_time` gets no time.
bool may_have_time(const Analysis&, const Event&, std::optional<OccurrenceId>);

}  // namespace thence::ide
