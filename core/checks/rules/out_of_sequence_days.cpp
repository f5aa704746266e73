// The part of `out-of-sequence` that finds a date which breaks the order of a list. Any three dates
// are in order if one is left out, so the list must show that it is meant to be sorted: by its
// length, by numbered rows, or by opening each row with its date.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "calendar/weekday.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/out_of_sequence.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// The year for dates that have none. It is a leap year, so that 29 February exists.
constexpr int kLeapYear = 2000;
// In days. Between neighbours that are farther apart, almost any date fits in some year.
constexpr int kWidestGap = 200;
constexpr int kTwoMonths = 62;

// The kinds of mistake that may explain a date, from the weakest evidence to the strongest.
enum class Typo : std::uint8_t { kNone, kMonth, kSkippedDay, kSwap, kYear };

struct Repair {
  Typo typo = Typo::kNone;
  CalendarTime date;
};

// The parts of a row's number or version, such as "15" or "1.4.2", if it stands near the row's
// start.
std::vector<int> number_of(const Records& records, const DocumentRow& row) {
  const std::string subject = records.subject(row);
  const std::size_t start = std::min(subject.find_first_of("0123456789"), subject.size());
  constexpr std::size_t kLongestPrefix = 12;
  std::vector<int> parts;
  for (std::size_t at = start; start <= kLongestPrefix && is_ascii_digit(char_at(subject, at));
       ++at) {
    const std::size_t end = skip_while(subject, at, is_ascii_digit);
    if (end - at > 6) return {};
    parts.push_back(std::stoi(subject.substr(at, end - at)));
    at = end;
    if (char_at(subject, at) != '.') break;
  }
  return parts;
}

// Where the first number is, if it is a version with a point. Empty otherwise, since a list of one
// version's stages may leave the version out.
Range version_in(std::string_view subject) {
  const std::size_t start = std::min(subject.find_first_of("0123456789"), subject.size());
  const std::size_t point = skip_while(subject, start, is_ascii_digit);
  if (char_at(subject, point) != '.' || !is_ascii_digit(char_at(subject, point + 1))) return {};
  return range_of(start, skip_any(subject, point, "0123456789."));
}

// A pre-release's stage and number. The stages count from 0 for alpha, so "3.1b2" and "3.1 beta 2"
// are both (1, 2).
std::optional<std::pair<int, int>> stage_of(const Records& records, const DocumentRow& row) {
  const std::string subject = lower_case(records.subject(row));
  const std::size_t start = skip_any(subject, version_in(subject).end, " -:");
  const std::size_t end = skip_while(subject, start, is_ascii_letter);
  const std::string_view word = std::string_view(subject).substr(start, end - start);
  if (word == "final") return std::pair(3, 0);
  const bool is_long = has_at(subject, start, "release candidate");
  const std::size_t count =
      skip_any(subject, is_long ? start + std::string_view("release candidate").size() : end, " .");
  if (!is_ascii_digit(char_at(subject, count)) || is_ascii_digit(char_at(subject, count + 1)))
    return std::nullopt;
  const int number = subject[count] - '0';
  if (is_any(word, "a|alpha")) return std::pair(0, number);
  if (is_any(word, "b|beta")) return std::pair(1, number);
  if (is_long || is_any(word, "rc|candidate")) return std::pair(2, number);
  return std::nullopt;
}

class DayOrder {
 public:
  DayOrder(const CheckContext& context, const Records& records, std::vector<const Stamp*> stamps,
           Findings& findings)
      : context_(context), records_(records), findings_(findings) {
    series_.stamps = std::move(stamps);
    const bool has_years = std::ranges::all_of(
        series_.stamps, [](const Stamp* stamp) { return stamp->day_number.has_value(); });
    series_.cycle = has_years ? 0 : kDaysInYear + 1;
    for (const Stamp* stamp : series_.stamps)
      series_.places.push_back(has_years ? *stamp->day_number : *place_of(stamp->value));
  }

  void run() {
    int balance = 0;
    for (std::size_t at = 0; at + 1 < series_.size(); ++at)
      balance += (series_.step_at(at) > 0) - (series_.step_at(at) < 0);
    series_.direction = balance < 0 ? -1 : 1;
    if (series_.size() < 5 && series_.cycle == 0 &&
        records_.row_of(stamp(0)).kind == DocumentRow::Kind::kHeading)
      check_versions();
    if (series_.size() < 3) return;
    if (breaks().empty()) {
      check_ends();
      return check_repeats();
    }
    const int numbering = direction_of_numbers();
    is_numbered_ = numbering != 0 && numbering * balance >= 0;
    if (is_numbered_) series_.direction = numbering;
    // A list with as many steps up as down has no clear direction, unless it is three rows with one
    // break.
    if (balance == 0 && !is_numbered_ && series_.size() != 3) return check_stages();
    check_breaks();
    check_stages();
  }

 private:
  void check_breaks() {
    opens_with_dates_ = std::ranges::all_of(series_.stamps, [&](const Stamp* stamp) {
      return records_.leads(*stamp) || records_.row_of(*stamp).kind == DocumentRow::Kind::kHeading;
    });
    const std::vector<std::size_t> all = breaks();
    is_strict_ = all.size() <= 1 + series_.size() / 16;
    is_clean_ = all.size() <= 1 + series_.size() / 40;
    if (all.size() > 1 + series_.size() / 6) return;
    for (const std::size_t at : all) check_break(at);
  }

  // For a changelog that is too short for its dates to show its direction, compares them with the
  // order of its versions.
  void check_versions() {
    for (std::size_t at = 0; at + 1 < series_.size(); ++at) {
      const std::vector<int> upper = number_of(records_, records_.row_of(stamp(at)));
      const std::vector<int> lower = number_of(records_, records_.row_of(stamp(at + 1)));
      const int days = series_.direction * series_.step_at(at);
      if (upper.size() != 3 || lower.size() != 3 || upper == lower || days == 0 ||
          (days > 0) == (upper < lower) || is_backport(at))
        continue;
      const Stamp& later = stamp(upper < lower ? at + 1 : at);
      const Stamp& earlier = stamp(upper < lower ? at : at + 1);
      Diagnostic& found = findings_.add(
          later.range, fmt::format(R"(This is the later version, but "{}" is before "{}".)",
                                   records_.text(later), records_.text(earlier)));
      found.related.push_back({earlier.range, "The earlier version."});
      make_question(found);
    }
  }

  // Reports a beta that is dated before its alpha, and the like, however short the list is.
  void check_stages() {
    for (std::size_t at = 0; at + 1 < series_.size(); ++at) {
      const int days = series_.direction * series_.step_at(at);
      if (series_.step_at(at) >= 0 && series_.size() > 3) continue;
      const DocumentRow& upper = records_.row_of(stamp(at));
      const DocumentRow& lower = records_.row_of(stamp(at + 1));
      const auto first = stage_of(records_, upper);
      const auto second = first ? stage_of(records_, lower) : std::nullopt;
      const auto version = [&](const DocumentRow& row) {
        const std::string subject = records_.subject(row);
        return std::string(slice(subject, version_in(subject)));
      };
      if (!second || version(upper) != version(lower) || first == second || days == 0 ||
          (days > 0) == (first < second))
        continue;
      // If no version is named, an earlier stage further down may belong to the next version.
      if (version(upper).empty() && (first < second) != (series_.direction > 0)) continue;
      const Stamp& later = stamp(first < second ? at + 1 : at);
      const Stamp& earlier = stamp(first < second ? at : at + 1);
      Diagnostic& found = findings_.add(
          later.range,
          fmt::format(R"(This is a later stage of its version, but "{}" is before "{}".)",
                      records_.text(later), records_.text(earlier)));
      found.related.push_back({earlier.range, "The earlier stage."});
      make_question(found);
    }
  }

  const Stamp& stamp(std::size_t at) const { return *series_.stamps[at]; }
  bool is_end(std::size_t at) const { return at == 0 || at + 1 == series_.size(); }

  std::optional<int> place_of(CalendarTime date) const {
    if (series_.cycle != 0) date.year = kLeapYear;
    return day_number_of(date);
  }

  std::vector<std::size_t> breaks() const {
    std::vector<std::size_t> found;
    for (std::size_t at = 0; at + 1 < series_.size(); ++at) {
      // A range of days, such as a conference, may be listed anywhere among its own days.
      const Stamp* end = records_.range_end(stamp(series_.direction > 0 ? at + 1 : at));
      const auto last = end && end->has_day() ? place_of(end->value) : std::nullopt;
      const bool holds =
          last && (series_.direction > 0 ? series_.step(series_.places[at], *last)
                                         : series_.step(*last, series_.places[at + 1])) >= 0;
      if (series_.step_at(at) < 0 && !holds) found.push_back(at);
    }
    return found;
  }

  // 1 or -1 if every row has a number and they all rise or all fall. Otherwise 0.
  int direction_of_numbers() const {
    int direction = 0;
    std::vector<int> last;
    for (const Stamp* each : series_.stamps) {
      std::vector<int> number = number_of(records_, records_.row_of(*each));
      if (number.empty()) return 0;
      const int step = last.empty() ? 0 : (number > last) - (number < last);
      if (step * direction < 0) return 0;
      if (step != 0) direction = step;
      last = std::move(number);
    }
    return direction;
  }

  // Whether one of two adjacent rows is a patch to an older release: 1.2.5 may come out after
  // 1.3.0.
  bool is_backport(std::size_t at) const {
    std::vector<int> older = number_of(records_, records_.row_of(stamp(at)));
    std::vector<int> newer = number_of(records_, records_.row_of(stamp(at + 1)));
    if (newer < older) std::swap(older, newer);
    return older.size() > 1 && newer.size() == older.size() && older.back() > 0 &&
           !std::equal(older.begin(), older.end() - 1, newer.begin());
  }

  // Whether the entry's weekday confirms its date.
  bool is_confirmed(std::size_t at) const {
    const Stamp& own = stamp(at);
    if (!own.weekday) return false;
    if (own.day_number) return weekday_of(own.value) == own.weekday;
    const std::size_t other = at == 0 ? 1 : at - 1;
    const int days = series_.direction * series_.step(series_.places[other], series_.places[at]);
    return stamp(other).weekday && weekday_after(*stamp(other).weekday, days) == own.weekday;
  }

  // The days between the entry's two neighbours.
  int gap_at(std::size_t at) const {
    return series_.step(series_.places[at - 1], series_.places[at + 1]);
  }

  // Whether a corrected date lies between its neighbours or, at an end of the list, near its only
  // neighbour.
  bool fits_between_neighbours(std::size_t at, const CalendarTime& date) const {
    const auto place = exists(date) ? place_of(date) : std::nullopt;
    if (!place || !series_.fits(at, *place)) return false;
    if (!is_end(at))
      return gap_at(at) <= (series_.size() > 5 && date.year != stamp(at).value.year
                                ? 2 * kDaysInYear
                                : kWidestGap);
    const int gap = std::abs(series_.step(*place, series_.places[at == 0 ? 1 : at - 1]));
    const auto steps = series_.steps_around(at);
    return steps && gap <= std::clamp(2 * steps->second, kTwoMonths / 2, kWidestGap);
  }

  Repair repair(std::size_t at) const {
    const CalendarTime own = date_of(stamp(at).value);
    const std::size_t before = at == 0 ? 1 : at - 1;
    const std::size_t after = at + 1 == series_.size() ? at - 1 : at + 1;
    const auto with = [&](auto field, std::optional<int> value) {
      CalendarTime date = own;
      date.*field = value;
      return date;
    };
    for (const std::size_t other : {before, after}) {
      for (const int years : {0, 1, -1}) {
        if (series_.cycle != 0) break;
        const CalendarTime date = with(&CalendarTime::year, *stamp(other).value.year + years);
        if (fits_between_neighbours(at, date)) return {Typo::kYear, date};
      }
    }
    CalendarTime swapped = own;
    std::swap(swapped.day, swapped.month);
    if (is_ascii_digit(records_.text(stamp(at)).back()) &&
        std::ranges::none_of(records_.text(stamp(at)), is_ascii_letter) &&
        fits_between_neighbours(at, swapped))
      return {Typo::kSwap, swapped};
    // In a regular series, such as a weekly one, try the day that is missing.
    if (const auto steps = series_.steps_around(at);
        steps && steps->first == steps->second && steps->first > 0 && series_.size() > 3) {
      const int place =
          series_.places[before] + series_.direction * (at == 0 ? -1 : 1) * steps->first;
      CalendarTime date = date_at(place);
      if (series_.cycle != 0) date.year = own.year;
      if (is_end(at) || series_.step(place, series_.places[after]) == steps->first)
        return {Typo::kSkippedDay, date};
    }
    for (const std::size_t other : {before, after}) {
      const CalendarTime date = with(&CalendarTime::month, stamp(other).value.month);
      if (fits_between_neighbours(at, date)) return {Typo::kMonth, date};
    }
    return {};
  }

  void check_break(std::size_t first) {
    std::optional<std::size_t> reported;
    Repair best;
    bool is_tied = false;
    for (const std::size_t at : {first + 1, first}) {
      if (!series_.is_ordered_without(at)) continue;
      const Repair own = is_confirmed(at) ? Repair{} : repair(at);
      // If either row could have the wrong year, prefer the one that is not at an end of the list.
      const bool is_inner = reported && own.typo == Typo::kYear && is_end(at) != is_end(*reported);
      is_tied = reported && own.typo == best.typo && !is_inner;
      if (reported && (own.typo == best.typo ? !is_inner || is_end(at) : own.typo < best.typo))
        continue;
      reported = at;
      best = own;
    }
    if (best.typo != Typo::kYear && check_run(first)) return;
    if (!reported || (best.typo != Typo::kYear && is_backport(first))) return;
    const std::size_t size = series_.size();
    const int distance = -series_.step_at(first);
    if (best.typo == Typo::kYear) {
      // An anniversary or a founding may be listed among this year's dates.
      const int years = std::abs(*best.date.year - *stamp(*reported).value.year);
      const bool is_far = years > 2 && stamp(*reported).value.year < best.date.year;
      if (is_far && is_end(*reported) && !is_numbered_) return;
      const bool is_ordered = is_numbered_ || (opens_with_dates_ && size > 3) || size > 5;
      const bool keeps_old_year = *reported == first + 1 && series_.direction > 0 &&
                                  stamp(first).value.year == stamp(*reported).value.year;
      if (!is_ordered &&
          ((size < 4 && !keeps_old_year) || years > 1 || !are_close_without(*reported)))
        return;
      const bool is_history = is_far && stamp(*reported).value.year >= 1000;
      const bool is_sure =
          is_ordered && is_strict_ && !is_history && !is_tied && !is_backport(first) &&
          (is_end(*reported) ? is_numbered_ || opens_with_dates_ : gap_at(*reported) <= kWidestGap);
      if (!is_end(*reported) && gap_at(*reported) > kWidestGap &&
          (!is_strict_ || is_backport(first) || distance < kTwoMonths))
        return;
      // In a list by version, the dates of long-supported versions may rightly be out of order.
      if (!is_sure && (stamp(first).block ? !is_strict_ && !is_numbered_ : !is_clean_ || is_tied))
        return;
      return report(*reported, best, is_sure);
    }
    const bool is_log = opens_with_dates_ && !is_end(*reported) && gap_at(*reported) <= 1;
    const bool is_ordered =
        (opens_with_dates_ && size > 3) || (is_numbered_ && size > 4) || size > 6 || is_log;
    // Rows that are merely listed in the wrong place mislead nobody, and one product may overtake
    // another.
    const bool is_misplaced = best.typo == Typo::kNone && (is_tied || is_end(*reported) ||
                                                           (distance <= 7 && !opens_with_dates_) ||
                                                           (!opens_with_dates_ && !is_numbered_));
    if (!is_ordered || !(is_numbered_ ? is_strict_ : is_clean_) || is_misplaced ||
        !stamp(first).block || (is_confirmed(*reported) && distance <= kTwoMonths) ||
        (is_tied && !opens_with_dates_ && !is_numbered_))
      return;
    report(*reported, best, false);
  }

  // Whether the other entries lie within about four months.
  bool are_close_without(std::size_t at) const {
    const std::size_t last = series_.size() - (at + 1 == series_.size() ? 2 : 1);
    return series_.step(series_.places[at == 0 ? 1 : 0], series_.places[last]) <= 2 * kTwoMonths;
  }

  void report(std::size_t at, const Repair& repair, bool is_sure) {
    Diagnostic& found = report_order(records_, series_, at, is_sure, findings_);
    if (repair.typo == Typo::kNone) return;
    const Stamp* end = records_.range_end(stamp(at));
    if (!end) return offer(found, change_stamp(context_, stamp(at), repair.date));
    CalendarTime last = date_of(end->value);
    last.year = repair.date.year;
    if (repair.typo == Typo::kYear && !change_stamp(context_, stamp(at), repair.date))
      offer(found, change_stamp(context_, *end, last));
  }

  // Reports the first of several rows that keep the old year after New Year. Returns whether it
  // did.
  bool check_run(std::size_t first) {
    const int left = series_.step_at(first) + kDaysInYear;
    const auto steps = series_.steps_around(first);
    if (series_.cycle != 0 || !is_clean_ || !stamp(first).block || series_.size() < 4 || left < 0 ||
        left > kTwoMonths || !steps)
      return false;
    const std::size_t at = series_.direction > 0 ? first + 1 : first;
    const std::size_t other = series_.direction > 0 ? first : first + 1;
    if (stamp(at).value.year != stamp(other).value.year || is_confirmed(at)) return false;
    report_order(records_, series_, at, false, findings_);
    return true;
  }

  // Reports a first or last row that is a year from the rest. Such a row is still in order, so it
  // makes no break.
  void check_ends() {
    if (series_.cycle != 0 || series_.size() < 4) return;
    for (const std::size_t at : {std::size_t{0}, series_.size() - 1}) {
      const std::size_t other = at == 0 ? 1 : at - 1;
      const int apart = series_.places[other] - series_.places[at];
      if (std::abs(apart) < kDaysInYear || series_.steps_around(at)->second > kTwoMonths ||
          is_confirmed(at))
        continue;
      CalendarTime date = date_of(stamp(at).value);
      *date.year += apart > 0 ? 1 : -1;
      // Work may begin long before its first result.
      if (!fits_between_neighbours(at, date) ||
          (apart > 0 && label_has(records_.subject(records_.row_of(stamp(at))), "begin*|start*")))
        continue;
      Diagnostic& found = findings_.add(
          stamp(at).range,
          fmt::format("This is a year from the dates beside it. Is {} meant?", *date.year));
      found.related.push_back({stamp(other).range, "The nearest."});
      offer(make_question(found), change_stamp(context_, stamp(at), date));
    }
  }

  // In a weekly series, reports a row that repeats its neighbour's day and so skips a week.
  void check_skipped_week() {
    for (std::size_t at = 1; at + 1 < series_.size(); ++at) {
      const auto steps = series_.steps_around(at);
      if (series_.size() < 5 || steps->first != steps->second || steps->first % 7 != 0 ||
          steps->first == 0 || gap_at(at) != 2 * steps->first ||
          (series_.step_at(at - 1) != 0 && series_.step_at(at) != 0))
        continue;
      CalendarTime date = date_at(series_.places[at - 1] + series_.direction * steps->first);
      if (series_.cycle != 0) date.year = stamp(at).value.year;
      Diagnostic& found = findings_.add(
          stamp(at).range, fmt::format("The row next to this one has the same date. Is {} meant?",
                                       date_in_words(date)));
      offer(make_question(found), change_stamp(context_, stamp(at), date));
    }
  }

  // Reports a heading that was copied from its neighbour and not changed.
  void check_repeats() {
    if (series_.size() < 4) return;
    if (records_.row_of(stamp(0)).kind != DocumentRow::Kind::kHeading) return check_skipped_week();
    const auto words = [&](std::size_t at) -> const std::string& {
      return records_.block(*stamp(at).block).text;
    };
    std::vector<std::size_t> repeats;
    for (std::size_t at = 0; at + 1 < series_.size(); ++at) {
      if (series_.step_at(at) == 0 && words(at) == words(at + 1)) repeats.push_back(at);
    }
    if (repeats.size() != 1) return;
    const std::size_t at = repeats[0] + (series_.direction > 0 ? 1 : 0);
    Diagnostic& found =
        findings_.add(stamp(at).range, "The heading next to this one has the same date.");
    found.related.push_back(
        {stamp(series_.direction > 0 ? at - 1 : at + 1).range, "The other heading."});
    make_question(found);
  }

  const CheckContext& context_;
  const Records& records_;
  Findings& findings_;
  Sequence series_;
  bool is_numbered_ = false;
  bool opens_with_dates_ = false;
  bool is_strict_ = false;  // Hardly any other row is out of order.
  bool is_clean_ = false;   // No other row is out of order, unless the list is very long.
};

}  // namespace

void check_order_of_days(const CheckContext& context, const Records& records, Findings& findings) {
  // One list for each series and each of its columns or fields.
  std::map<std::tuple<std::uint32_t, int, std::string_view>, std::vector<const Stamp*>> lists;
  for (const DocumentRow& row : records.rows) {
    const Stamp* day = records.is_in_sequence(row) ? records.first_day(row) : nullptr;
    if (!day || (row.kind == DocumentRow::Kind::kLine && !records.leads(*day) &&
                 records.text_after(*day).size() > 1))
      continue;
    // A date deep in a sentence is not what its list is ordered by.
    constexpr std::size_t kLongestName = 80;
    if (records.text_before(*day).size() > kLongestName) continue;
    const int column = day->block ? records.block(*day->block).layout.column : 0;
    lists[{row.series, column, records.analysis->text(day->key)}].push_back(day);
    // Releases with the same major and minor version also form a series, even across several lists.
    const std::string_view words =
        row.kind == DocumentRow::Kind::kItem ? records.text_before(*day) : "";
    const std::size_t minor = skip_while(words, 0, is_ascii_digit) + 1;
    const std::size_t patch = skip_while(words, minor, is_ascii_digit);
    if (minor > 1 && char_at(words, minor - 1) == '.' && char_at(words, patch) == '.')
      lists[{0, 0, words.substr(0, patch)}].push_back(day);
  }
  for (auto& [key, stamps] : lists) {
    if (stamps.size() > 1) DayOrder(context, records, std::move(stamps), findings).run();
  }
}

}  // namespace thence::checks
