#include "calendar/english_names.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "base/words.h"
#include "calendar/document_date.h"
#include "calendar/number_words.h"

namespace thence {
namespace {

template <std::size_t kCount>
using Names = std::array<std::string_view, kCount>;

constexpr Names<12> kMonths{"January", "February", "March",     "April",   "May",      "June",
                            "July",    "August",   "September", "October", "November", "December"};
constexpr Names<7> kWeekdays{"Monday", "Tuesday",  "Wednesday", "Thursday",
                             "Friday", "Saturday", "Sunday"};

// The 1-based position of `word` in `names`. It may be a whole name, its first three letters, or a
// common longer abbreviation such as "sept".
template <std::size_t kCount>
std::optional<int> position_of(std::string_view word, const Names<kCount>& names) {
  if (word.ends_with('.')) word.remove_suffix(1);
  if (word.size() < 3) return std::nullopt;
  if (is_one_of(word, {"sept", "tues", "weds", "thur", "thurs"})) word = word.substr(0, 3);
  for (std::size_t i = 0; i < kCount; ++i) {
    if (ascii_lower(names[i][0]) == word[0] &&
        names[i].substr(1, word.size() == 3 ? 2 : std::string_view::npos) == word.substr(1)) {
      return i + 1;
    }
  }
  return std::nullopt;
}

std::string joined(std::string first, std::string_view link, std::string_view second) {
  if (!first.empty() && !second.empty()) first += link;
  return first += second;
}

std::string describe_year(std::optional<int> year) {
  if (!year) return "";
  if (*year <= 0) return fmt::format("{} BC", year_bc(*year));
  return fmt::format("{}{}", *year < 100 ? "AD " : "", *year);
}

std::string describe_years(const CalendarTime& time) {
  if (!time.year) return fmt::format("some {}", name(time.grain));
  const std::string_view era = *time.year <= 0 ? " BC" : "";
  const int year = *time.year <= 0 ? year_bc(*time.year) : *time.year;
  if (time.grain == Grain::kYear) return describe_year(time.year);
  if (time.grain == Grain::kDecade) return fmt::format("the {}s{}", year / 10 * 10, era);
  const int number = year / (time.grain == Grain::kCentury ? 100 : 1000) + 1;
  return fmt::format("the {} {}{}", ordinal(number), name(time.grain), era);
}

// A weekend, week, month, quarter, season or half.
std::string describe_part_of_year(const CalendarTime& time) {
  const std::string year = describe_year(time.year);
  if (!exists(time) || !(time.grain == Grain::kMonth ? time.month : time.part)) {
    return joined(fmt::format("some {}", name(time.grain)), " in ", year);
  }
  if (time.grain == Grain::kMonth) return joined(std::string(month_name(*time.month)), " ", year);
  if (time.grain == Grain::kSeason) {
    return joined(std::string(name(static_cast<Season>(*time.part))), " ", year);
  }
  if (time.grain > Grain::kWeek) {
    const std::string_view unit = time.grain == Grain::kQuarter ? "quarter" : "half";
    return joined(fmt::format("the {} {}", ordinal_in_words(*time.part), unit), " of ", year);
  }
  const auto interval = interval_of(time);
  if (!interval) return fmt::format("week {}", *time.part);
  return fmt::format("the {} of {}", name(time.grain),
                     describe(time_at(interval->start, Grain::kDay)));
}

// Empty where nothing is known of the day.
std::string describe_day(const CalendarTime& time) {
  const auto weekday = weekday_of(time);
  const std::string weekday_name(weekday ? name(*weekday) : "");
  const std::string month(time.month ? month_name(*time.month) : "");
  const std::string month_and_year = joined(month, " ", describe_year(time.year));
  if (time.day && !month.empty()) {
    // Before the Gregorian reform people used the Julian calendar, whose weekdays differ from ours.
    const bool gregorian = time.year.value_or(0) > 1582;
    return joined(gregorian ? weekday_name : "", " ",
                  fmt::format("{} {}", *time.day, month_and_year));
  }
  if (time.day) return joined("the " + ordinal(*time.day), " of a month in ", month_and_year);
  if (weekday) return joined("a " + weekday_name, " in ", month_and_year);
  return month_and_year.empty() ? "" : "some day in " + month_and_year;
}

std::string describe_clock(const CalendarTime& time) {
  if (time.part_of_day) return fmt::format("the {}", name(*time.part_of_day));
  if (!time.hour) return "some time";
  std::string text = fmt::format("{:02}:{:02}", *time.hour, time.minute.value_or(0));
  if (time.second.value_or(0) != 0) text += fmt::format(":{:02}", *time.second);
  return time.utc_offset ? text + " " + describe_offset(*time.utc_offset) : text;
}

std::string plural(Grain unit) {
  if (unit == Grain::kCentury) return "centuries";
  return unit == Grain::kMillennium ? "millennia" : fmt::format("{}s", name(unit));
}

std::string describe_amount(double amount, Grain unit) {
  return describe_number(amount) + " " + (amount == 1 ? std::string(name(unit)) : plural(unit));
}

}  // namespace

std::string_view name(Weekday weekday) { return kWeekdays[static_cast<int>(weekday) - 1]; }

std::string_view name(Season season) {
  return Names<4>{"spring", "summer", "autumn", "winter"}[static_cast<int>(season) - 1];
}

std::string_view name(PartOfDay part) {
  return Names<5>{"morning", "afternoon", "evening", "night", "daytime"}[static_cast<int>(part)];
}

std::string_view name(Grain grain) {
  constexpr Names<15> kGrains{"second",    "minute", "hour",   "night",   "day",
                              "weekend",   "week",   "month",  "quarter", "season",
                              "half-year", "year",   "decade", "century", "millennium"};
  return kGrains[static_cast<int>(grain)];
}

std::string_view name(DateSource source) {
  constexpr Names<8> kSources{"option",    "comment", "metadata", "dateline",
                              "file-name", "config",  "assumed",  "none"};
  return kSources[static_cast<int>(source)];
}

std::string_view month_name(int month) {
  return month >= 1 && month <= 12 ? kMonths[month - 1] : "";
}

std::optional<int> month_named(std::string_view word) { return position_of(word, kMonths); }

std::optional<Weekday> weekday_named(std::string_view word) {
  const auto position = position_of(word, kWeekdays);
  return position ? std::optional(static_cast<Weekday>(*position)) : std::nullopt;
}

std::string ordinal(int number) {
  const int last = number / 10 % 10 == 1 ? 0 : number % 10;
  return fmt::format("{}{}", number, last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
}

std::string describe_number(double number) {
  const bool spelt = number >= 1 && number <= 12 && number == std::floor(number);
  return spelt ? cardinal_in_words(static_cast<int>(number)) : fmt::format("{:.15g}", number);
}

std::string describe_offset(int minutes_east) {
  if (minutes_east == 0) return "UTC";
  const int minutes = std::abs(minutes_east);
  const std::string text = fmt::format("UTC{}{}", minutes_east < 0 ? '-' : '+', minutes / 60);
  return minutes % 60 == 0 ? text : fmt::format("{}:{:02}", text, minutes % 60);
}

std::string describe(const CalendarTime& time) {
  if (time.grain >= Grain::kYear) return describe_years(time);
  if (time.grain > Grain::kDay) return describe_part_of_year(time);
  const std::string day = describe_day(time);
  if (time.grain == Grain::kDay) return day.empty() ? "some day" : day;
  return joined(describe_clock(time), time.part_of_day ? " of " : " on ", day);
}

std::string describe(const Period& period) {
  if (!period.amount) return "some " + plural(period.unit);
  std::string text = describe_amount(*period.amount, period.unit);
  for (const Period::Part& part : period.rest) {
    text +=
        (&part == &period.rest.back() ? " and " : ", ") + describe_amount(part.amount, part.unit);
  }
  return text;
}

std::string describe_timex(std::string_view value) {
  if (value == "PRESENT_REF") return "the present";
  if (value == "PAST_REF") return "the past";
  if (value == "FUTURE_REF") return "the future";

  if (const auto period = period_from_timex(value)) return describe(*period);
  if (const auto time = from_timex(value)) return describe(*time);
  return std::string(value);
}

}  // namespace thence
