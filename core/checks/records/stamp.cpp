#include "checks/records/stamp.h"

#include <cstdlib>

#include "calendar/english_names.h"

namespace thence::checks {

CalendarTime date_of(const CalendarTime& time) {
  const Grain grain = time.day ? Grain::kDay : time.month ? Grain::kMonth : Grain::kYear;
  return {.grain = grain, .year = time.year, .month = time.month, .day = time.day};
}

std::optional<Days> days_of(const CalendarTime& time) {
  if (time.day && !time.month) return std::nullopt;
  const auto interval = interval_of(date_of(time));
  if (!interval) return std::nullopt;
  return Days{static_cast<int>(interval->start / kSecondsInDay),
              static_cast<int>(interval->end / kSecondsInDay) - 1};
}

std::optional<int> day_number_of(const CalendarTime& time) {
  const auto days = time.day ? days_of(time) : std::nullopt;
  return days ? std::optional(days->first) : std::nullopt;
}

CalendarTime date_at(int day_number) { return time_at(day_number * kSecondsInDay, Grain::kDay); }

CalendarTime in_year_nearest(CalendarTime time, int day_number) {
  const int middle = *date_at(day_number).year;
  int best = middle;
  int least = 2 * kDaysInYear;
  for (const int year : {middle, middle + 1, middle - 1}) {
    time.year = year;
    const auto days = days_of(time);
    const int apart = days ? std::abs(days->after({day_number, day_number})) : least;
    if (apart >= least) continue;
    least = apart;
    best = year;
  }
  time.year = best;
  return time;
}

std::string date_in_words(const CalendarTime& time) {
  std::string words;
  const auto add = [&](std::string_view word) {
    words.append(words.empty() ? "" : " ").append(word);
  };
  if (time.day) add(std::to_string(*time.day));
  if (time.month) add(month_name(*time.month));
  if (time.year) add(std::to_string(*time.year));
  return words;
}

}  // namespace thence::checks
