// The part of `zone-mismatch` for one moment in several columns of a table, each with its zone in
// the cell or in the header. It also covers a time that takes its zone from a heading, and has
// another zone's time in brackets after it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "calendar/english_names.h"
#include "calendar/zone_meanings.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/file_rules.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

struct ZonedClock {
  const Stamp* stamp = nullptr;
  LabelZone zone;
};

// How many minutes zone `b` may be ahead of zone `a`, likeliest first. Each label is also read as
// loose usage for its zone's other season.
std::vector<int> shifts_between(const LabelZone& a, const LabelZone& b, const CalendarTime& day) {
  // Winter, summer, and the weeks in which only America has changed its clocks.
  const std::vector<CalendarTime> any = {{.year = 2024, .month = 1, .day = 15},
                                         {.year = 2024, .month = 7, .day = 15},
                                         {.year = 2024, .month = 3, .day = 20}};
  std::vector<int> shifts;
  for (const CalendarTime& sample : day_number_of(day) ? std::vector{day} : any) {
    const auto offsets = [&](const LabelZone& label) {
      return std::array{label.zone ? usual_offset(*label.zone, sample) : label.offset,
                        label.zone ? utc_offset_in(*label.zone, sample) : label.offset};
    };
    const auto from = offsets(a);
    const auto to = offsets(b);
    for (std::size_t sense = 0; sense < from.size(); ++sense) {
      if (from[sense] && to[sense]) shifts.push_back(*to[sense] - *from[sense]);
    }
  }
  return shifts;
}

bool agree(const ZonedClock& a, const ZonedClock& b, std::span<const int> shifts) {
  const int cycle =
      a.stamp->am_pm_unknown || b.stamp->am_pm_unknown ? kMinutesInDay / 2 : kMinutesInDay;
  return shifts.empty() || std::ranges::any_of(shifts, [&](int shift) {
           return (b.stamp->minute_of_day() - a.stamp->minute_of_day() - shift) % cycle == 0;
         });
}

// The first time of day in each cell, or one with no zone and the one in brackets after it.
std::vector<ZonedClock> clocks_of(const Records& records, const DocumentRow& row) {
  std::vector<ZonedClock> clocks;
  const Stamp* last = nullptr;
  if (std::ranges::count_if(records.stamps_of(row), [](const Stamp& stamp) {
        return stamp.has_clock() && !stamp.ends_range;
      }) < 2)
    return clocks;
  for (const Stamp& stamp : records.stamps_of(row)) {
    if (!stamp.has_clock() || stamp.ends_range) continue;
    if (last && last->block == stamp.block) {
      const Stamp& before = *(&stamp - 1);
      if (before.zone || before.value.utc_offset || !before.has_clock() ||
          stamp.span.start > before.span.end + 2 || !records.text_before(stamp).ends_with('('))
        continue;
    } else if (row.kind == DocumentRow::Kind::kCells &&
               is_one_of(role_of_label(records.header(row, *stamp.block)).kind,
                         {FieldRole::Kind::kStart, FieldRole::Kind::kEnd})) {
      continue;
    }
    last = &stamp;
    const auto zone = records.zone_of(stamp);
    if (!zone) continue;
    if (std::ranges::count(clocks, *zone, &ZonedClock::zone) > 0) return {};
    clocks.push_back({&stamp, *zone});
  }
  return clocks;
}

struct Fault {
  ZonedClock wrong;
  ZonedClock right;
  int shift = 0;
  bool is_outvoted = false;
};

}  // namespace

void check_zones_in_records(const CheckContext& context, const Records& records,
                            Findings& findings) {
  compare_zones_of_page(context, records, findings);
  constexpr std::size_t kMostColumns = 12;
  struct Tally {
    std::size_t right = 0;
    std::vector<Fault> faults;
  };
  std::map<std::uint32_t, Tally> by_series;
  for (const DocumentRow& row : records.rows) {
    if (row.kind != DocumentRow::Kind::kCells && row.kind != DocumentRow::Kind::kItem) continue;
    const std::vector<ZonedClock> clocks = clocks_of(records, row);
    if (clocks.size() < 2 || clocks.size() > kMostColumns) continue;
    const Stamp* day = records.first_day(row);
    const CalendarTime date =
        day ? records.completed(*day) : records.sections[row.section].inherited;
    const auto shifts = [&](const ZonedClock& a, const ZonedClock& b) {
      return shifts_between(a.zone, b.zone, date);
    };
    const auto backers = [&](const ZonedClock& own) {
      return std::ranges::count_if(clocks, [&](const ZonedClock& other) {
        return &own == &other || agree(own, other, shifts(own, other));
      });
    };
    Tally& tally = by_series[row.series];
    if (backers(clocks[0]) == std::ssize(clocks)) {
      ++tally.right;
      continue;
    }
    const ZonedClock& right = *std::ranges::max_element(clocks, {}, backers);
    const auto wrong = std::ranges::find_if(clocks, [&](const ZonedClock& other) {
      return !agree(right, other, shifts(right, other));
    });
    if (wrong != clocks.end())
      tally.faults.push_back({*wrong, right, shifts(right, *wrong).front(), backers(right) > 1});
  }
  for (const auto& [series, tally] : by_series) {
    // If most rows differ, the columns are separate sessions in several places, or a label means
    // another zone.
    if (tally.faults.size() > std::max<std::size_t>(tally.right, 1)) continue;
    for (const Fault& fault : tally.faults) {
      const Stamp& wrong = *fault.wrong.stamp;
      const int minute =
          ((fault.right.stamp->minute_of_day() + fault.shift) % kMinutesInDay + kMinutesInDay) %
          kMinutesInDay;
      const auto name = [](const LabelZone& zone) {
        return zone.zone ? std::string(zone.zone->abbreviation) : describe_offset(*zone.offset);
      };
      Diagnostic& found = findings.add(
          wrong.range,
          fmt::format("{:02}:{:02} {} is {:02}:{:02} {}, not {:02}:{:02}.",
                      *fault.right.stamp->value.hour, fault.right.stamp->minute_of_day() % 60,
                      name(fault.right.zone), minute / 60, minute % 60, name(fault.wrong.zone),
                      *wrong.value.hour, wrong.minute_of_day() % 60));
      found.related.push_back({fault.right.stamp->range, "The other time."});
      question_unless(tally.right > 0, found);
      if (fault.is_outvoted && !wrong.am_pm_unknown && !fault.right.stamp->am_pm_unknown &&
          !records.range_end(wrong))
        offer(found,
              change_stamp(context, wrong,
                           {.grain = Grain::kMinute, .hour = minute / 60, .minute = minute % 60}));
    }
  }
}

}  // namespace thence::checks
