// Builds Prose from what a format's reader finds. All cleaning happens here, so that every format
// treats white space, accents, invisible characters, addresses and `thence-…` comments alike.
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
  // These apply to the blocks that follow.
  void set_quoted(bool quoted) { quoted_ = quoted; }
  void set_nested(bool nested) { nested_ = nested; }
  // Marks all later blocks as nested, because a construct is left open that an edit anywhere later
  // could close.
  void mark_rest_as_nested() { rest_nested_ = true; }
  // Sets the level of the heading or list item just started. An item's level defaults to its
  // indent.
  void set_level(std::size_t);
  void set_writable(Writable writable) { block_.writable = writable; }

  // These end the current block, and start a table or list, or a row. Each kTableCell block is the
  // next cell of its row. If `width` is given, a new row starts after that many cells.
  void start_group(std::size_t width = 0);
  void start_row();
  // Makes the cell just started span `count` rows.
  void span_rows(std::size_t count);
  // Starts another paragraph in the last cell.
  void continue_cell();
  // Within a cell, a paragraph or a list does not end the table.
  void set_in_cell(bool in_cell) { in_cell_ = in_cell; }
  bool in_cell() const { return in_cell_; }

  // Starts a footnote or caption that interrupts a sentence, which resumes after end_aside(). Calls
  // nest.
  void start_aside(BlockKind);
  void end_aside();

  // Adds a range of the source as prose.
  void text(Range);
  // Adds `reading` in place of a range of the source: an entity, an escape, a macro.
  void replace(Range, std::string_view reading);
  // Adds kOpaque for source that takes a word's place but is not prose, such as inline code.
  void opaque(Range);
  void space() { space_due_ = true; }
  void cancel_space() { space_due_ = false; }
  // A hard wrap, which is a space unless it follows a hyphen.
  void wrap();

  // Notes the comment if its body is a directive, and says whether it was.
  bool comment(Range whole, std::string_view body);
  // Records the document's date. Only the first call has any effect.
  void date(Range, std::string_view text);
  void date(Range range);

  // Records a passage that was skipped, so that the writer can be told.
  void unread(Range, std::string message);
  // The same, but only if the range contains a run of words that looks like part of a sentence.
  void unread_if_prose(Range, std::string message);
  // Appends another builder's result. Its ranges must already refer to this source.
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
  // For each column, the first row that no cell from above spans.
  std::vector<std::size_t> first_free_row_;
};

// The directive that a comment's body gives, without its range.
std::optional<Directive> parse_directive(std::string_view body);

}  // namespace thence
