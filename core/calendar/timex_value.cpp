// Writes and reads the TIMEX3 values of calendar times.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/words.h"
#include "calendar/calendar_time.h"

namespace thence {
namespace {

constexpr std::array<std::string_view, 4> kSeasons{"SP", "SU", "FA", "WI"};
constexpr std::array<std::string_view, 5> kPartsOfDay{"MO", "AF", "EV", "NI", "DT"};

std::string digits(std::optional<int> value, int width) {
  return value ? fmt::format("{:0{}}", *value, width) : std::string(width, 'X');
}

// A decade drops the year's last digit, a century two, a millennium three.
std::string year_digits(const CalendarTime& time) {
  const bool bc = time.year && *time.year <= 0;
  std::string text = bc ? "BC" + digits(year_bc(*time.year), 4) : digits(time.year, 4);
  const int dropped = static_cast<int>(time.grain) - static_cast<int>(Grain::kYear);
  text.resize(text.size() - std::max(dropped, 0));
  return text;
}

std::string time_of_day(const CalendarTime& time) {
  if (time.grain == Grain::kPartOfDay) {
    return std::string(time.part_of_day ? kPartsOfDay[static_cast<int>(*time.part_of_day)] : "XX");
  }
  std::string text = digits(time.hour, 2);
  if (time.hour || time.grain < Grain::kHour) {
    text += ":" + digits(time.grain == Grain::kHour ? 0 : time.minute, 2);
  }
  if (time.grain == Grain::kSecond) text += ":" + digits(time.second, 2);
  if (time.utc_offset == 0) return text + "Z";
  if (time.utc_offset) {
    const int minutes = std::abs(*time.utc_offset);
    text +=
        fmt::format("{}{:02}:{:02}", *time.utc_offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
  }
  return text;
}

class Reader {
 public:
  explicit Reader(std::string_view text) : text_(text) {}

  bool done() const { return text_.empty() && !failed_; }

  bool take(std::string_view prefix) {
    if (!text_.starts_with(prefix)) return false;
    text_.remove_prefix(prefix.size());
    return true;
  }

  // Consumes whichever of `names` comes next, and returns its index.
  template <std::size_t kCount>
  std::optional<int> take_one_of(const std::array<std::string_view, kCount>& names) {
    for (std::size_t i = 0; i < kCount; ++i) {
      if (take(names[i])) return i;
    }
    return std::nullopt;
  }

  std::size_t field_width() const {
    return std::min(text_.find_first_not_of("0123456789X"), text_.size());
  }

  // Consumes a field of up to `most` digits. Returns nothing if it contains an X, meaning unknown.
  std::optional<int> field(std::size_t most) {
    const std::string_view written = text_.substr(0, std::min(most, field_width()));
    text_.remove_prefix(written.size());
    failed_ |= written.empty();
    if (!std::ranges::all_of(written, is_ascii_digit)) return std::nullopt;
    int value = 0;
    for (const char digit : written) value = value * 10 + (digit - '0');
    return value;
  }

 private:
  std::string_view text_;
  bool failed_ = false;
};

void read_year(Reader& reader, CalendarTime& time) {
  const bool bc = reader.take("BC");
  const int dropped = 4 - static_cast<int>(std::clamp<std::size_t>(reader.field_width(), 1, 4));
  time.grain = static_cast<Grain>(static_cast<int>(Grain::kYear) + dropped);
  time.year = reader.field(bc ? 5 : 4);
  if (!time.year) return;
  for (int i = 0; i < dropped; ++i) *time.year *= 10;
  // No era has a year 0.
  time.year = bc ? year_bc(std::max(*time.year, 1)) : std::max(*time.year, 1);
}

void read_within_year(Reader& reader, CalendarTime& time) {
  if (const auto season = reader.take_one_of(kSeasons)) {
    time.grain = Grain::kSeason;
    time.part = *season + 1;
  } else if (const auto kind = reader.take_one_of<2>({"Q", "H"})) {
    time.grain = kind == 0 ? Grain::kQuarter : Grain::kHalfYear;
    time.part = reader.field(1);
  } else if (reader.take("W")) {
    time.part = reader.field(2);
    time.grain = reader.take("-WE") ? Grain::kWeekend : Grain::kWeek;
    if (!reader.take("-")) return;
    const int day = std::clamp(reader.field(1).value_or(1), 1, 7);
    const auto week = interval_of(time);
    time = week ? time_at(week->start + (day - 1) * kSecondsInDay, Grain::kDay)
                : CalendarTime{.year = time.year, .weekday = static_cast<Weekday>(day)};
  } else {
    time.month = reader.field(2);
    time.grain = reader.take("-") ? Grain::kDay : Grain::kMonth;
    if (time.grain == Grain::kDay) time.day = reader.field(2);
  }
}

void read_time_of_day(Reader& reader, CalendarTime& time) {
  if (const auto part = reader.take_one_of(kPartsOfDay)) {
    time.grain = Grain::kPartOfDay;
    time.part_of_day = static_cast<PartOfDay>(*part);
    return;
  }
  time.grain = Grain::kHour;
  time.hour = reader.field(2);
  if (reader.take(":")) {
    time.grain = Grain::kMinute;
    time.minute = reader.field(2);
  }
  if (reader.take(":")) {
    time.grain = Grain::kSecond;
    time.second = reader.field(2);
  }
  if (reader.take("Z")) {
    time.utc_offset = 0;
  } else if (const auto sign = reader.take_one_of<2>({"+", "-"})) {
    int minutes = reader.field(2).value_or(0) * 60;
    if (reader.take(":") || !reader.done()) minutes += reader.field(2).value_or(0);
    time.utc_offset = sign == 0 ? minutes : -minutes;
  }
}

}  // namespace

std::string to_timex(const CalendarTime& time) {
  std::string year = year_digits(time);
  switch (time.grain) {
    case Grain::kWeekend:
      return year + "-W" + digits(time.part, 2) + "-WE";
    case Grain::kWeek:
      return year + "-W" + digits(time.part, 2);
    case Grain::kMonth:
      return year + "-" + digits(time.month, 2);
    case Grain::kQuarter:
      return year + "-Q" + digits(time.part, 1);
    case Grain::kSeason:
      return fmt::format("{}-{}", year,
                         time.part && exists(time) ? kSeasons[*time.part - 1] : "XX");
    case Grain::kHalfYear:
      return year + "-H" + digits(time.part, 1);
    default:
      break;
  }
  if (time.grain >= Grain::kYear) return year;
  const std::string day = time.weekday && !time.day
                              ? fmt::format("{}-WXX-{}", year, static_cast<int>(*time.weekday))
                              : year + "-" + digits(time.month, 2) + "-" + digits(time.day, 2);
  return time.grain == Grain::kDay ? day : day + "T" + time_of_day(time);
}

std::optional<CalendarTime> from_timex(std::string_view value) {
  Reader reader(value);
  CalendarTime time;
  if (!value.starts_with('T')) {
    read_year(reader, time);
    if (time.grain == Grain::kYear && reader.take("-")) read_within_year(reader, time);
  }
  if (time.grain == Grain::kDay && reader.take("T")) read_time_of_day(reader, time);
  return reader.done() ? std::optional(time) : std::nullopt;
}

}  // namespace thence
