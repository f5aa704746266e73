// Parses a date that stands alone, as in an option or front matter. core/timex handles dates in
// prose.
#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/words.h"
#include "calendar/english_names.h"
#include "calendar/zone.h"

namespace thence {
namespace {

struct Number {
  int value = 0;
  std::size_t digits = 0;
};

// Splits the text into the date's numbers, a month name and a clock time.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  bool scan() {
    while (!text_.empty()) {
      const char next = text_.front();
      if (clock.hour && (next == '+' || (next == '-' && numbers.size() + month.has_value() >= 3)) &&
          text_.size() > 1 && is_ascii_digit(text_[1])) {
        scan_offset();
      } else if (is_ascii_digit(next)) {
        if (!scan_number()) return false;
      } else if (is_ascii_letter(next)) {
        if (!scan_word()) return false;
      } else if (!take(" \t\r\n,./-()'\"")) {
        return false;
      }
    }
    return true;
  }

  std::vector<Number> numbers;
  std::optional<int> month;  // Given by name.
  CalendarTime clock;

 private:
  bool take(std::string_view any_of) {
    if (text_.empty() || any_of.find(text_.front()) == std::string_view::npos) return false;
    text_.remove_prefix(1);
    return true;
  }

  Number number(std::size_t most) {
    Number result;
    for (; result.digits < most && !text_.empty() && is_ascii_digit(text_.front());
         ++result.digits) {
      result.value = result.value * 10 + (text_.front() - '0');
      text_.remove_prefix(1);
    }
    return result;
  }

  void set_clock(int hour, int minute) {
    clock.grain = Grain::kMinute;
    clock.hour = hour;
    clock.minute = minute;
  }

  void set_second(int second) {
    clock.grain = Grain::kSecond;
    clock.second = second;
  }

  void scan_offset() {
    const int sign = text_.front() == '-' ? -1 : 1;
    take("+-");
    const int hours = number(2).value;
    take(":");
    clock.utc_offset = sign * (hours * 60 + number(2).value);
  }

  bool scan_number() {
    const Number first = number(9);
    if (take(":")) {
      const Number minute = number(3);
      if (clock.hour || minute.digits != 2) return false;
      set_clock(first.value, minute.value);
      if (take(":")) set_second(number(2).value);
      if (clock.second && take(".,")) number(9);
    } else if (first.digits == 8 && numbers.empty()) {
      numbers = {{first.value / 10000, 4}, {first.value / 100 % 100, 2}, {first.value % 100, 2}};
    } else if (after_t_ && !clock.hour) {
      const int digits = first.value * (first.digits == 2 ? 10000 : first.digits == 4 ? 100 : 1);
      set_clock(digits / 10000, digits / 100 % 100);
      if (first.digits == 6) set_second(digits % 100);
    } else {
      numbers.push_back(first);
    }
    return true;
  }

  bool scan_half_of_day(bool afternoon) {
    if (!clock.hour && !numbers.empty()) {
      set_clock(numbers.back().value, 0);
      numbers.pop_back();
    }
    if (!clock.hour || *clock.hour > 12) return false;
    clock.hour = *clock.hour % 12 + (afternoon ? 12 : 0);
    return true;
  }

  bool scan_word() {
    std::string word;
    while (!text_.empty() && is_ascii_letter(text_.front())) {
      word += ascii_lower(text_.front());
      text_.remove_prefix(1);
      if (word == "a" || word == "p") take(".");
    }
    after_t_ = word == "t";
    if (word == "am" || word == "pm") return scan_half_of_day(word == "pm");
    if (const Zone* zone = zone_named(word)) {
      if (clock.hour && !clock.utc_offset) clock.utc_offset = zone->offset;
      return true;
    }
    if (!month) {
      month = month_named(word);
      if (month) return true;
    }
    return weekday_named(word) ||
           is_one_of(word, {"t", "st", "nd", "rd", "th", "of", "the", "at", "on"});
  }

  std::string_view text_;
  bool after_t_ = false;
};

// Assigns the scanned numbers to year, month and day. False if they do not form a date.
bool place_numbers(const Scanner& scanned, CalendarTime& time) {
  std::vector<Number> rest = scanned.numbers;
  const auto year = std::ranges::find(rest, 4, &Number::digits);
  if (year == rest.end()) return false;
  const bool year_first = year == rest.begin();
  time.year = year->value;
  rest.erase(year);
  if (std::ranges::any_of(rest, [](Number n) { return n.digits > 2; })) return false;
  if (scanned.month) rest.insert(rest.begin(), {*scanned.month, 2});
  if (rest.size() > 2 || (rest.size() < 2 && time.hour)) return false;
  if (rest.size() == 2 && !scanned.month && !year_first && rest[0].value > 12) {
    std::swap(rest[0], rest[1]);
  }
  if (!rest.empty()) time.month = rest[0].value;
  if (rest.size() == 2) time.day = rest[1].value;
  if (rest.size() < 2) time.grain = rest.empty() ? Grain::kYear : Grain::kMonth;
  return true;
}

std::string why_impossible(const CalendarTime& time) {
  if (time.month && month_name(*time.month).empty()) {
    return fmt::format("there is no month {}; write the year, month and day, as in 2024-03-05",
                       *time.month);
  }
  if (!exists(day_of(time))) {
    return fmt::format("the days of {} {} run from 1 to {}", month_name(*time.month), *time.year,
                       days_in_month(time.year, *time.month));
  }
  return "the clock runs from 00:00 to 23:59";
}

}  // namespace

Result<CalendarTime> parse_date(std::string_view text) {
  Scanner scanner(text);
  const bool scanned = scanner.scan();
  CalendarTime time = scanner.clock;
  if (!scanned || !place_numbers(scanner, time)) {
    const bool lacks_year =
        scanned && scanner.numbers.size() + scanner.month.has_value() >= 2 && !time.year;
    return Error{
        fmt::format("\"{}\" {}; write one like 2024-03-05 or \"5 March 2024\"", text,
                    lacks_year ? "is not a date with a four-digit year" : "is not a date")};
  }
  if (!exists(time)) {
    return Error{fmt::format("\"{}\" does not exist: {}", text, why_impossible(time))};
  }
  if (!scanner.month && time.day && scanner.numbers[0].digits != 4 && *time.day <= 12 &&
      time.day != time.month) {
    const CalendarTime month_first = day_of(time);
    const CalendarTime day_first{.year = time.year, .month = time.day, .day = time.month};
    return Error{fmt::format("\"{}\" could be {} {} or {} {}; write {} or {}", text, *day_first.day,
                             month_name(*day_first.month), *time.day, month_name(*time.month),
                             to_timex(day_first), to_timex(month_first))};
  }
  return time;
}

}  // namespace thence
