// One file as a set of records: its front matter, its headings, and the rows of its tables and
// lists, each with its stamps. It is gathered afresh for each version, in one walk over the blocks
// and the times that reads no text but that of headings and short rows.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "checks/records/labels.h"
#include "checks/records/path_date.h"
#include "checks/records/stamp.h"
#include "document/analysis.h"
#include "markup/front_matter.h"

namespace thence::checks {

using BlockRange = BasicRange<struct Blocks>;
using StampRange = BasicRange<struct Stamps>;

// Only those that hold a stamp or a length of time are listed.
struct Row {
  enum class Kind : std::uint8_t {
    kFields,  // One mapping of front matter.
    kHeading,
    kCells,
    kItem,
    kLine,  // A line of a paragraph that opens with a stamp, or gives one a label: "Start: 9:00".
    kSentence,
  };

  Kind kind = Kind::kSentence;
  std::uint32_t section = 0;  // A heading's is the one that it opens.
  std::uint32_t group = 0;
  // The same for the rows of a table, and for items or headings of one level under one parent.
  std::uint32_t series = 0;
  BlockRange blocks;
  Span span;  // Of its one block's text. Not for cells or fields.
  StampRange stamps;
};

// A table or a list. The first stands for all that is in neither.
struct Group {
  std::uint32_t first_block = 0;
  BlockRange header;  // A table's first row, if that holds no stamp.
};

// What stands under a heading. The first is the whole file.
struct Section {
  std::optional<std::uint32_t> heading;  // Its block.
  std::optional<std::uint32_t> row;
  std::uint32_t parent = 0;
  // The year, and perhaps the month and the day, that it gives to what stands in it.
  CalendarTime lent;
  std::optional<Range> lender;  // Where that year is written. None if it is in the path.
};

// A length of time that a row gives.
struct Length {
  Range range;
  std::optional<Range> amount;  // Its one number.
  double count = 0;
  Grain unit = Grain::kMinute;
  bool is_labelled = false;  // A header or a field calls it the length.
};

// A start and its end: "9:00–9:45", two cells of a row, or two fields.
struct Stretch {
  std::uint32_t start = 0;  // Stamps.
  std::uint32_t end = 0;
  std::optional<Length> length;
  bool is_labelled = false;  // They are no range, but have a label each.
  bool is_journey = false;   // Each may be on another place's clock.
};

struct Records {
  const Analysis* analysis = nullptr;
  Range range;
  std::uint32_t first_block = 0;
  BasicRange<Time> times;
  DocumentDate date;
  std::optional<PathDate> path;
  bool is_post = false;  // Its path gives the day of writing, and not the date of its topic.
  std::optional<std::uint32_t> metadata_date;  // A stamp.
  std::vector<std::uint32_t> titles;  // The sections of front matter's title and the text's.

  std::vector<MetadataField> fields;  // Of its front matter, with ranges of the whole source.
  std::vector<Stamp> stamps;
  std::vector<Row> rows;
  std::vector<Group> groups;
  std::vector<Section> sections;
  std::vector<Stretch> stretches;  // In the order of their ends.

  const Block& block(std::uint32_t number) const { return analysis->prose.blocks[number]; }
  const Row& row_of(const Stamp& stamp) const { return rows[stamp.row]; }
  const Section& section_of(const Stamp& stamp) const { return sections[row_of(stamp).section]; }
  std::span<const Stamp> stamps_of(const Row& row) const {
    return std::span(stamps).subspan(row.stamps.start, row.stamps.size());
  }
  std::span<const PlacedSentence> sentences_in(BlockRange) const;
  // The first of the row that has a month and a day.
  const Stamp* first_day(const Row&) const;
  const Stamp* range_end(const Stamp&) const;

  // As it reads.
  std::string_view text(const Stamp&) const;
  // The words of its row or cell before it, and after it.
  std::string_view text_before(const Stamp&) const;
  std::string_view text_after(const Stamp&) const;
  // In lower case. Empty at the start of its row or cell.
  std::string word_before(const Stamp&) const;
  // Whether no word stands before it in its row.
  bool leads(const Stamp&) const;
  bool follows_preposition(const Stamp&) const;
  // That of its clause, in which the perfect counts as past. None where it has no verb.
  std::optional<Tense> tense_of(const Stamp&) const;
  // Whether the word before it makes it a limit, and not the time of something: "since 2019".
  bool is_limit(const Stamp&) const;

  // That of a cell's column. Empty for any other block.
  std::string_view header(const Row&, std::uint32_t block) const;
  // The name of its field or its column, or the words that bring it in.
  std::string_view label(const Stamp&) const;
  // What a row is about: its words without its stamps, or those of its first cell that has none.
  std::string subject(const Row&) const;
  // The short paragraph above a row's table or list, or else nothing.
  std::string_view lead_in(const Row&) const;
  std::string_view heading(const Row&) const;

  // Its date, with what it lacks taken from the headings, the title or the path.
  CalendarTime completed(const Stamp&) const;
  // Its own, or that of its column, its list or a heading above it.
  std::optional<LabelZone> zone_of(const Stamp&) const;
};

// One for each file of a work. They point into the analysis.
std::vector<Records> read_records(const Analysis&);

// Pairs the starts and ends of rows that are already listed.
std::vector<Stretch> find_stretches(const Records&);

}  // namespace thence::checks
