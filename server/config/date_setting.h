// A date as an option or a setting gives it: written out, or as "today" or "modified".
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "calendar/calendar_time.h"

namespace thence {

struct DateSetting {
  enum class Kind : std::uint8_t { kWritten, kToday, kModified };

  Kind kind = Kind::kWritten;
  CalendarTime written;

  // An unsaved text counts as modified today.
  CalendarTime value_for(const std::filesystem::path& file) const;
};

Result<DateSetting> parse_date_setting(std::string_view);

}  // namespace thence
