// Puts events, births and deaths on the calendar. An event's placement combines two sources: the
// bounds that the chronology derives from dates, ages and lengths, and the event's reference time.
#pragma once

#include <optional>
#include <string>

#include "calendar/extent.h"
#include "document/analysis.h"

namespace thence::ide {

struct Placement {
  std::optional<Moment> earliest;
  std::optional<Moment> latest;
  // The narrowest date that contains both bounds. Without bounds it may still be a date of an
  // unknown year, such as "5 March".
  std::optional<CalendarTime> value;
  Basis basis = Basis::kGuessed;
  // The placement contradicts the event's reference time or is much narrower, and so is the date to
  // show.
  bool replaces_reference = false;
  // In a story that gives few dates, the number of the event's day, counting from 1.
  std::optional<int> day;
  // Like `day`, but also set roughly for a flashback over months or years. Used only to order
  // events.
  std::optional<int> rough_day;

  // Whether the bounds are at most a few years apart.
  bool is_narrow() const;

  friend bool operator==(const Placement&, const Placement&) = default;
};

// None where nothing bounds the event.
std::optional<Placement> place_event(const Analysis&, const Event&);
// The same, for a caller that has the result of `occurrence_of`.
std::optional<Placement> place_event(const Analysis&, const Event&, std::optional<OccurrenceId>);

// A birth or a founding, and a death or an end. Nothing if the bounds are more than a generation
// apart.
std::optional<Placement> place_birth(const Analysis&, EntityId);
std::optional<Placement> place_death(const Analysis&, EntityId);

// The event's occurrence among the facts of its sentence.
std::optional<OccurrenceId> occurrence_of(const Analysis&, const Event&);

// "day 4, a Thursday", "two days before day 1".
std::string day_in_words(int day, const std::optional<CalendarTime>&);
// The same as an adverbial: "on day 4", "two days before day 1".
std::string on_day(int day, const std::optional<CalendarTime>&);

// "1850-03-05". Empty for no moment.
std::string iso_date(std::optional<Moment>);

// "5 March 1850", "1880 or 1881", "between 1880 and 1885", "1850 or later".
std::string date_in_words(const Placement&);
// The same as an adverbial: "on 5 March 1850", "in 1880 or 1881".
std::string when(const Placement&);

}  // namespace thence::ide
