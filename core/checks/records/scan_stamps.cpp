#include "calendar/english_names.h"
#include "checks/records/stamp.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

// Reads one stamp by recursive descent. `attempt` restores the position and the stamp when a step
// fails.
class StampReader {
 public:
  StampReader(std::string_view text, std::size_t start) : text_(text), at_(start) {}

  std::optional<Stamp> read() {
    const std::size_t start = at_;
    if (const auto word = name(weekday_named)) {
      stamp_.weekday = weekday_named(lower_case(slice(text_, *word)));
      stamp_.fields.weekday = *word;
      attempt([&] { return gap() && (date() || day()); });
    } else if (!date() && !clock() && !month_and_year() && !lone_year()) {
      return std::nullopt;
    }
    if (stamp_.value.month && stamp_.value.day)
      attempt([&] { return (take("T") || take(" at ") || gap()) && clock(); });
    stamp_.span = span_from(start);
    const Grain grain = stamp_.value.hour ? Grain::kMinute : date_of(stamp_.value).grain;
    stamp_.value.grain = grain;
    stamp_.impossible = !exists(stamp_.value);
    return stamp_;
  }

 private:
  char next(std::size_t ahead = 0) const { return char_at(text_, at_ + ahead); }
  Span span_from(std::size_t start) const {
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(at_)};
  }

  template <typename Step>
  bool attempt(Step step) {
    const std::size_t at = at_;
    const Stamp stamp = stamp_;
    if (step()) return true;
    at_ = at;
    stamp_ = stamp;
    return false;
  }

  bool take(std::string_view mark) {
    if (!has_at(text_, at_, mark)) return false;
    at_ += mark.size();
    return true;
  }

  bool gap() { return take("., ") || take(". ") || take(", ") || take(" "); }

  // Whether the position is at the end of a word or a number.
  bool ends() const {
    return !is_alphanumeric(next()) && !(is_among(next(), ".:/") && is_ascii_digit(next(1)));
  }

  bool number(std::size_t least, std::size_t most, std::optional<int>& value,
              Span* span = nullptr) {
    const std::size_t start = at_;
    const std::size_t end = skip_while(text_, start, is_ascii_digit);
    if (end - start < least || end - start > most) return false;
    for (value = 0; at_ < end; ++at_) value = *value * 10 + (next() - '0');
    if (span) *span = span_from(start);
    return true;
  }

  template <typename Lookup>
  std::optional<Span> name(Lookup lookup) {
    const std::size_t start = at_;
    const std::size_t end = is_ascii_upper(next()) ? skip_while(text_, at_, is_ascii_letter) : at_;
    if (end - start < 3 || !lookup(lower_case(text_.substr(start, end - start))))
      return std::nullopt;
    at_ = end;
    return span_from(start);
  }

  bool month() {
    const auto word = name(month_named);
    if (!word) return false;
    stamp_.value.month = month_named(lower_case(slice(text_, *word)));
    stamp_.fields.month = *word;
    return true;
  }

  bool day() {
    return attempt([&] {
      if (!number(1, 2, stamp_.value.day, &stamp_.fields.day)) return false;
      if (take("st") || take("nd") || take("rd") || take("th")) stamp_.fields.day.end += 2;
      return ends() && !has_at_ignoring_case(text_, at_, " am") &&
             !has_at_ignoring_case(text_, at_, " pm");
    });
  }

  bool year() { return number(4, 4, stamp_.value.year, &stamp_.fields.year) && ends(); }

  bool lone_year() {
    return attempt([&] {
      return year() && stamp_.value.year >= 1900 && stamp_.value.year < 2100 &&
             (next() != '-' || !is_ascii_digit(next(1)));
    });
  }

  bool month_and_year() {
    if (!month()) return false;
    attempt([&] { return gap() && year(); });
    return true;
  }

  // Reads "2024-03-05". The year and the day may have a digit too many or too few, so that typos
  // are found.
  bool date_in_digits() {
    if (!number(3, 5, stamp_.value.year, &stamp_.fields.year)) return false;
    const std::string_view mark = next() == '/' ? "/" : "-";
    return take(mark) && number(1, 2, stamp_.value.month, &stamp_.fields.month) && take(mark) &&
           number(1, 3, stamp_.value.day, &stamp_.fields.day) && (next() == 'T' || ends());
  }

  bool date() {
    const auto joint = [&] { return take("-") || gap(); };
    const auto perhaps_year = [&] {
      attempt([&] { return joint() && year(); });
      return true;
    };
    if (is_ascii_upper(next()))
      return attempt([&] { return month() && joint() && day() && perhaps_year(); });
    return is_ascii_digit(next()) && (attempt([&] { return date_in_digits(); }) || attempt([&] {
                                        return day() && joint() && month() && perhaps_year();
                                      }));
  }

  void half_of_day() {
    attempt([&] {
      take(" ");
      const char half = ascii_lower(next());
      if (!is_among(half, "ap") || ascii_lower(next(1)) != 'm' || stamp_.value.hour > 12)
        return false;
      at_ += 2;
      stamp_.value.hour = *stamp_.value.hour % 12 + (half == 'p' ? 12 : 0);
      stamp_.am_pm_unknown = false;
      return ends();
    });
  }

  // Reads a UTC offset. A hyphen is a minus sign only after seconds, since otherwise it starts the
  // end of a range.
  void offset() {
    if (take("Z")) stamp_.value.utc_offset = 0;
    attempt([&] {
      take(" ");
      const int sign = take("+") ? 1 : stamp_.value.second && take("-") ? -1 : 0;
      std::optional<int> hours;
      std::optional<int> minutes;
      if (sign == 0 || !number(2, 4, hours)) return false;
      const bool parted = take(":") && number(2, 2, minutes);
      stamp_.value.utc_offset = sign * (parted || *hours < 100 ? *hours * 60 + minutes.value_or(0)
                                                               : *hours / 100 * 60 + *hours % 100);
      return true;
    });
  }

  bool clock() {
    return is_ascii_digit(next()) && attempt([&] {
             const bool padded = next() == '0';
             CalendarTime& value = stamp_.value;
             if (!number(1, 2, value.hour) || !take(":") || !number(2, 2, value.minute))
               return false;
             if (attempt([&] { return take(":") && number(2, 2, value.second); }) && take("."))
               at_ = skip_while(text_, at_, is_ascii_digit);
             stamp_.am_pm_unknown = !padded && value.hour <= 12 && !value.day;
             half_of_day();
             if (value.day) offset();
             return ends();
           });
  }

  std::string_view text_;
  std::size_t at_;
  Stamp stamp_;
};

// Whether a number, or a word with the initial of a month or a weekday, starts here.
bool may_start_stamp(std::string_view text, std::size_t at) {
  const char before = char_at(text, at - 1);
  const bool continues =
      is_among(before, "#$") ||
      (is_among(before, ".:/") && is_ascii_digit(char_at(text, at - 2))) ||
      (before == '-' && is_ascii_letter(char_at(text, at - 2)) && is_ascii_digit(text[at]));
  return !continues && (is_ascii_digit(text[at]) || is_among(text[at], "ADFJMNOSTW"));
}

}  // namespace

std::vector<Stamp> scan_stamps(std::string_view text) {
  std::vector<Stamp> stamps;
  for (std::size_t at = 0; at < text.size();) {
    const auto stamp = may_start_stamp(text, at) ? StampReader(text, at).read() : std::nullopt;
    if (stamp) stamps.push_back(*stamp);
    at = stamp ? stamp->span.end : std::max(at + 1, skip_while(text, at, is_alphanumeric));
  }
  return stamps;
}

}  // namespace thence::checks
