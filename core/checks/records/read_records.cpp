// Builds a file's Records in one walk over its front matter and its blocks.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "checks/records/date_column.h"
#include "checks/records/records.h"
#include "chronology/windows.h"
#include "markup/front_matter.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

using Kind = DocumentRow::Kind;
using Link = TimeExpression::Link;

// Only this many bytes at the start of a heading, an item or a cell are scanned for stamps.
constexpr std::size_t kLongestScanned = 100;
constexpr std::size_t kLongestLog = 4000;
constexpr std::size_t kLongestLine = 200;
constexpr std::size_t kLongestLabel = 60;
// How many blocks may stand above a title.
constexpr std::uint32_t kBlocksAboveTitle = 4;
// One reading of an ambiguous date is accepted if it lies within this many days of a certain date.
constexpr int kFarthestGuess = 32;

std::uint32_t start_of(const Block& block) { return block.pieces.front().source.start; }
std::uint32_t size_of(const Block& block) { return static_cast<std::uint32_t>(block.text.size()); }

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
std::optional<Stamp> disambiguated_by_path(const Records& records, const Time& time) {
  const PlacedSentence& sentence = records.analysis->sentences[time.sentence];
  const WrittenFields& written = time.written;
  const auto named = records.path ? day_number_of(records.path->value) : std::nullopt;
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

// The span of the block's text that is on the stamp's line of the source. Nothing for a long line.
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

// Whether the line is an entry of its own, such as "Start: 9:00" or "9:00 Doors open", and not part
// of a sentence that happens to be wrapped there.
bool is_entry(std::string_view text, Span line, Span stamp) {
  const std::string_view before = trim(slice(text, Span{line.start, stamp.start}));
  const std::string_view after = trim(slice(text, Span{stamp.end, line.end}));
  if (std::ranges::any_of(before, is_alphanumeric)) {
    return before.size() <= kLongestLabel && !is_ascii_lower(before.front()) &&
           (is_among(before.back(), ":|") || before.ends_with(" -") || before.ends_with("–"));
  }
  const std::string_view above = trim(text.substr(0, line.start));
  const std::string word = lower_case(above.substr(above.find_last_of(' ') + 1));
  const bool runs_on =
      above.ends_with(',') ||
      is_any(word, "on|in|at|of|by|from|to|until|since|before|after|and|or|the|is|for");
  const char next = char_at(after, 0);
  return !runs_on && next != ',' && next != '\'' &&
         (!is_ascii_lower(next) || after.starts_with("to "));
}

class FileReader {
 public:
  FileReader(const Analysis& analysis, const WorkFile& file) : analysis_(analysis), file_(file) {
    records_.analysis = &analysis;
    records_.range = file.range;
    records_.date = file.date;
    records_.path = date_in_path(file.id);
    // A year far from the document's date is a serial number: "2094-lifetimes.md".
    const auto& path = records_.path;
    if (path && path->in_name && !path->value.month && file.date.value &&
        std::abs(file.date.value->year.value_or(0) - *path->value.year) > 2)
      records_.path.reset();
    records_.groups.emplace_back();
    records_.sections.emplace_back();
  }

  Records read(std::optional<Range> metadata_date) && {
    const std::vector<Block>& blocks = analysis_.prose.blocks;
    const auto first_block = [&](std::uint32_t at) {
      return static_cast<std::uint32_t>(std::ranges::lower_bound(blocks, at, {}, start_of) -
                                        blocks.begin());
    };
    const BlockRange own{first_block(file_.range.start), first_block(file_.range.end)};
    records_.first_block = own.start;
    end_block_ = own.end;
    next_time_ = first_time(own.start);
    records_.times = {next_time_, first_time(own.end)};
    records_.stamps.reserve(records_.times.size());
    read_fields(metadata_date);
    for (std::uint32_t number = own.start; number < own.end; ++number) read_block(number);
    end_table_row();
    for (Stamp& stamp : records_.stamps) stamp.day_number = day_number_of(stamp.value);
    disambiguate_path();
    find_titles(own.start);
    inherit_dates(records_);
    records_.timespans = find_timespans(records_);
    return std::move(records_);
  }

 private:
  // A heading or a list item that the current block is nested under.
  struct Level {
    std::uint8_t level = 0;
    std::uint32_t series = 0;
    std::uint32_t section = 0;
  };

  std::uint32_t stamp_count() const { return static_cast<std::uint32_t>(records_.stamps.size()); }
  std::uint32_t section() const { return headings_.empty() ? 0 : headings_.back().section; }

  TimeId first_time(std::uint32_t block) const {
    const auto sentence =
        std::ranges::lower_bound(analysis_.sentences, block, {}, &PlacedSentence::paragraph);
    return analysis_.passage.first_time(
        static_cast<SentenceId>(sentence - analysis_.sentences.begin()));
  }

  void add_row(DocumentRow row) {
    for (std::uint32_t at = row.stamps.start; at < row.stamps.end; ++at)
      records_.stamps[at].row = static_cast<std::uint32_t>(records_.rows.size());
    row.section = section();
    records_.rows.push_back(row);
  }

  // Adds a stamp if the value starts with a date or a time of day, and returns whether it did.
  bool read_field(Range key, Range value) {
    const std::string_view text = analysis_.text(value).substr(0, kLongestScanned);
    const std::vector<Stamp> found = scan_stamps(text);
    if (found.empty() || found[0].span.start > 0 ||
        (!found[0].value.hour && (!found[0].value.day || !found[0].value.year)))
      return false;
    Stamp stamp = found[0];
    // A date with more attached, such as "2024-03-05-launch", is an identifier.
    if (!is_among(char_at(text, stamp.span.end), {" ,\0", 3})) return false;
    for (Span* span : {&stamp.span, &stamp.fields.weekday, &stamp.fields.day, &stamp.fields.month,
                       &stamp.fields.year})
      *span = {span->start + value.start, span->end + value.start};
    stamp.range = {stamp.span.start, stamp.span.end};
    stamp.key = key;
    records_.stamps.push_back(stamp);
    return true;
  }

  void read_fields(std::optional<Range> metadata_date) {
    std::vector<MetadataField> fields = front_matter_fields(analysis_.text(file_.range));
    const Splice shift{0, 0, file_.range.start};
    for (MetadataField& field : fields) {
      shift.move(field.key);
      shift.move(field.value);
      front_matter_end_ = field.value.end;
    }
    records_.fields = fields;
    // A date in metadata other than front matter, such as LaTeX's \date. Word's is skipped, since
    // it may come from a template.
    if (metadata_date && metadata_date->start >= front_matter_end_ && file_.format != Format::kDocx)
      fields.push_back({.value = *metadata_date});
    std::ranges::stable_sort(fields, {}, &MetadataField::record);
    for (std::size_t at = 0; at < fields.size();) {
      const std::uint32_t first = stamp_count();
      const MetadataField& opening = fields[at];
      for (; at < fields.size() && fields[at].record == opening.record; ++at) {
        const MetadataField& field = fields[at];
        if (read_field(field.key, field.value) && metadata_date &&
            field.value.overlaps(*metadata_date))
          records_.metadata_date = stamp_count() - 1;
      }
      if (stamp_count() > first)
        add_row({.kind = Kind::kFields, .series = opening.list, .stamps = {first, stamp_count()}});
      last_series_ = std::max(last_series_, opening.list);
    }
    const bool is_in_blog = label_has(
        file_.id.substr(file_.id.size() - std::min<std::size_t>(file_.id.size(), kLongestLine / 2)),
        "post|posts|blog|news");
    records_.is_post =
        records_.path && records_.path->precedes_topic && (front_matter_end_ > 0 || is_in_blog);
  }

  // Whether a stamp that was found only by its shape can be trusted at this place in this kind of
  // block.
  bool accepts(const Block& block, const Stamp& stamp, bool follows_stamp) const {
    const CalendarTime& value = stamp.value;
    if (stamp.impossible) return false;
    const auto opens_row = [&] {
      if (block.kind != BlockKind::kParagraph) return stamp.span.start == 0;
      const auto line = line_of(analysis_.source, block, stamp);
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

  // Adds the stamps that the time grammar has missed in a block. The block's stamps start at
  // `first`.
  void add_scanned(std::uint32_t number, std::uint32_t first) {
    const Block& block = records_.block(number);
    const bool is_log = block.kind == BlockKind::kParagraph && is_ascii_digit(block.text[0]);
    if (!is_log &&
        !is_one_of(block.kind, {BlockKind::kHeading, BlockKind::kListItem, BlockKind::kTableCell}))
      return;
    std::vector<Stamp>& stamps = records_.stamps;
    // Most cells are one time, which the grammar has read.
    if (first < stamps.size() && stamps[first].span.size() == block.text.size()) return;
    std::string_view text =
        std::string_view(block.text).substr(0, is_log ? kLongestLog : kLongestScanned);
    if (text.size() < block.text.size()) text = text.substr(0, text.rfind(' '));
    std::uint32_t at = first;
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
      if (!accepts(block, stamp, follows)) continue;
      stamp.ends_range =
          follows && stamps[at - 1].value.hour.has_value() == stamp.value.hour.has_value();
      if (is_taken) {
        stamps[at] = stamp;
      } else {
        stamps.insert(stamps.begin() + at, stamp);
      }
      if (at + 1 < stamps.size() && stamp.span.end <= stamps[at + 1].span.start) {
        stamps[at + 1].ends_range =
            joins_range(slice(block.text, Span{stamp.span.end, stamps[at + 1].span.start})) &&
            stamps[at + 1].value.hour.has_value() == stamp.value.hour.has_value();
      }
    }
  }

  // Closes the open headings or items at this level and deeper. Returns the series that a new one
  // at this level continues, or else a new series.
  std::uint32_t series_at(std::vector<Level>& open, std::uint8_t level) {
    std::optional<std::uint32_t> series;
    for (; !open.empty() && open.back().level >= level; open.pop_back()) {
      if (open.back().level == level) series = open.back().series;
    }
    return series ? *series : ++last_series_;
  }

  std::uint32_t open_group(std::uint32_t block) {
    records_.groups.push_back({.first_block = block});
    return static_cast<std::uint32_t>(records_.groups.size() - 1);
  }

  void end_table_row() {
    if (!table_row_) return;
    Group& table = records_.groups[table_row_->group];
    const bool is_first = table_row_->blocks.start == table.first_block;
    // A header may hold a year or a weekday, such as "Week 1 (2024)" or "Monday", but no day or
    // hour.
    const auto own = records_.stamps_of(*table_row_);
    const bool is_dated = std::ranges::any_of(
        own, [](const Stamp& stamp) { return stamp.value.day || stamp.value.hour; });
    if (is_first && !is_dated) table.header = table_row_->blocks;
    if (!own.empty() || row_has_length_) add_row(*table_row_);
    table_row_.reset();
    row_has_length_ = false;
  }

  // Adds a stamp for a cell such as "4" or "9/3" under the header "Date".
  void add_bare_date(std::uint32_t number) {
    const Block& cell = records_.block(number);
    if (!is_ascii_digit(cell.text[0]) || cell.text.size() > std::string_view("12/31").size())
      return;
    const auto [column, is_new] = date_columns_.try_emplace(cell.layout.column);
    if (is_new && label_has(records_.header(*table_row_, number), "date|dates")) {
      const std::span<const Block> blocks = analysis_.prose.blocks;
      column->second = DateColumn(blocks.subspan(number, end_block_ - number));
    }
    if (auto stamp = column->second.read(cell)) {
      stamp->block = number;
      records_.stamps.push_back(*stamp);
    }
  }

  void read_cell(std::uint32_t number, StampRange stamps, bool has_length) {
    const Layout::Opens opens = records_.block(number).layout.opens;
    if (opens != Layout::Opens::kNothing) end_table_row();
    if (opens == Layout::Opens::kGroup || table_ == 0) {
      table_ = open_group(number);
      table_series_ = ++last_series_;
      date_columns_.clear();
    }
    if (!table_row_) {
      table_row_ = {.kind = Kind::kCells,
                    .group = table_,
                    .series = table_series_,
                    .blocks = {number, number},
                    .stamps = stamps};
    }
    if (stamps.empty()) add_bare_date(number);
    table_row_->blocks.end = number + 1;
    table_row_->stamps.end = stamp_count();
    row_has_length_ = row_has_length_ || has_length;
  }

  void read_heading(DocumentRow row) {
    const std::uint8_t level = records_.block(row.blocks.start).layout.level;
    row.kind = Kind::kHeading;
    row.series = series_at(headings_, level);
    Section opened{.heading = row.blocks.start, .parent = section()};
    if (!row.stamps.empty()) opened.row = static_cast<std::uint32_t>(records_.rows.size());
    headings_.push_back({level, row.series, static_cast<std::uint32_t>(records_.sections.size())});
    records_.sections.push_back(opened);
    line_series_ = ++last_series_;
    if (opened.row) add_row(row);
  }

  void read_item(DocumentRow row, bool has_length) {
    const Layout layout = records_.block(row.blocks.start).layout;
    if (layout.opens == Layout::Opens::kGroup || list_ == 0) {
      list_ = open_group(row.blocks.start);
      items_.clear();
    }
    row.kind = Kind::kItem;
    row.group = list_;
    row.series = series_at(items_, layout.level);
    items_.push_back({layout.level, row.series});
    if (!row.stamps.empty() || has_length) add_row(row);
  }

  Span sentence_of(const Stamp& stamp) const {
    if (!stamp.time) return stamp.span;
    const PlacedSentence& sentence = analysis_.sentences[analysis_.times[*stamp.time].sentence];
    return {sentence.offset, sentence.offset + sentence.size};
  }

  void read_paragraph(DocumentRow row, bool has_length) {
    const Block& block = records_.block(row.blocks.start);
    const std::uint32_t end = row.stamps.end;
    if (line_series_ == 0) line_series_ = ++last_series_;
    if (row.stamps.empty() && has_length && block.text.size() <= kLongestLabel) {
      row.kind = Kind::kLine;
      row.series = line_series_;
      add_row(row);
    }
    for (std::uint32_t at = row.stamps.start; at < end;) {
      const Stamp& stamp = records_.stamps[at];
      const auto line = line_of(analysis_.source, block, stamp);
      const bool is_line = line && is_entry(block.text, *line, stamp.span);
      row.kind = is_line ? Kind::kLine : Kind::kSentence;
      row.series = is_line ? line_series_ : 0;
      row.span = is_line ? *line : sentence_of(stamp);
      row.stamps.start = at++;
      while (at < end && row.span.contains(records_.stamps[at].span.start) &&
             (is_line || !opens_entry(block, at)))
        ++at;
      row.stamps.end = at;
      add_row(row);
    }
  }

  // Whether the stamp is on a new line that is an entry of its own. Such lines have no full stops,
  // so the splitter takes several of them for one sentence.
  bool opens_entry(const Block& block, std::uint32_t at) const {
    const Stamp& stamp = records_.stamps[at];
    const auto line = line_of(analysis_.source, block, stamp);
    return line && line->start >= records_.stamps[at - 1].span.end &&
           is_entry(block.text, *line, stamp.span);
  }

  void read_block(std::uint32_t number) {
    const Block& block = records_.block(number);
    const std::uint32_t first = stamp_count();
    bool has_length = false;
    for (; next_time_ < records_.times.end; ++next_time_) {
      const Time& time = analysis_.times[next_time_];
      if (analysis_.sentences[time.sentence].paragraph != number) break;
      has_length = has_length || time.type == TimeType::kDuration;
      const Stamp* before = stamp_count() > first ? &records_.stamps.back() : nullptr;
      const auto stamp = time.order_unsettled ? disambiguated_by_path(records_, time)
                                              : stamp_of(analysis_, next_time_, before);
      if (stamp) records_.stamps.push_back(*stamp);
    }
    add_scanned(number, first);
    const DocumentRow row{.blocks = {number, number + 1},
                          .span = {0, size_of(block)},
                          .stamps = {first, stamp_count()}};
    if (block.kind == BlockKind::kTableCell) return read_cell(number, row.stamps, has_length);
    // A footnote or an image's description inside a table row does not end the row.
    if (block.nested && row.stamps.empty() && table_row_) return;
    end_table_row();
    if (!block.nested) table_ = 0;
    if (block.kind == BlockKind::kListItem) return read_item(row, has_length);
    if (!block.nested) list_ = 0;
    // The plain-text reader takes every short line for a heading, including a schedule's "9:00
    // Doors open". Those are read as lines.
    const bool is_guessed =
        block.layout.level == 0 && !row.stamps.empty() && records_.stamps[first].span.start == 0 &&
        std::ranges::any_of(std::string_view(block.text).substr(records_.stamps.back().span.end),
                            is_ascii_letter);
    block.kind == BlockKind::kHeading && !is_guessed ? read_heading(row)
                                                     : read_paragraph(row, has_length);
  }

  // Resolves an ambiguous file name such as "03-04-2024.md" to the reading nearest the text's first
  // date.
  void disambiguate_path() {
    const auto first = std::ranges::find_if(records_.stamps, &Stamp::has_day);
    if ((records_.path && records_.path->value.day) || first == records_.stamps.end()) return;
    int least = kFarthestGuess;
    for (const CalendarTime& day : possible_days_in_name(file_.id)) {
      const int named = *day_number_of(day);
      const int apart = std::abs(first->day_number.value_or(named + least) - named);
      if (apart >= least) continue;
      least = apart;
      records_.path = {.value = day, .years = {*day.year}, .in_name = true};
    }
  }

  // Finds the title in the front matter and the one in the text. The first heading is not a title
  // if dated headings of its level follow, as in a changelog or a diary.
  void find_titles(std::uint32_t first_block) {
    const std::vector<Section>& sections = records_.sections;
    const auto heading = [&](std::size_t at) -> const Block& {
      return records_.block(*sections[at].heading);
    };
    std::uint32_t at = 1;
    if (at < sections.size() && start_of(heading(at)) < front_matter_end_)
      records_.titles.push_back(at++);
    if (at == sections.size() || *sections[at].heading > first_block + kBlocksAboveTitle) return;
    const std::uint8_t level = heading(at).layout.level;
    // If the front matter has a title, a heading below the top level only opens a section.
    if (!records_.titles.empty() && level > 1) return;
    for (std::size_t later = at + 1; later < sections.size(); ++later) {
      const bool is_rival = sections[later].row && heading(later).layout.level <= level;
      if (is_rival &&
          (level > 0 || !sections[at].row || records_.first_day(records_.rows[*sections[at].row])))
        return;
    }
    records_.titles.push_back(at);
  }

  const Analysis& analysis_;
  const WorkFile& file_;
  Records records_;
  std::uint32_t end_block_ = 0;
  TimeId next_time_ = 0;
  std::uint32_t front_matter_end_ = 0;
  std::uint32_t last_series_ = 0;
  std::vector<Level> headings_;
  std::vector<Level> items_;
  std::uint32_t list_ = 0;  // The groups of the open list and table, or 0.
  std::uint32_t table_ = 0;
  std::uint32_t table_series_ = 0;
  std::uint32_t line_series_ = 0;
  std::map<std::uint8_t, DateColumn> date_columns_;  // For the open table. Filled on demand.
  std::optional<DocumentRow> table_row_;
  bool row_has_length_ = false;
};

}  // namespace

std::vector<Records> read_records(const Analysis& analysis) {
  std::vector<Records> all;
  for (const WorkFile& file : analysis.files) {
    const bool is_metadata = file.date.source == DateSource::kMetadata;
    all.push_back(FileReader(analysis, file).read(is_metadata ? file.date.range : std::nullopt));
  }
  if (!all.empty()) return all;
  const WorkFile whole{analysis.file_name, range_of(0, analysis.source.size()), analysis.format,
                       analysis.date};
  const std::optional<MetadataDate>& date = analysis.prose.date;
  all.push_back(FileReader(analysis, whole).read(date ? std::optional(date->range) : std::nullopt));
  return all;
}

}  // namespace thence::checks
