// Collects what a reader finds into Prose. All cleaning happens here, so that every format treats
// white space, accents, invisible characters, addresses and `thence-…` comments alike.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "markup/prose.h"

namespace thence {

class ProseBuilder {
 public:
  explicit ProseBuilder(std::string_view source) : source_(source) {}

  std::string_view source() const { return source_; }

  // Ends the current block, and says what kind the next one is.
  void start_block(BlockKind = BlockKind::kParagraph);
  bool block_is_empty() const { return block_.text.empty(); }
  // For the text that follows.
  void set_quoted(bool quoted) { quoted_ = quoted; }
  void set_nested(bool nested) { nested_ = nested; }
  // Something is left open that an edit anywhere further on could close.
  void nest_the_rest() { rest_nested_ = true; }
  // Of the heading or list item that has just been started. An item's is by default its indent.
  void set_level(std::size_t);
  void set_writable(Writable writable) { block_.writable = writable; }

  // Each block of the kind kTableCell is the next cell of its row. These end the current block.
  // The rows of a table that has a width end by themselves.
  void start_group(std::size_t width = 0);
  void start_row();
  // The cell that has just been started also fills its column in the rows below, so many in all.
  void span_rows(std::size_t count);
  // Another paragraph of the last cell.
  void continue_cell();
  // Within a cell, a paragraph or a list does not end the table.
  void set_in_cell(bool in_cell) { in_cell_ = in_cell; }
  bool in_cell() const { return in_cell_; }

  // A footnote or caption that interrupts a sentence, which goes on after it. Calls nest.
  void start_aside(BlockKind);
  void end_aside();

  // Source that is prose as it stands.
  void text(Range);
  // Source that reads as something else: an entity, an escape, a macro.
  void replace(Range, std::string_view reading);
  // Source that fills a word's place but is not prose.
  void opaque(Range);
  void space() { space_due_ = true; }
  void cancel_space() { space_due_ = false; }
  // A hard wrap, which is a space unless it follows a hyphen.
  void wrap();

  // Notes the comment if its body is a directive, and says whether it was.
  bool comment(Range whole, std::string_view body);
  // The first date that is offered holds.
  void date(Range, std::string_view text);
  void date(Range range);

  // Notes prose that is passed over.
  void unread(Range, std::string message);
  // The same, if any words in the range run on as a sentence's do.
  void unread_if_worded(Range, std::string message);
  // Takes in what another builder found, once its ranges are those of this source.
  void add(Prose);

  Prose finish() &&;

 private:
  void lay_out();
  void append(Range, std::string_view reading);
  void add_piece(Range, std::string_view reading);
  std::size_t add_non_ascii(std::size_t start, std::size_t at, std::size_t end);

  std::string_view source_;
  Prose prose_;
  Block block_;
  std::vector<Block> interrupted_;
  bool quoted_ = false;
  bool nested_ = false;
  bool rest_nested_ = false;
  bool space_due_ = false;
  bool in_cell_ = false;
  Layout::Opens opens_ = Layout::Opens::kGroup;  // What the next cell or item opens.
  std::size_t column_ = 0;
  std::size_t width_ = 0;
  std::size_t row_ = 0;
  std::vector<std::size_t> first_free_row_;  // By column, where a cell spans rows.
};

// The directive that a comment's body gives, without its range.
std::optional<Directive> parse_directive(std::string_view body);

}  // namespace thence
