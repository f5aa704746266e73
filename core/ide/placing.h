// Puts events, births and deaths on the calendar. The chronology knows what dates, ages and lengths
// imply, and the reference time knows where the story stands, so an event takes from both.
#pragma once

#include <optional>
#include <string>

#include "calendar/extent.h"
#include "document/analysis.h"

namespace thence::ide {

struct Placement {
  std::optional<Moment> earliest;
  std::optional<Moment> latest;
  // The narrowest date that holds both. Without them it may still be "5 March" of an unknown year.
  std::optional<CalendarTime> value;
  Basis basis = Basis::kGuessed;
  // It rules out the event's reference time or is much narrower, and so is the date to show.
  bool replaces_reference = false;
  // In a story that gives few dates, its day, counting from 1.
  std::optional<int> day;
  // The same, but also roughly for a look back over months or years. It only orders events.
  std::optional<int> rough_day;

  // Whether it leaves no more than a few years open.
  bool is_narrow() const;
};

// None where nothing bounds the event.
std::optional<Placement> place_event(const Analysis&, const Event&);

// Also of a thing's founding. None where the text leaves more than a generation open.
std::optional<Placement> place_birth(const Analysis&, EntityId);
std::optional<Placement> place_death(const Analysis&, EntityId);

// The occurrence of the event's sentence that the event is.
std::optional<OccurrenceId> occurrence_of(const Analysis&, const Event&);

// "day 4, a Thursday".
std::string day_in_words(int day, const std::optional<CalendarTime>&);

// "1850-03-05". Empty for no moment.
std::string iso_date(std::optional<Moment>);

// "5 March 1850", "1880 or 1881", "between 1880 and 1885", "1850 or later".
std::string date_in_words(const Placement&);
// The same as an adverbial: "on 5 March 1850", "in 1880 or 1881".
std::string when(const Placement&);

}  // namespace thence::ide
