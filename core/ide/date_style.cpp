#include "ide/date_style.h"

#include <algorithm>
#include <vector>

#include "base/words.h"
#include "time/names.h"

namespace thence::ide {
namespace {

// So many dates settle the style, and a book's thousands need not be read on every request.
constexpr std::size_t kDatesSampled = 200;

std::size_t leading_digits(std::string_view word) {
  return static_cast<std::size_t>(std::find_if_not(word.begin(), word.end(), is_ascii_digit) -
                                  word.begin());
}

bool is_year(std::string_view word) { return word.size() == 4 && leading_digits(word) == 4; }

bool is_day(std::string_view word) {
  const std::size_t digits = leading_digits(word);
  return (digits == 1 || digits == 2) &&
         is_one_of(word.substr(digits), {"", "st", "nd", "rd", "th"});
}

bool is_numeric_date(std::string_view word) {
  const auto count = [&](char mark) { return std::count(word.begin(), word.end(), mark); };
  return leading_digits(word) > 0 && (count('/') == 2 || count('.') == 2);
}

// Steps through the tokens of one expression.
class Reader {
 public:
  Reader(const Parse& parse, TokenRange tokens) : parse_(parse), rest_(tokens) {}

  TokenId at() const { return rest_.start; }

  template <typename Test>
  bool take(Test test) {
    const bool taken = !rest_.empty() && test(parse_.folded(rest_.start));
    rest_.start += taken ? 1 : 0;
    return taken;
  }
  bool take(const char* word) {
    return take([&](std::string_view folded) { return folded == word; });
  }
  // True whether or not the word is there.
  bool skip(const char* word) {
    take(word);
    return true;
  }
  bool take_month() {
    return take([](std::string_view word) { return month_named(word).has_value(); }) && skip(".");
  }

 private:
  const Parse& parse_;
  TokenRange rest_;
};

std::optional<WrittenDay> day_at_start(const Parse& parse, TokenRange tokens) {
  const auto with_year = [&](DateStyle style, Reader reader) {
    const TokenId end = reader.at();
    const bool has_year = reader.skip(",") && reader.take(is_year);
    return WrittenDay{style, {tokens.start, has_year ? reader.at() : end}, has_year};
  };
  if (Reader r(parse, tokens); r.skip("the") && r.take(is_day) && r.skip("of") && r.take_month()) {
    return with_year(DateStyle::kDayFirst, r);
  }
  if (Reader r(parse, tokens); r.take_month() && r.skip("the") && r.take(is_day)) {
    return with_year(DateStyle::kMonthFirst, r);
  }
  if (Reader r(parse, tokens);
      r.take(is_year) && r.take("-") && r.take(is_day) && r.take("-") && r.take(is_day)) {
    return WrittenDay{DateStyle::kIso, {tokens.start, r.at()}, true};
  }
  if (Reader r(parse, tokens); r.take(is_numeric_date)) {
    return WrittenDay{DateStyle::kNumeric, {tokens.start, r.at()}, true};
  }
  return std::nullopt;
}

std::string day_in(std::optional<DateStyle> style, const CalendarTime& time) {
  if (style == DateStyle::kIso && time.year) return to_timex(day_of(time));
  const std::string day = std::to_string(*time.day);
  const std::string month(month_name(*time.month));
  const std::string year = time.year ? " " + describe(coarsened(time, Grain::kYear)) : "";
  if (style == DateStyle::kMonthFirst) return month + " " + day + (time.year ? "," : "") + year;
  return day + " " + month + year;
}

}  // namespace

std::optional<WrittenDay> written_day(const Analysis& analysis, const Time& time) {
  if (!time.calendar || !time.calendar->day || !time.calendar->month) return std::nullopt;
  for (TokenRange rest = time.expression->tokens; !rest.empty(); ++rest.start) {
    if (auto day = day_at_start(analysis.parse(time.sentence), rest)) return day;
  }
  return std::nullopt;
}

std::optional<DateStyle> usual_style(const Analysis& analysis) {
  std::vector<DateStyle> used;
  for (const Time& time : analysis.times) {
    const auto day = written_day(analysis, time);
    if (day && day->style != DateStyle::kNumeric) used.push_back(day->style);
    if (used.size() == kDatesSampled) break;
  }
  std::optional<DateStyle> usual;
  std::ptrdiff_t most = 0;
  for (const DateStyle style : used) {
    if (style == usual) continue;
    const auto count = std::count(used.begin(), used.end(), style);
    if (count > most) usual = style;
    most = std::max(most, count);
  }
  return usual;
}

std::string written_in(std::optional<DateStyle> style, const CalendarTime& time) {
  const bool has_day = time.day && time.month;
  if (time.grain == Grain::kDay && has_day) return day_in(style, time);
  if (time.grain == Grain::kPartOfDay && time.part_of_day && has_day) {
    return "the " + std::string(name(*time.part_of_day)) + " of " + day_in(style, time);
  }
  if (const auto interval = interval_of(time);
      interval && is_one_of(time.grain, {Grain::kWeek, Grain::kWeekend})) {
    return (time.grain == Grain::kWeek ? "the week of " : "the weekend of ") +
           day_in(style, time_at(interval->start, Grain::kDay));
  }
  return describe(time);
}

}  // namespace thence::ide
