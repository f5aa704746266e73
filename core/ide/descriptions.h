// Describes times and events in plain words, for the hover, the outline and the timeline.
#pragma once

#include <string>
#include <string_view>

#include "document/analysis.h"

namespace thence::ide {

// "on" for a day, "in" for a year, "at" for a time of the clock.
std::string_view preposition_for(Grain);

// "three days before the document's date". Empty where either is unknown.
std::string distance_from(const DocumentDate&, const CalendarTime&);

// "from its metadata". Empty for a date that the caller gave.
std::string_view where_from(DateSource);

// "at that time", "afterwards".
std::string meaning_of(ThenClass);

// "1974", "the time of writing".
std::string reference_of(const Analysis&, const Event&);

// How the text tells of an event.
struct Telling {
  bool is_spoken = false;  // It is inside a quotation.
  bool is_past = false;
};

Telling telling_of(const Analysis&, const Event&);

// Whether the event has no date, and is narrated in the past or spoken by someone in the text. The
// time of writing then says nothing about it.
bool is_undated_story(const Analysis&, const Event&);

// "in 1974", "after the time of writing", "in the past, with no date".
std::string when(const Analysis&, const Event&);
std::string when(const Analysis&, const Event&, Telling);

// Enough of an event's clause to recognise it: "The mill shut in 1974".
std::string label_of(const Analysis&, const Event&);

// Replaces the placeholder for code or an address with an ellipsis, since it would show as an empty
// box.
std::string readable(std::string_view prose);
// The start or the end of a text, made `readable` and cut at a space to about `size` bytes. An
// ellipsis stands for what is left out.
std::string head_of(std::string_view text, std::size_t size);
std::string tail_of(std::string_view text, std::size_t size);

}  // namespace thence::ide
