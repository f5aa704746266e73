// The part of `zone-mismatch` that compares a zone with the rest of its page: with the zone that
// "all times" are in, with the zone that the same deadline has elsewhere, and with the hour in UTC
// at which a day ends Anywhere on Earth.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/file_rules.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

constexpr std::size_t kLongestRow = 300;

bool are_apart(const Zone& a, const Zone& b) {
  return a.region != b.region && (!a.offset || a.offset != b.offset);
}

// The zone in a statement such as "All times are in UTC", if the page says that of exactly one
// zone.
std::optional<std::pair<const Zone*, Range>> zone_of_all(const Records& records) {
  constexpr std::size_t kReach = 32;
  const std::string_view text = records.analysis->text(records.range);
  std::optional<std::pair<const Zone*, Range>> found;
  for (const std::string_view words : {"ll times ", "ll deadlines "}) {
    for (std::size_t at = text.find(words); at != std::string_view::npos;
         at = text.find(words, at + 1)) {
      if (!is_among(char_at(text, at - 1), "Aa") || is_ascii_letter(char_at(text, at - 2)))
        continue;
      std::string_view rest = text.substr(at + words.size(), kReach);
      rest = rest.substr(0, rest.find_first_of(".,;\n"));
      const auto label = zone_in_label(rest);
      if (!label || !label->zone) continue;
      if (found && found->first != label->zone) return std::nullopt;
      const std::size_t start = records.range.start + at;
      found = {label->zone, range_of(start - 1, start + words.size() + trim(rest).size())};
    }
  }
  return found;
}

void check_against_all(const Records& records, Findings& findings) {
  if (std::ranges::none_of(records.stamps, [](const Stamp& stamp) { return stamp.zone; })) return;
  const auto all = zone_of_all(records);
  if (!all) return;
  const Stamp* stray = nullptr;
  for (const Stamp& stamp : records.stamps) {
    if (!stamp.zone || !are_apart(*stamp.zone, *all->first) || records.range_end(stamp)) continue;
    if (stray) return;
    stray = &stamp;
  }
  if (!stray || records.row_of(*stray).kind == DocumentRow::Kind::kSentence) return;
  // It passes if another time stands right beside it, which is the same moment in the page's own
  // zone.
  constexpr std::uint32_t kJoint = 6;
  for (const Stamp& other : records.stamps_of(records.row_of(*stray))) {
    const bool is_beside =
        other.block != stray->block || (other.span.start <= stray->span.end + kJoint &&
                                        stray->span.start <= other.span.end + kJoint);
    const bool is_own_range = stray->ends_range && &other + 1 == stray;
    if (&other != stray && other.has_clock() && is_beside && !is_own_range) return;
  }
  Diagnostic& found =
      findings.add(stray->range, fmt::format("The page gives all times in {}. Is {} meant here?",
                                             all->first->abbreviation, stray->zone->abbreviation));
  found.related.push_back({all->second, "The page's zone."});
  make_question(found);
}

// Reports the same day and hour given in two zones, in rows with similar words.
void check_repeated(const Records& records, Findings& findings) {
  struct Deadline {
    const Stamp* day = nullptr;
    const Zone* zone = nullptr;
    std::string words;
  };
  constexpr std::size_t kMostRows = 200;
  if (records.rows.size() > kMostRows) return;
  std::map<std::tuple<int, int, int>, std::vector<Deadline>> by_moment;
  std::map<const Zone*, int> uses;
  for (const DocumentRow& row : records.rows) {
    const Stamp* day = records.first_day(row);
    if (!day || !day->block || std::ranges::count_if(records.stamps_of(row), &Stamp::has_day) > 1)
      continue;
    const auto own = records.stamps_of(row);
    if (std::ranges::count_if(own, &Stamp::has_clock) > 1) continue;
    const auto clock = std::ranges::find_if(own, &Stamp::has_clock);
    std::string words = records.subject(row);
    if (words.size() > kLongestRow) continue;
    const auto label = zone_in_label(std::string(records.text(*day)) + " " + words);
    const Zone* zone = clock != own.end() ? clock->zone : label ? label->zone : nullptr;
    if (!zone) continue;
    ++uses[zone];
    by_moment[{*day->value.month, *day->value.day,
               clock == own.end() ? -1 : clock->minute_of_day()}]
        .push_back({day, zone, std::move(words)});
  }
  for (const auto& [moment, all] : by_moment) {
    for (const Deadline& own : std::views::reverse(all)) {
      if (uses[own.zone] > 1) continue;
      const DocumentRow& row = records.row_of(*own.day);
      const Stems a = stems_of(own.words);
      const auto other = std::ranges::find_if(all, [&](const Deadline& each) {
        const Stems b = stems_of(each.words);
        // The rows of one list may be separate sessions in several places.
        return are_apart(*own.zone, *each.zone) &&
               (row.series == 0 || row.series != records.row_of(*each.day).series) &&
               (!own.day->value.year || !each.day->value.year ||
                own.day->value.year == each.day->value.year) &&
               count_shared(a, b) >= 2 && 2 * count_shared(a, b) >= std::min(a.size(), b.size());
      });
      if (other == all.end()) continue;
      Diagnostic& found = findings.add(
          own.day->range, fmt::format("The same date is given in {} elsewhere. Is {} meant here?",
                                      other->zone->abbreviation, own.zone->abbreviation));
      found.related.push_back({other->day->range, "The other place."});
      make_question(found);
      break;
    }
  }
}

// Checks the UTC time that is given for the end of a day Anywhere on Earth: "22 July (AoE) / 23
// July, 12:00 UTC".
void check_ends_of_days(const CheckContext& context, const Records& records, Findings& findings) {
  constexpr std::uint32_t kJoint = 24;
  constexpr int kNoon = kMinutesInDay / 2;
  for (std::size_t at = 0; at + 1 < records.stamps.size(); ++at) {
    const Stamp& first = records.stamps[at];
    const Stamp& second = records.stamps[at + 1];
    if (!first.block || first.block != second.block || !first.has_day() || !second.has_day() ||
        first.has_clock() == second.has_clock() || second.span.start > first.span.end + kJoint)
      continue;
    const Stamp& utc = first.has_clock() ? first : second;
    const Stamp& day = first.has_clock() ? second : first;
    if (utc.value.utc_offset != 0) continue;
    const std::string_view text = records.block(*day.block).text;
    const std::size_t after = skip_any(text, day.span.end, " ,(");
    const bool is_anywhere = has_at_ignoring_case(text, after, "aoe") ||
                             has_at_ignoring_case(text, after, "anywhere on earth") ||
                             records.text(day).ends_with("AoE");
    // Openings are skipped, since a day Anywhere on Earth also starts at noon UTC.
    if (!is_anywhere ||
        (!label_has(text, "end|ends|deadline*|due") && label_has(text, "open*|start*|begin*")))
      continue;
    CalendarTime date = date_of(day.value);
    if (!date.year) date.year = records.completed(day).year.value_or(utc.value.year.value_or(2001));
    const auto number = day_number_of(date);
    if (!number) continue;
    CalendarTime next = date_at(*number + 1);
    const auto is_on = [&](const CalendarTime& each) {
      return utc.value.month == each.month && utc.value.day == each.day;
    };
    const bool is_noon = utc.minute_of_day() == kNoon || utc.minute_of_day() == kNoon - 1;
    // After a slash it is the same moment, however far off its day is.
    const bool restates = is_among('/', slice(text, Span{first.span.end, second.span.start}));
    if (is_on(date) ? !is_noon : is_on(next) ? is_noon : !restates) continue;
    if (!utc.value.year) next.year.reset();
    Diagnostic& found = findings.add(
        utc.range, fmt::format("Anywhere on Earth, {} ends at 12:00 UTC on {}.",
                               date_in_words(date_of(day.value)), date_in_words(next)));
    found.related.push_back({day.range, "The day."});
    CalendarTime wanted = utc.value;
    std::tie(wanted.year, wanted.month, wanted.day) = std::tie(next.year, next.month, next.day);
    if (!is_noon) std::tie(wanted.hour, wanted.minute) = std::pair(12, 0);
    offer(make_question(found), change_stamp(context, utc, wanted));
  }
}

}  // namespace

void compare_zones_of_page(const CheckContext& context, const Records& records,
                           Findings& findings) {
  if (records.is_whole_file()) {
    check_against_all(records, findings);
    check_repeated(records, findings);
  }
  check_ends_of_days(context, records, findings);
}

}  // namespace thence::checks
