// The date that a file's name and its nearest folders give: "minutes/2024-03-12.md",
// "2024/wg-06-04.md", "newsletter-august-2024.rst", "events/2024/walk.md".
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "calendar/calendar_time.h"
#include "checks/records/labels.h"

namespace thence::checks {

struct PathDate {
  CalendarTime value;      // A day, a month or a year.
  std::vector<int> years;  // All that those parts of the path name: "2024/2023-in-review.md".
  Stems topic;             // The other words of the part that gives it.
  bool in_name = false;    // Its finest field is in the file's own name.
  // A blog names a post by the day of writing and then its topic, which may have another date.
  bool precedes_topic = false;
};

std::optional<PathDate> date_in_path(std::string_view path);

// The days that the file's name may give in digits whose meaning is in doubt: "03-04-2024.md",
// "240304.md". Only the text can show that one of them is meant.
std::vector<CalendarTime> possible_days_in_name(std::string_view path);

}  // namespace thence::checks
