#include "checks/rules/zone_mismatch_fixes.h"

#include <fmt/core.h>

#include <algorithm>

#include "checks/fixes/time_fixes.h"
#include "checks/records/stamp.h"
#include "facts/numerals.h"

namespace thence::checks {
namespace {

CalendarTime moved_by(const Time& time, int minutes) {
  const int total =
      ((minute_of_day(time) + minutes) % kMinutesInDay + kMinutesInDay) % kMinutesInDay;
  return {.grain = Grain::kMinute, .hour = total / 60, .minute = total % 60};
}

std::optional<Fix> shift_one(const CheckContext& context, TimeId id, int minutes) {
  const Time& time = context.time(id);
  const CalendarTime wanted = moved_by(time, minutes);
  if (time.written.clock->size() > 2) return change_time(context, id, wanted);
  // A bare hour: "9–11 am", "4ET".
  const std::string hour = std::to_string((*wanted.hour + 11) % 12 + 1) +
                           (wanted.minute == 0 ? "" : fmt::format(":{:02}", *wanted.minute));
  const Span rest{time.written.clock->end, time.expression->span.end};
  return Fix{
      .title = fmt::format("Change to \"{}{}\"", hour, slice(context.parse_of(id).text, rest)),
      .edits = {{context.sentence(time.sentence).range(*time.written.clock), hour}}};
}

// Combines several fixes into one. Nothing if any of them is missing.
std::optional<Fix> combined(const std::vector<std::optional<Fix>>& parts, std::string title) {
  if (parts.size() == 1) return parts.front();
  Fix all{.title = std::move(title)};
  for (const auto& part : parts) {
    if (!part) return std::nullopt;
    all.edits.insert(all.edits.end(), part->edits.begin(), part->edits.end());
  }
  std::ranges::sort(all.edits, {}, &Edit::range);
  return all.edits.empty() ? std::nullopt : std::optional(all);
}

}  // namespace

int minute_of_day(const Time& time) {
  return *time.calendar->hour * 60 + time.calendar->minute.value_or(0);
}

std::string describe_shifted(const CheckContext& context, const ZonedTime& time, Shift shift) {
  const auto clock = [&](TimeId id, int minutes) {
    const CalendarTime moved = moved_by(context.time(id), minutes);
    return fmt::format("{:02}:{:02}", *moved.hour, *moved.minute);
  };
  return (time.start ? clock(*time.start, shift.start) + "–" : "") + clock(time.end, shift.end);
}

std::optional<Fix> shift_clock(const CheckContext& context, const ZonedTime& time, Shift shift) {
  std::vector<std::optional<Fix>> parts;
  if (time.start && shift.start != 0) parts.push_back(shift_one(context, *time.start, shift.start));
  if (shift.end != 0) parts.push_back(shift_one(context, time.end, shift.end));
  return combined(parts, "Change the hours to " + describe_shifted(context, time, shift));
}

std::optional<Fix> change_season(const CheckContext& context, std::span<const ZonedTime> times,
                                 bool keep_moment) {
  std::vector<std::optional<Fix>> parts;
  std::string title;
  for (const ZonedTime& zoned : times) {
    const Zone& zone = *context.time(zoned.end).written.named_zone;
    const Zone& other = *zone_named(zone.counterpart);
    for (TimeId id = zoned.first(); id <= zoned.end; ++id) {
      const Time& time = context.time(id);
      if (!time.written.zone) continue;
      const std::string_view model = slice(context.parse_of(id).text, *time.written.zone);
      if (model.size() != zone.abbreviation.size()) return std::nullopt;
      parts.emplace_back(change_to(context.sentence(time.sentence).range(*time.written.zone),
                                   in_case_of(model, other.abbreviation)));
    }
    const int minutes = keep_moment ? *other.offset - *zone.offset : 0;
    if (keep_moment) {
      // No fix crosses midnight, since the day that is written beside the hour would have to change
      // too.
      const int moved = minute_of_day(context.time(zoned.end)) + minutes;
      if (moved < 0 || moved >= kMinutesInDay) return std::nullopt;
      parts.push_back(shift_clock(context, zoned, {minutes, minutes}));
    }
    title += fmt::format("{} {} {}", title.empty() ? "Change to" : " and",
                         describe_shifted(context, zoned, {minutes, minutes}), other.abbreviation);
  }
  return combined(parts, title);
}

}  // namespace thence::checks
