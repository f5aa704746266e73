// Facts about a person that come from the settings, `[people."NAME"]`, and not from the text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calendar/calendar_time.h"

namespace thence {

struct KnownPerson {
  std::string name;
  std::vector<std::string> aliases;
  std::optional<CalendarTime> born;
  std::optional<CalendarTime> died;

  friend bool operator==(const KnownPerson&, const KnownPerson&) = default;
};

}  // namespace thence
