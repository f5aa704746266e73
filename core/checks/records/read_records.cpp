#include "checks/records/read_records.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "checks/records/block_stamps.h"
#include "checks/records/date_column.h"
#include "markup/front_matter.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

using Kind = DocumentRow::Kind;
using Scope = Records::Scope;

constexpr std::size_t kLongestLabel = 60;
// In a long file, only this many sentences are searched for the day that settles its name.
constexpr SentenceId kSentencesForName = 200;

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

// The reading of an ambiguous file name, such as "03-04-2024.md", that is nearest to the first
// date.
std::optional<CalendarTime> settle_name(const CheckedFile& file, std::span<const Stamp> stamps) {
  const auto first = std::ranges::find_if(stamps, &Stamp::has_day);
  if ((file.path && file.path->value.day) || first == stamps.end()) return std::nullopt;
  std::optional<CalendarTime> nearest;
  int least = kFarthestGuess;
  for (const CalendarTime& day : possible_days_in_name(file.id)) {
    const int named = *day_number_of(day);
    const int apart = std::abs(day_number_of(first->value).value_or(named + least) - named);
    if (apart >= least) continue;
    least = apart;
    nearest = day;
  }
  return nearest;
}

bool has_front_matter(const Analysis& analysis, const CheckedFile& file) {
  return !front_matter_fields(analysis.text(file.range)).empty();
}

// Builds Records in one walk over the blocks that it is given, which must come in reading order.
class FileReader {
 public:
  FileReader(const Analysis& analysis, const CheckedFile& file, Scope scope,
             SectionStarts entries = {})
      : analysis_(analysis), file_(file) {
    records_.analysis = &analysis;
    records_.scope = scope;
    records_.range = file.range;
    records_.first_block = file.blocks.start;
    records_.date = file.date;
    records_.groups.emplace_back();
    records_.sections.emplace_back();
    for (const SectionStart* entry : entries) {
      if (entry->digest.is_title)
        title_blocks_.push_back(analysis.sentences[entry->sentence].paragraph);
    }
  }

  std::span<const Stamp> stamps() const { return records_.stamps; }

  // Reads the front matter, and a date in other metadata if that starts before `end`.
  void read_fields(std::uint32_t end) {
    const std::optional<Range>& date = file_.metadata_date;
    read_metadata(date && date->start <= end ? date : std::nullopt);
  }

  void read_entry(const SectionStart& entry) {
    const std::uint32_t block = analysis_.sentences[entry.sentence].paragraph;
    read_blocks(sentences_of(analysis_, {block, row_end(analysis_, block)}));
  }

  // Drops the rows read so far, but keeps their sections and headers.
  void end_context(const FileHead& head, std::uint32_t first_block) {
    complete_sections(head);
    for (Section& section : records_.sections) section.row.reset();
    records_.rows.clear();
    records_.stamps.clear();
    records_.first_block = first_block;
    date_columns_.clear();
  }

  void read_sentences(SentenceRange sentences) {
    records_.times = {analysis_.passage.first_time(sentences.start),
                      analysis_.passage.first_time(sentences.end)};
    records_.stamps.reserve(stamp_count() + records_.times.size());
    records_.rows.reserve(records_.rows.size() + records_.times.size());
    read_blocks(sentences);
  }

  Records finish(const FileHead& head) && {
    for (Stamp& stamp : records_.stamps) stamp.day_number = day_number_of(stamp.value);
    complete_sections(head);
    records_.is_post =
        file_.path && file_.path->precedes_topic && (head.has_front_matter || is_in_blog());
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

  bool is_in_blog() const {
    return label_has(
        file_.id.substr(file_.id.size() - std::min<std::size_t>(file_.id.size(), kLongestLine / 2)),
        "post|posts|blog|news");
  }

  // Gives the sections read since the last call their inherited dates.
  void complete_sections(const FileHead& head) {
    const std::optional<CalendarTime>& day = head.settled_name;
    records_.path =
        day ? PathDate{.value = *day, .years = {*day->year}, .in_name = true} : file_.path;
    inherit_dates(records_, std::exchange(completed_sections_, records_.sections.size()));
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

  void read_metadata(std::optional<Range> metadata_date) {
    std::vector<MetadataField> fields = front_matter_fields(analysis_.text(file_.range));
    std::uint32_t front_matter_end = 0;
    const Splice shift{0, 0, file_.range.start};
    for (MetadataField& field : fields) {
      shift.move(field.key);
      shift.move(field.value);
      front_matter_end = field.value.end;
    }
    records_.fields = fields;
    // A date in metadata other than front matter, such as LaTeX's \date. Word's is skipped, since
    // it may come from a template.
    if (metadata_date && metadata_date->start >= front_matter_end && file_.format != Format::kDocx)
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
    if (std::ranges::count(title_blocks_, row.blocks.start) > 0)
      records_.titles.push_back(section());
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

  void read_blocks(SentenceRange sentences) {
    if (sentences.empty()) return;
    end_block_ = analysis_.sentences[sentences.end - 1].paragraph + 1;
    for (SentenceId start = sentences.start, end = start; start < sentences.end; start = end) {
      const std::uint32_t number = analysis_.sentences[start].paragraph;
      while (end < sentences.end && analysis_.sentences[end].paragraph == number) ++end;
      read_block(number, {start, end});
    }
    end_table_row();
  }

  // Of a paragraph, `sentences` may be only some.
  void read_block(std::uint32_t number, SentenceRange sentences) {
    const Block& block = records_.block(number);
    const std::uint32_t first = stamp_count();
    const bool has_length = add_stamps(analysis_, file_.path, sentences, records_.stamps);
    const DocumentRow row{.blocks = {number, number + 1},
                          .span = {0, static_cast<std::uint32_t>(block.text.size())},
                          .stamps = {first, stamp_count()}};
    if (block.kind == BlockKind::kTableCell) return read_cell(number, row.stamps, has_length);
    // A footnote or an image's description inside a table row does not end the row.
    if (block.nested && row.stamps.empty() && table_row_) return;
    end_table_row();
    if (!block.nested) table_ = 0;
    if (block.kind == BlockKind::kListItem) return read_item(row, has_length);
    if (!block.nested) list_ = 0;
    if (block.kind == BlockKind::kHeading && !is_line_of_schedule(block, records_.stamps_of(row)))
      return read_heading(row);
    read_paragraph(row, has_length);
  }

  const Analysis& analysis_;
  const CheckedFile& file_;
  Records records_;
  std::vector<std::uint32_t> title_blocks_;
  std::uint32_t end_block_ = 0;
  std::size_t completed_sections_ = 0;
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

Records read_whole_file(const Analysis& analysis, const CheckedFile& file) {
  const Outline outline(analysis, file);
  FileReader reader(analysis, file, Scope::kFile, outline.titles());
  reader.read_fields(static_cast<std::uint32_t>(analysis.source.size()));
  reader.read_sentences(file.sentences);
  const FileHead head{settle_name(file, reader.stamps()), has_front_matter(analysis, file)};
  return std::move(reader).finish(head);
}

FileHead read_head(const Analysis& analysis, const CheckedFile& file) {
  FileHead head{.has_front_matter = has_front_matter(analysis, file)};
  if (possible_days_in_name(file.id).empty()) return head;
  FileReader reader(analysis, file, Scope::kOpening);
  reader.read_fields(file.range.start);
  reader.read_sentences({file.sentences.start,
                         std::min(file.sentences.end, file.sentences.start + kSentencesForName)});
  head.settled_name = settle_name(file, reader.stamps());
  return head;
}

Records read_window(const Analysis& analysis, const CheckedFile& file, const FileHead& head,
                    SectionStarts context, SentenceRange window, bool is_opening) {
  FileReader reader(analysis, file, is_opening ? Scope::kOpening : Scope::kLaterWindow, context);
  if (is_opening) {
    reader.read_fields(analysis.sentences[window.end - 1].range().end);
  } else {
    for (const SectionStart* entry : context) {
      if (entry->sentence < window.start) reader.read_entry(*entry);
    }
    reader.end_context(head, analysis.sentences[window.start].paragraph);
  }
  reader.read_sentences(window);
  return std::move(reader).finish(head);
}

Records read_headings(const Analysis& analysis, const CheckedFile& file, const FileHead& head,
                      SectionStarts headings) {
  FileReader reader(analysis, file, Scope::kHeadings, headings);
  for (const SectionStart* heading : headings) reader.read_entry(*heading);
  return std::move(reader).finish(head);
}

}  // namespace thence::checks
