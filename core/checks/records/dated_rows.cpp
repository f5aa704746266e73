#include "checks/records/dated_rows.h"

#include <algorithm>
#include <utility>

#include "calendar/period.h"
#include "checks/records/read_records.h"
#include "markup/scan.h"

namespace thence {
namespace {

using namespace checks;

// A time with no "am" or "pm" that would be before 7 am is taken to be in the afternoon.
constexpr int kEarliest = 7 * 60;

// Strips the punctuation that is left at the ends of a row's words once its times are removed.
std::string tidied(std::string_view words) {
  for (std::size_t size = 0; size != words.size();) {
    size = words.size();
    for (const std::string_view mark : {" ", ":", "-", ",", "|", "/", "–", "—", "()", "[]"}) {
      if (words.starts_with(mark)) words.remove_prefix(mark.size());
      if (words.ends_with(mark)) words.remove_suffix(mark.size());
    }
  }
  return std::string(words);
}

Range range_of_row(const Records& records, const DocumentRow& row) {
  const Block& first = records.block(row.blocks.start);
  if (row.kind != DocumentRow::Kind::kCells) return first.source_range(row.span);
  return {first.pieces.front().source.start,
          records.block(row.blocks.end - 1).pieces.back().source.end};
}

// Combines a day with a time of day. A time with no "am" or "pm" is moved to the afternoon if it
// would otherwise be before `earliest`, a minute of the day.
CalendarTime at_clock(const Records& records, CalendarTime day, const Stamp& clock, int earliest) {
  constexpr int kHalfDay = kMinutesInDay / 2;
  day.grain = Grain::kMinute;
  day.hour = clock.value.hour;
  day.minute = clock.value.minute.value_or(0);
  if (clock.am_pm_unknown && clock.minute_of_day() < std::min(earliest, kHalfDay)) *day.hour += 12;
  if (const auto zone = records.zone_of(clock))
    day.utc_offset = zone->offset ? zone->offset : utc_offset_in(*zone->zone, day);
  return day;
}

void add_rows(const Records& records, std::vector<DatedRow>& rows) {
  auto timespan = records.timespans.begin();
  // The last day given, which also dates the rows below it that give only an hour.
  CalendarTime day;
  std::optional<std::uint32_t> section;
  for (const DocumentRow& row : records.rows) {
    if (std::exchange(section, row.section) != row.section) {
      const CalendarTime& inherited = records.sections[row.section].inherited;
      day = inherited.day ? inherited : CalendarTime{};
    }
    if (!is_one_of(row.kind,
                   {DocumentRow::Kind::kCells, DocumentRow::Kind::kItem, DocumentRow::Kind::kLine}))
      continue;
    const auto stamps = records.stamps_of(row);
    const auto date = std::ranges::find_if(stamps, [&](const Stamp& stamp) {
      return !stamp.impossible && records.completed(stamp).month;
    });
    const auto clock = std::ranges::find_if(stamps, &Stamp::has_clock);
    if (date == stamps.end() && clock == stamps.end()) continue;
    const Stamp& first = *std::min(date, clock);
    const CalendarTime own = date == stamps.end() ? day : records.completed(*date);
    if (own.day && records.leads(first)) day = own;

    DatedRow dated{range_of_row(records, row), first.range, tidied(records.subject(row)), own};
    const bool is_timed = clock != stamps.end() && (own.day || !own.month);
    if (is_timed) dated.start = at_clock(records, own, *clock, kEarliest);
    const bool is_inherited =
        date == stamps.end() ? own.day.has_value() : own != date_of(date->value);
    if (is_inherited) dated.basis = Basis::kDerived;

    while (timespan != records.timespans.end() && timespan->end < row.stamps.start) ++timespan;
    if (timespan != records.timespans.end() && row.stamps.contains(timespan->start)) {
      const Stamp& last = records.stamps[timespan->end];
      CalendarTime end = last.value.month ? records.completed(last) : own;
      if (is_timed && last.has_clock()) {
        const int start = *dated.start.hour * 60 + *dated.start.minute;
        end = at_clock(records, end, last, start);
        if (!last.value.day && end.day && *end.hour * 60 + *end.minute < start)
          end = shifted(end, 1, Grain::kDay);
      }
      dated.end = end;
    }
    rows.push_back(std::move(dated));
  }
}

// The records of the sentences around a time, under the headings that enclose them.
Records records_around(const Analysis& analysis, const Time& time) {
  // Enough for a column of bare dates to show its order of day and month.
  constexpr SentenceId kReach = 256;
  const WorkFile* own = file_at(analysis.files, time.range.start);
  const CheckedFile file = checked_file(analysis, own ? own - analysis.files.data() : 0);
  const Outline outline(analysis, file);
  const SentenceRange window =
      whole_rows(analysis, {std::max(time.sentence, file.sentences.start + kReach) - kReach,
                            std::min(time.sentence + kReach, file.sentences.end)});
  OutlineCursor cursor(outline);
  return read_window(analysis, file, read_head(analysis, file),
                     cursor.context_of(window, context_kinds_at(analysis, window.start)), window,
                     window.start == file.sentences.start);
}

}  // namespace

std::vector<DatedRow> dated_rows(const Analysis& analysis) {
  std::vector<DatedRow> rows;
  for (std::size_t file = 0; file < file_count(analysis); ++file)
    add_rows(read_whole_file(analysis, checked_file(analysis, file)), rows);
  return rows;
}

std::optional<InheritedTime> inherited_time(const Analysis& analysis, TimeId id) {
  const WrittenFields& written = analysis.times[id].written;
  if (written.year || (!written.month && !written.day && !written.clock)) return std::nullopt;
  const Records records = records_around(analysis, analysis.times[id]);
  const auto stamp = std::ranges::find(records.stamps, std::optional(id), &Stamp::time);
  if (stamp == records.stamps.end() || stamp->impossible || stamp->value.year) return std::nullopt;
  const DocumentRow& row = records.row_of(*stamp);
  const Section& section = records.sections[row.section];
  // A sentence may be about any year, so the year that the analysis gave it is kept.
  if (row.kind == DocumentRow::Kind::kSentence && analysis.times[id].calendar->year)
    return std::nullopt;
  const Stamp* day = stamp->value.month || stamp->value.day ? &*stamp : records.first_day(row);
  CalendarTime value = day ? records.completed(*day) : section.inherited;
  if (!value.year || (day && day->value.year) || !exists(value) ||
      (stamp->has_clock() && !value.day) || (stamp->weekday && !stamp->value.day))
    return std::nullopt;
  if (stamp->has_clock()) value = at_clock(records, value, *stamp, kEarliest);
  return InheritedTime{value, section.year_source};
}

}  // namespace thence
