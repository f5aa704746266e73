#include "config/date_setting.h"

#include "markup/scan.h"
#include "platform/clock.h"

namespace thence {

CalendarTime DateSetting::value_for(const std::filesystem::path& file) const {
  if (kind == Kind::kWritten) return written;
  const auto modified = kind == Kind::kModified ? day_modified(file) : std::nullopt;
  return time_at((modified ? *modified : day_today()) * kSecondsInDay, Grain::kDay);
}

Result<DateSetting> parse_date_setting(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "today") return DateSetting{DateSetting::Kind::kToday};
  if (word == "modified") return DateSetting{DateSetting::Kind::kModified};
  const Result<CalendarTime> date = parse_date(text);
  if (!date) return date.error();
  return DateSetting{.written = *date};
}

}  // namespace thence
