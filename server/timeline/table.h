// The events of a timeline as a table of date, event, people, basis, file and line. The
// document's words are escaped, so that they cannot become a formula or markup.
#pragma once

#include <string>

#include "timeline/data.h"

namespace thence {

std::string timeline_csv(const TimelineData&);

// A step of a conflict's chain: the words, and the part that they play.
std::string step_in_words(const ConflictStep&);

// The conflicts follow the table, each with its chain.
std::string timeline_markdown(const TimelineData&);

}  // namespace thence
