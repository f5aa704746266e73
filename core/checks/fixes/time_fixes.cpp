#include "checks/fixes/time_fixes.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/words.h"
#include "calendar/english_names.h"
#include "facts/numerals.h"

namespace thence::checks {
namespace {

// Collects new text for some fields of one time expression, and makes a fix of it.
class Rewording {
 public:
  Rewording(const CheckContext& context, TimeId id) : context_(context), id_(id) {}

  std::string_view text(Span field) const { return slice(context_.parse_of(id_).text, field); }

  void write(Span field, std::string words) {
    if (words != text(field)) fields_.emplace_back(field, std::move(words));
  }

  // The fix's title quotes the whole expression as it will read.
  std::optional<Fix> fix() {
    if (fields_.empty()) return std::nullopt;
    std::ranges::sort(fields_);
    const Time& time = context_.time(id_);
    Span rest = time.expression->span.joined(fields_.front().first).joined(fields_.back().first);
    Fix fix;
    std::string result;
    for (const auto& [field, words] : fields_) {
      result += std::string(text({rest.start, field.start})) + words;
      rest.start = field.end;
      fix.edits.push_back({context_.sentence(time.sentence).range(field), words});
    }
    fix.title = fmt::format("Change to \"{}{}\"", result, text(rest));
    return fix;
  }

 private:
  const CheckContext& context_;
  TimeId id_;
  std::vector<std::pair<Span, std::string>> fields_;
};

// Writes the name `wanted` in the style of `model`, such as "Sept." or "MONDAY". `whole` is the
// full form of `model`.
std::string name_like(std::string_view model, std::string_view whole, std::string_view wanted) {
  const bool cut = model.size() < whole.size() || model.ends_with('.');
  const bool stop = model.ends_with('.') && wanted.size() > 3;
  return in_case_of(model, cut ? wanted.substr(0, 3) : wanted) + (stop ? "." : "");
}

void write_weekday(Rewording& rewording, const WrittenFields& written, Weekday weekday) {
  if (written.named_weekday == weekday) return;
  rewording.write(*written.weekday, name_like(rewording.text(*written.weekday),
                                              name(*written.named_weekday), name(weekday)));
}

// Writes a time of day in the style of `model`: "3 pm", "3:05 p.m." or "15:05".
std::string clock_like(std::string_view model, int hour, int minute) {
  const std::size_t digits = std::min(model.find_first_not_of("0123456789:."), model.size());
  std::string tail(model.substr(digits));
  const std::size_t half = tail.find_first_of("apAP");
  const std::size_t mark = model.substr(0, digits).find_first_of(":.");
  if (half != std::string::npos) {
    tail[half] = (is_ascii_upper(tail[half]) ? "AP" : "ap")[hour >= 12];
    hour = (hour + 11) % 12 + 1;
  } else if (mark == std::string_view::npos) {
    return fmt::format("{:02}{:02}{}", hour, minute, tail);
  }
  const bool padded = model.front() == '0' || (half == std::string::npos && mark == 2);
  std::string clock = fmt::format("{:0{}}", hour, padded ? 2 : 1);
  if (mark == std::string_view::npos) {
    return clock + (minute != 0 ? fmt::format(":{:02}", minute) : "") + tail;
  }
  const std::size_t seconds = std::min(mark + 3, digits);
  return fmt::format("{}{}{:02}{}{}", clock, model[mark], minute,
                     model.substr(seconds, digits - seconds), tail);
}

bool write_year(Rewording& rewording, Span field, int from, int to) {
  const std::string_view model = rewording.text(field);
  if (!is_ascii_digit(model.front()) || (from > 0) != (to > 0)) return false;
  const bool cut = model.size() == 2 && from >= 100 && from / 100 == to / 100;
  rewording.write(field,
                  cut ? fmt::format("{:02}", to % 100) : std::to_string(to > 0 ? to : year_bc(to)));
  return true;
}

}  // namespace

Fix change_to(Range range, std::string text) {
  return {.title = "Change to \"" + text + "\"", .edits = {{range, std::move(text)}}};
}

Fix change_word(const CheckContext& context, Place place, std::string_view word) {
  return change_to(context.range(place),
                   in_case_of(context.parse(place.sentence).written(place.token), word));
}

std::optional<Fix> change_time(const CheckContext& context, TimeId id, const CalendarTime& wanted) {
  const WrittenFields& written = context.time(id).written;
  const CalendarTime& now = *context.time(id).calendar;
  Rewording rewording(context, id);
  const auto is_digits = [&](const std::optional<Span>& field) {
    return field && is_ascii_digit(rewording.text(*field).front());
  };
  // A numeric date is padded with zeros if its day and month both have two digits now.
  const bool padded = is_digits(written.month) && written.month->size() == 2 &&
                      (!written.day || written.day->size() == 2);

  // "31/04/2022" shows which number is the day, and "01/05/2022" would not. In that case the month
  // is spelt out.
  const bool loses_order = is_digits(written.month) && written.day &&
                           written.month < written.year && now.day > 12 && wanted.year &&
                           wanted.month && wanted.day && wanted.day <= 12 &&
                           wanted.month != wanted.day && now.month <= 12;
  if (loses_order) {
    const std::string_view month = month_name(*wanted.month);
    rewording.write(written.day->joined(*written.month).joined(*written.year),
                    written.day < written.month
                        ? fmt::format("{} {} {}", *wanted.day, month, *wanted.year)
                        : fmt::format("{} {}, {}", month, *wanted.day, *wanted.year));
    const auto weekday = weekday_of(wanted);
    if (written.weekday && weekday) write_weekday(rewording, written, *weekday);
    return rewording.fix();
  }
  if (written.year && wanted.year && now.year && wanted.year != now.year &&
      !write_year(rewording, *written.year, *now.year, *wanted.year)) {
    return std::nullopt;
  }
  if (wanted.month && now.month && wanted.month != now.month) {
    // In "3 to 5 May" both days share the month, so it cannot be changed for one of them.
    const bool shared = context.time(id).expression->link != TimeExpression::Link::kNone &&
                        !context.time(id - 1).written.month;
    if (shared) return std::nullopt;
    if (written.month) {
      const std::string_view model = rewording.text(*written.month);
      rewording.write(*written.month,
                      is_digits(written.month)
                          ? fmt::format("{:0{}}", *wanted.month, padded ? 2 : 1)
                          : name_like(model, month_name(*now.month), month_name(*wanted.month)));
    } else if (written.day) {
      return std::nullopt;
    }
  }
  if (written.day && wanted.day && wanted.day != now.day) {
    rewording.write(*written.day, padded ? fmt::format("{:02}", *wanted.day)
                                         : numeral_like(rewording.text(*written.day), *wanted.day));
  }
  if (written.clock && wanted.hour && (wanted.hour != now.hour || wanted.minute != now.minute)) {
    const std::string_view model = rewording.text(*written.clock);
    if (!is_digits(written.clock) || model.find_first_of("on") != std::string_view::npos)
      return std::nullopt;
    rewording.write(*written.clock, clock_like(model, *wanted.hour, wanted.minute.value_or(0)));
  }
  const auto weekday = wanted.weekday ? wanted.weekday : weekday_of(wanted);
  if (written.weekday && !weekday && wanted.day && wanted.day != now.day) return std::nullopt;
  if (written.weekday && weekday) write_weekday(rewording, written, *weekday);
  return rewording.fix();
}

std::optional<Fix> change_weekday(const CheckContext& context, TimeId id, Weekday weekday) {
  Rewording rewording(context, id);
  write_weekday(rewording, context.time(id).written, weekday);
  return rewording.fix();
}

std::optional<Fix> change_amount(const CheckContext& context, TimeId id, int amount) {
  const Time& time = context.time(id);
  const Meaning& meaning = time.meaning();
  if (!time.written.amount || !time.written.unit || amount < 1 || meaning.amount_up_to ||
      !meaning.period.rest.empty() || meaning.modifier > TimeModifier::kNearly) {
    return std::nullopt;
  }
  Rewording rewording(context, id);
  const std::string_view unit = rewording.text(*time.written.unit);
  const std::string one(name(meaning.period.unit));
  if (!fold(unit).starts_with(one) || meaning.period.unit > Grain::kYear) return std::nullopt;
  const std::string_view model = rewording.text(*time.written.amount);
  rewording.write(*time.written.amount, numeral_like(model, amount));
  // "A ten-year term" keeps its singular.
  const bool attributive = context.parse_of(id).text[time.written.unit->start - 1] == '-' ||
                           (unit.size() == one.size() && meaning.period.amount > 1);
  if (!attributive)
    rewording.write(*time.written.unit, in_case_of(unit, amount == 1 ? one : one + "s"));
  // "An eight-year term" becomes "a six-year term".
  const TokenId start = context.tokens(id).start;
  if (attributive && is_one_of(context.word_before(id), {"a", "an"})) {
    const Span article = context.parse_of(id).tokens[start - 1].span;
    const bool vowel = amount == 11 || amount == 18 || std::to_string(amount).front() == '8';
    rewording.write(article, in_case_of(rewording.text(article), vowel ? "an" : "a"));
  }
  return rewording.fix();
}

void drop_lone_fix(Diagnostic& diagnostic) {
  if (diagnostic.fixes.size() == 1) diagnostic.fixes.clear();
}

void offer(Diagnostic& diagnostic, std::optional<Fix> fix) {
  if (fix) diagnostic.fixes.push_back(*std::move(fix));
}

}  // namespace thence::checks
