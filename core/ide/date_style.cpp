#include "ide/date_style.h"

#include <algorithm>
#include <vector>

#include "base/words.h"
#include "calendar/english_names.h"

namespace thence::ide {
namespace {

// This many dates are enough to show the style, so a book's thousands are not read on every
// request.
constexpr std::size_t kDatesSampled = 200;

std::string day_in(std::optional<DateForm> style, const CalendarTime& time) {
  return day_written_in(style.value_or(DateForm::kDayFirst), time, month_name(*time.month),
                        std::to_string(*time.day));
}

}  // namespace

std::optional<WrittenDay> written_day(const Analysis& analysis, const Time& time) {
  const WrittenFields& written = time.written;
  if (!time.calendar || !written.day || !written.month) return std::nullopt;
  const Parse& parse = analysis.parse(time.sentence);
  Span span = written.day->joined(*written.month);
  if (written.year) span = span.joined(*written.year);

  WrittenDay day{.tokens = time.expression->tokens, .has_year = written.year.has_value()};
  while (parse.tokens[day.tokens.start].span.end <= span.start) ++day.tokens.start;
  while (parse.tokens[day.tokens.end - 1].span.start >= span.end) --day.tokens.end;
  day.style = form_of(written, parse.text);
  if (day.style == DateForm::kDayFirst && parse.folded(day.tokens.start - 1) == "the")
    --day.tokens.start;
  return day;
}

std::optional<DateForm> usual_style(const Analysis& analysis) {
  std::vector<DateForm> used;
  for (const Time& time : analysis.times) {
    const auto day = written_day(analysis, time);
    if (day && day->style != DateForm::kDigits) used.push_back(day->style);
    if (used.size() == kDatesSampled) break;
  }
  std::optional<DateForm> usual;
  std::ptrdiff_t most = 0;
  for (const DateForm style : used) {
    if (style == usual) continue;
    const auto count = std::count(used.begin(), used.end(), style);
    if (count > most) usual = style;
    most = std::max(most, count);
  }
  return usual;
}

std::string written_in(std::optional<DateForm> style, const CalendarTime& time) {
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
