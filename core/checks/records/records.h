// The structured parts of one file, as the whole-file checks read them: its front matter, its
// headings, and the rows of its tables and lists, each with its dates and times as written
// (stamps). read_records.h gathers them, for a short file whole and for a long one by windows.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "checks/records/checked_file.h"
#include "checks/records/label_words.h"
#include "checks/records/path_date.h"
#include "checks/records/stamp.h"
#include "document/analysis.h"
#include "markup/front_matter.h"

namespace thence::checks {

class StyleCounts;

using StampRange = BasicRange<struct Stamps>;

// A heading, a table row, a list item or another unit of a file. Only those with a stamp or a
// length of time are listed.
struct DocumentRow {
  enum class Kind : std::uint8_t {
    kFields,  // One mapping of front matter.
    kHeading,
    kCells,
    kItem,
    kLine,  // A line of a paragraph that starts with a stamp, or labels one: "Start: 9:00".
    kSentence,
  };

  Kind kind = Kind::kSentence;
  std::uint32_t section = 0;  // For a heading, the section that it opens.
  std::uint32_t group = 0;
  // Identifies a run of sibling rows: those of one table, or the items or headings of one level
  // under one parent.
  std::uint32_t series = 0;
  BlockRange blocks;
  Span span;  // Within the text of its one block. Unused for cells and fields.
  StampRange stamps;
};

// A table or a list. Group 0 stands for everything outside tables and lists.
struct Group {
  std::uint32_t first_block = 0;
  BlockRange header;  // A table's first row, if that holds no stamp.
};

// The text under a heading. Section 0 is the whole file.
struct Section {
  std::optional<std::uint32_t> heading;  // The heading's block.
  std::optional<std::uint32_t> row;
  std::uint32_t parent = 0;
  // The year, and perhaps the month and the day, that incomplete dates in the section inherit.
  CalendarTime inherited;
  std::optional<Range> year_source;  // Where that year is written. None if it is in the path.
};

// A length of time that a row gives.
struct Length {
  Range range;
  std::optional<Range> amount;  // Where its number is written, if it has just one.
  double count = 0;
  Grain unit = Grain::kMinute;
  bool is_labelled = false;  // A column's header or a field's name calls it a length.
};

// A start and its end: "9:00–9:45", two cells of a row, or two fields.
struct Timespan {
  std::uint32_t start = 0;  // Indices into Records::stamps.
  std::uint32_t end = 0;
  std::optional<Length> length;
  bool is_labelled = false;  // The ends are two labelled cells or fields, and not a range.
  bool is_journey = false;   // The ends may be in different time zones.
};

struct Records {
  // How much of the file they cover. A long file is read as overlapping windows, of which the first
  // is its opening, and once more for its headings alone.
  enum class Scope : std::uint8_t { kFile, kOpening, kLaterWindow, kHeadings };

  const Analysis* analysis = nullptr;
  Scope scope = Scope::kFile;
  Range range;                    // The whole file's.
  std::uint32_t first_block = 0;  // The file's or the window's.
  BasicRange<Time> times;
  DocumentDate date;
  std::optional<PathDate> path;
  bool is_post = false;  // Its path gives the day of writing, and not the date of its topic.
  std::optional<std::uint32_t> metadata_date;  // An index into `stamps`.
  // The sections of the front matter's title and of the text's.
  std::vector<std::uint32_t> titles;

  // The front matter's. Their ranges are in the whole source.
  std::vector<MetadataField> fields;
  std::vector<Stamp> stamps;
  std::vector<DocumentRow> rows;
  std::vector<Group> groups;
  std::vector<Section> sections;
  std::vector<Timespan> timespans;           // In the order of their ends.
  const StyleCounts* file_styles = nullptr;  // For a window, if `date-style` needs them.

  // A rule that needs a date to be the only one of its kind on the page must have the whole file.
  bool is_whole_file() const { return scope == Scope::kFile; }
  bool has_opening() const { return scope <= Scope::kOpening; }
  // Whether the row's order among its siblings is checked in these records.
  bool is_in_sequence(const DocumentRow& row) const {
    return row.series != 0 && (is_whole_file() || (row.kind == DocumentRow::Kind::kHeading) ==
                                                      (scope == Scope::kHeadings));
  }

  const Block& block(std::uint32_t number) const { return analysis->prose.blocks[number]; }
  const DocumentRow& row_of(const Stamp& stamp) const { return rows[stamp.row]; }
  const Section& section_of(const Stamp& stamp) const { return sections[row_of(stamp).section]; }
  std::span<const Stamp> stamps_of(const DocumentRow& row) const {
    return std::span(stamps).subspan(row.stamps.start, row.stamps.size());
  }
  std::span<const PlacedSentence> sentences_in(BlockRange) const;
  // The row's first stamp that has a month and a day, or null.
  const Stamp* first_day(const DocumentRow&) const;
  const Stamp* range_end(const Stamp&) const;

  // The stamp's words, without markup.
  std::string_view text(const Stamp&) const;
  // The words before and after the stamp, within its row or cell.
  std::string_view text_before(const Stamp&) const;
  std::string_view text_after(const Stamp&) const;
  // In lower case. Empty at the start of its row or cell.
  std::string word_before(const Stamp&) const;
  // Whether the stamp opens its row, with no word before it.
  bool leads(const Stamp&) const;
  bool follows_preposition(const Stamp&) const;
  bool is_in_title(const Stamp&) const;
  // The tense of the stamp's clause. The perfect counts as past. Nothing if there is no verb.
  std::optional<Tense> tense_of(const Stamp&) const;
  // Whether the word before the stamp makes it a limit, and not the time of something: "since
  // 2019".
  bool is_limit(const Stamp&) const;

  // The header of a cell's column. Empty for a block that is not a cell.
  std::string_view header(const DocumentRow&, std::uint32_t block) const;
  // The name of the stamp's field or column, or else the words that introduce it.
  std::string_view label(const Stamp&) const;
  // What a row is about: its words without its stamps or, in a table, its first cell with no stamp.
  std::string subject(const DocumentRow&) const;
  // The short paragraph that introduces a row's table or list. Empty if there is none, or if it
  // lies above the window.
  std::string_view lead_in(const DocumentRow&) const;
  // Empty too if it lies above the window.
  std::string_view heading(const DocumentRow&) const;

  // The stamp's date, with its missing fields taken from the headings, the title or the path.
  CalendarTime completed(const Stamp&) const;
  // The stamp's own zone, or else the one named by its column, its list or a heading above it.
  std::optional<LabelZone> zone_of(const Stamp&) const;
};

// The block's text, if it could introduce a table or a list that follows it.
std::string_view lead_in_text(const Block&);

// Sets `inherited` and `year_source` in the sections from `first` on. The rows and titles must
// already be filled.
void inherit_dates(Records&, std::size_t first);

// Pairs up the starts and ends in `rows`, which must already be filled.
std::vector<Timespan> find_timespans(const Records&);

}  // namespace thence::checks
