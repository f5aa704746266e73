#include "checks/fixes/stamp_fixes.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/fixes/preserve_markup.h"
#include "checks/fixes/time_fixes.h"
#include "facts/numerals.h"

namespace thence::checks {
namespace {

// For a stamp from `scan_stamps`, which has no Time for `change_time` to work on.
std::optional<Fix> change_scanned(const CheckContext& context, const Stamp& stamp,
                                  const CalendarTime& wanted, std::optional<Weekday> weekday) {
  const Analysis& analysis = context.analysis();
  const Block* block = stamp.block ? &analysis.prose.blocks[*stamp.block] : nullptr;
  const std::string_view text = block ? block->text : analysis.source;
  const Stamp::Fields& fields = stamp.fields;
  const bool in_digits = !fields.month.empty() && is_ascii_digit(text[fields.month.start]);
  // "2024-03-05" stays padded with zeros, and "9/3" is not padded.
  const int width = fields.month.size() == 2 && fields.day.size() == 2 ? 2 : 1;
  std::vector<std::pair<Span, std::string>> changes;
  const auto write_name = [&](Span field, std::string_view old, std::string_view name) {
    const bool is_cut = field.size() < old.size();
    changes.emplace_back(field, in_case_of(slice(text, field), is_cut ? name.substr(0, 3) : name));
  };
  if (stamp.weekday && weekday && weekday != stamp.weekday)
    write_name(fields.weekday, name(*stamp.weekday), name(*weekday));
  if (stamp.value.year && wanted.year && wanted.year != stamp.value.year)
    changes.emplace_back(fields.year, std::to_string(*wanted.year));
  if (stamp.value.month && wanted.month && wanted.month != stamp.value.month) {
    if (in_digits) {
      changes.emplace_back(fields.month, fmt::format("{:0{}}", *wanted.month, width));
    } else {
      write_name(fields.month, month_name(*stamp.value.month), month_name(*wanted.month));
    }
  }
  if (stamp.value.day && wanted.day && wanted.day != stamp.value.day) {
    changes.emplace_back(fields.day, in_digits
                                         ? fmt::format("{:0{}}", *wanted.day, width)
                                         : numeral_like(slice(text, fields.day), *wanted.day));
  }
  if (changes.empty()) return std::nullopt;
  std::ranges::sort(changes);
  Fix fix;
  std::string result;
  Span rest = stamp.span;
  for (const auto& [field, words] : changes) {
    result.append(slice(text, Span{rest.start, field.start})).append(words);
    rest.start = field.end;
    fix.edits.push_back(
        {block ? block->source_range(field) : Range{field.start, field.end}, words});
  }
  fix.title = fmt::format("Change to \"{}{}\"", result, slice(text, rest));
  return fix;
}

std::optional<Fix> fitted(const CheckContext& context, const Stamp& stamp, std::optional<Fix> fix) {
  return stamp.block ? around_markup(context, *stamp.block, std::move(fix)) : fix;
}

}  // namespace

std::optional<Fix> around_markup(const CheckContext& context, std::uint32_t block,
                                 std::optional<Fix> fix) {
  Diagnostic holder;
  offer(holder, std::move(fix));
  preserve_markup(context.analysis(), block, holder);
  if (holder.fixes.empty()) return std::nullopt;
  return std::move(holder.fixes.front());
}

std::optional<Fix> change_stamp(const CheckContext& context, const Stamp& stamp,
                                const CalendarTime& wanted) {
  return fitted(context, stamp,
                stamp.time ? change_time(context, *stamp.time, wanted)
                           : change_scanned(context, stamp, wanted, weekday_of(wanted)));
}

std::optional<Fix> change_stamp_weekday(const CheckContext& context, const Stamp& stamp,
                                        Weekday weekday) {
  return fitted(context, stamp,
                stamp.time ? change_weekday(context, *stamp.time, weekday)
                           : change_scanned(context, stamp, {}, weekday));
}

std::optional<Fix> change_half_of_day(const CheckContext& context, const Stamp& stamp) {
  if (!stamp.time) return std::nullopt;
  return change_stamp(context, stamp,
                      {.grain = Grain::kMinute,
                       .hour = (*stamp.value.hour + 12) % 24,
                       .minute = stamp.value.minute});
}

}  // namespace thence::checks
