#include "checks/records/block_stamps.h"

#include <algorithm>
#include <cstdlib>

#include "chronology/windows.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

using Link = TimeExpression::Link;

constexpr std::size_t kLongestLog = 4000;

std::uint32_t size_of(const Block& block) { return static_cast<std::uint32_t>(block.text.size()); }

bool is_short_row(const Block& block) {
  return is_one_of(block.kind, {BlockKind::kHeading, BlockKind::kListItem, BlockKind::kTableCell});
}

bool is_written_out(const Meaning& meaning) {
  return meaning.form == Meaning::Form::kFields && meaning.modifier < TimeModifier::kAbout &&
         (!meaning.base || is_written_out(*meaning.base));
}

std::optional<Stamp> stamp_of(const Analysis& analysis, TimeId id, const Stamp* before) {
  const Time& time = analysis.times[id];
  const Meaning& meaning = time.meaning();
  // In "5 May around 4 pm" only the hour is approximate, so the day still counts.
  const bool is_sure = is_written_out(meaning) || (time.written.day && time.written.clock &&
                                                   meaning.modifier == TimeModifier::kAbout);
  if (!time.calendar || !is_sure || time.calendar->grain > Grain::kYear) return std::nullopt;
  const WrittenFields& written = time.written;
  const CalendarTime& known = *time.calendar;
  const Time* next =
      id + 1 < analysis.times.size() && analysis.times[id + 1].expression->link != Link::kNone
          ? &analysis.times[id + 1]
          : nullptr;
  Stamp stamp{.range = time.range, .time = id};
  stamp.ends_range = time.range_start && before && before->time == time.range_start;
  CalendarTime& value = stamp.value;
  if (written.day) value.day = known.day;
  if (written.month ||
      (written.day && (meaning.root().fields.month || (next && next->written.month))))
    value.month = known.month;
  const bool is_year_sure = !meaning.root().century_unwritten || written.day || stamp.ends_range;
  const bool shares_year =
      value.month && (has_own_year(analysis.times, id) || (stamp.ends_range && before->value.year));
  if ((written.year && is_year_sure && known.grain != Grain::kWeek) || shares_year)
    value.year = known.year;
  value.grain = date_of(value).grain;
  if (written.clock && known.hour) {
    value.grain = Grain::kMinute;
    value.hour = meaning.am_pm_unknown ? meaning.fields.hour : known.hour;
    value.minute = known.minute;
    value.second = known.second;
    value.utc_offset = known.utc_offset;
    stamp.zone = written.named_zone;
    stamp.am_pm_unknown = meaning.am_pm_unknown;
  }
  stamp.weekday = written.named_weekday;
  stamp.impossible = time.impossible;
  if (!value.year && !value.month && !value.day && !value.hour && !stamp.weekday)
    return std::nullopt;
  const PlacedSentence& sentence = analysis.sentences[time.sentence];
  stamp.block = sentence.paragraph;
  stamp.span = {sentence.offset + time.expression->span.start,
                sentence.offset + time.expression->span.end};
  return stamp;
}

// Reads an ambiguous "03/04/2024" in a heading with the order of day and month that brings it near
// the date in the file's name.
std::optional<Stamp> disambiguated_by_path(const Analysis& analysis,
                                           const std::optional<PathDate>& path, const Time& time) {
  const PlacedSentence& sentence = analysis.sentences[time.sentence];
  const WrittenFields& written = time.written;
  const auto named = path ? day_number_of(path->value) : std::nullopt;
  if (!named || sentence.block->kind != BlockKind::kHeading || !time.calendar || !written.day ||
      !written.month || !written.year || written.year->size() != 4)
    return std::nullopt;
  const auto in_block = [&](Span span) {
    return Span{sentence.offset + span.start, sentence.offset + span.end};
  };
  Stamp stamp{.range = time.range,
              .span = in_block(time.expression->span),
              .block = sentence.paragraph,
              .fields = {.day = in_block(*written.day),
                         .month = in_block(*written.month),
                         .year = in_block(*written.year)},
              .value = date_of(*time.calendar)};
  Stamp other = stamp;
  std::swap(other.value.day, other.value.month);
  std::swap(other.fields.day, other.fields.month);
  const auto distance = [&](const Stamp& each) {
    return std::abs(day_number_of(each.value).value_or(0) - *named);
  };
  if (distance(other) < distance(stamp)) stamp = other;
  return distance(stamp) < kFarthestGuess ? std::optional(stamp) : std::nullopt;
}

bool joins_range(std::string_view gap) { return is_one_of(trim(gap), {"-", "–", "—", "--", "to"}); }

// Maps an offset of the source to one of the block's text. An offset inside markup maps to the
// prose that follows.
std::uint32_t prose_offset(const Block& block, std::size_t at) {
  const Block::Piece& piece = block.piece_at(static_cast<std::uint32_t>(at));
  if (at <= piece.source.start) return piece.prose.start;
  return std::min(piece.prose.end,
                  piece.prose.start + static_cast<std::uint32_t>(at) - piece.source.start);
}

// Whether a stamp that was found only by its shape can be trusted at this place in this kind of
// block.
bool accepts(std::string_view source, const Block& block, const Stamp& stamp, bool follows_stamp) {
  const CalendarTime& value = stamp.value;
  if (stamp.impossible) return false;
  const auto opens_row = [&] {
    if (block.kind != BlockKind::kParagraph) return stamp.span.start == 0;
    const auto line = line_of(source, block, stamp);
    return line && line->start + 1 >= stamp.span.start;
  };
  if (value.year && value.day) return block.kind != BlockKind::kParagraph || opens_row();
  if (stamp.is_weekday() && block.kind == BlockKind::kTableCell)
    return (opens_row() || follows_stamp) &&
           (stamp.span.end == size_of(block) ||
            !is_ascii_letter(char_at(block.text, skip_any(block.text, stamp.span.end, ". "))));
  if (value.hour || (stamp.weekday && value.day)) return opens_row() || follows_stamp;
  if (block.kind != BlockKind::kHeading || stamp.weekday) return false;
  // A three-letter month alone may be another word: "May I come?", "Jan Smit".
  const bool is_short = stamp.fields.month.size() == 3 && !value.year && !value.day;
  return !is_short || size_of(block) == 3 || (value.month == 5 && stamp.span.start > 0);
}

// Adds the stamps that the time grammar has missed in a block's text, up to `end`. The block's
// stamps start at `first`.
void add_scanned(const Analysis& analysis, std::uint32_t number, std::uint32_t end,
                 std::vector<Stamp>& stamps, std::size_t first) {
  const Block& block = analysis.prose.blocks[number];
  const bool is_log = block.kind == BlockKind::kParagraph && is_ascii_digit(block.text[0]);
  if (!is_log && !is_short_row(block)) return;
  // Most cells are one time, which the grammar has read.
  if (first < stamps.size() && stamps[first].span.size() == block.text.size()) return;
  std::string_view text =
      std::string_view(block.text)
          .substr(0, std::min<std::size_t>(end, is_log ? kLongestLog : kLongestScanned));
  if (text.size() < block.text.size()) text = text.substr(0, text.rfind(' '));
  std::size_t at = first;
  for (Stamp& stamp : scan_stamps(text)) {
    while (at < stamps.size() && stamps[at].span.end <= stamp.span.start) ++at;
    // A scanned date may replace a bare weekday, which is all that the grammar reads of "Monday
    // 9: museum" or "Monday, 2204-03-05".
    const bool is_taken = at < stamps.size() && stamps[at].span.overlaps(stamp.span);
    const bool takes_more = at + 1 < stamps.size() && stamps[at + 1].span.overlaps(stamp.span);
    if (is_taken &&
        (!stamps[at].is_weekday() || stamps[at].value.hour || !stamp.value.day || takes_more))
      continue;
    const bool follows =
        at > first && joins_range(slice(text, Span{stamps[at - 1].span.end, stamp.span.start}));
    stamp.block = number;
    stamp.range = block.source_range(stamp.span);
    if (!accepts(analysis.source, block, stamp, follows)) continue;
    stamp.ends_range =
        follows && stamps[at - 1].value.hour.has_value() == stamp.value.hour.has_value();
    if (is_taken) {
      stamps[at] = stamp;
    } else {
      stamps.insert(stamps.begin() + static_cast<std::ptrdiff_t>(at), stamp);
    }
    if (at + 1 < stamps.size() && stamp.span.end <= stamps[at + 1].span.start) {
      stamps[at + 1].ends_range =
          joins_range(slice(block.text, Span{stamp.span.end, stamps[at + 1].span.start})) &&
          stamps[at + 1].value.hour.has_value() == stamp.value.hour.has_value();
    }
  }
}

}  // namespace

bool add_stamps(const Analysis& analysis, const std::optional<PathDate>& path,
                SentenceRange sentences, std::vector<Stamp>& stamps) {
  const std::size_t first = stamps.size();
  bool has_length = false;
  const TimeId end = analysis.passage.first_time(sentences.end);
  for (TimeId id = analysis.passage.first_time(sentences.start); id < end; ++id) {
    const Time& time = analysis.times[id];
    has_length = has_length || time.type == TimeType::kDuration;
    const Stamp* before = stamps.size() > first ? &stamps.back() : nullptr;
    const auto stamp = time.order_unsettled ? disambiguated_by_path(analysis, path, time)
                                            : stamp_of(analysis, id, before);
    if (stamp) stamps.push_back(*stamp);
  }
  if (sentences.empty() || analysis.sentences[sentences.start].offset > 0) return has_length;
  const PlacedSentence& last = analysis.sentences[sentences.end - 1];
  add_scanned(analysis, last.paragraph, last.offset + last.size, stamps, first);
  return has_length;
}

std::size_t estimate_stamps(const Analysis& analysis, SentenceId id) {
  const auto times = std::span(analysis.times)
                         .first(analysis.passage.first_time(id + 1))
                         .subspan(analysis.passage.first_time(id));
  const PlacedSentence& sentence = analysis.sentences[id];
  if (times.empty() && is_short_row(*sentence.block))
    return scan_stamps(sentence.text().substr(0, kLongestScanned)).size();
  return static_cast<std::size_t>(std::ranges::count_if(times, [](const Time& time) {
    const WrittenFields& written = time.written;
    return written.year || written.month || written.day || written.clock || written.weekday;
  }));
}

std::optional<Span> line_of(std::string_view source, const Block& block, const Stamp& stamp) {
  const std::size_t floor =
      stamp.range.start - std::min<std::size_t>(stamp.range.start, kLongestLine);
  const std::string_view near = source.substr(floor, stamp.range.end - floor + kLongestLine);
  const Range line = line_around(near, stamp.range.start - floor);
  const Span span{prose_offset(block, floor + line.start), prose_offset(block, floor + line.end)};
  const bool is_cut = (line.start == 0 && floor > 0 && span.start > 0) ||
                      (line.end == near.size() && span.end < size_of(block));
  return !is_cut && span.contains(stamp.span) ? std::optional(span) : std::nullopt;
}

bool is_line_of_schedule(const Block& block, std::span<const Stamp> stamps) {
  return block.layout.level == 0 && !stamps.empty() && stamps.front().span.start == 0 &&
         std::ranges::any_of(std::string_view(block.text).substr(stamps.back().span.end),
                             is_ascii_letter);
}

}  // namespace thence::checks
