// Finds the date that a file's name and its nearest folders give: "minutes/2024-03-12.md",
// "2024/wg-06-04.md", "newsletter-august-2024.rst", "events/2024/walk.md".
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "calendar/calendar_time.h"
#include "checks/records/label_words.h"

namespace thence::checks {

struct PathDate {
  CalendarTime value;  // A day, a month or a year.
  // Every year in the nearest parts of the path: "2024/2023-in-review.md".
  std::vector<int> years;
  Stems topic;  // The other words of the name that gives the date.
  // The date's finest field is in the file's name, and not in a folder's.
  bool in_name = false;
  // Other words follow the date, as in "2024-03-05-spring-fair.md". A blog names a post by the day
  // of writing, so its topic may have another date.
  bool precedes_topic = false;
};

std::optional<PathDate> date_in_path(std::string_view path);

// The possible readings of an ambiguous numeric date in the file's name: "03-04-2024.md",
// "240304.md". Only the file's text can show which of them is meant, if any.
std::vector<CalendarTime> possible_days_in_name(std::string_view path);

}  // namespace thence::checks
