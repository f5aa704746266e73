// The base class of the readers for lightweight markup and LaTeX, for which no C or C++ parser
// gives source offsets. It walks the source once and copies it as prose. A subclass is called at
// the start of each line and at each of its `marks`, and may drop or replace text there. Nesting
// needs no recursion: when a construct opens, the subclass schedules what must happen at its end.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "markup/prose_builder.h"
#include "markup/scan.h"

namespace thence {

class MarkupScanner {
 public:
  MarkupScanner(ProseBuilder& prose, std::string_view marks);
  virtual ~MarkupScanner() = default;

  void read(std::size_t start);

 protected:
  // Called for each line that is not blank. A blank line ends the block.
  virtual void on_line(const SourceLine&) {}
  virtual void on_mark(std::size_t at) = 0;

  char at(std::size_t position) const { return char_at(source_, position); }
  bool has(std::size_t position, std::string_view word) const {
    return has_at(source_, position, word);
  }
  std::string_view between(std::size_t start, std::size_t end) const {
    return source_.substr(start, end - start);
  }
  bool follows_blank_line(std::size_t position) const;
  // Where the text that is not yet copied starts.
  std::size_t pending() const { return run_; }
  // Just past the bracket that closes the one at `position`, however far off it is.
  std::optional<std::size_t> past_match(std::size_t position);
  // Finds the next line that is exactly `fence`, and returns the start of the line after it, or the
  // end of the source.
  std::size_t past_fence(const SourceLine& opening, std::string_view fence) const;

  // Each of these first copies the text up to `start`, and goes on from `end`.
  void drop(std::size_t start, std::size_t end);
  void opaque(std::size_t start, std::size_t end);
  void replace(std::size_t start, std::size_t end, std::string_view reading);
  void comment(std::size_t start, std::size_t end, std::string_view body);
  void start_block(std::size_t start, std::size_t end, BlockKind = BlockKind::kParagraph);
  // Copies the text up to `start`, and starts a table row there. After a blank line it starts a new
  // table.
  void start_row(std::size_t start);
  // Ends the block, and drops the line.
  void skip(const SourceLine&);

  // These drop the markup in `whole` and keep `inner`, as part of the current sentence, as a block,
  // as a heading, as an aside or as a quotation.
  void inline_prose(Range whole, Range inner);
  void block(Range whole, Range inner, BlockKind);
  void heading(Range whole, Range inner, std::size_t level);
  void aside(Range whole, Range inner, BlockKind);
  void quotation(Range whole, Range inner);
  void drop_later(Range, std::optional<BlockKind> next_block = std::nullopt);

  // The range from an opening `mark` to its closing one, where they stand at the edges of words.
  std::optional<Range> paired(std::size_t position, std::string_view mark) const;
  // "*strong*" or "**strong**", with whichever mark is at `position`.
  void emphasis(std::size_t position);
  // Replaces the text from `position` to `closer` with kOpaque. False if there is no closer.
  bool verbatim(std::size_t position, std::size_t opener_size, std::string_view closer);
  // "--" and "---".
  void dashes(std::size_t position);

  ProseBuilder& prose_;
  const std::string_view source_;

 private:
  struct Closer {
    std::size_t end;
    std::optional<BlockKind> next_block;
    bool ends_aside = false;
    bool ends_quotation = false;
  };

  void close_first();

  std::array<bool, 256> stops_{};
  std::size_t run_ = 0;
  std::multimap<std::size_t, Closer> closers_;
  std::optional<std::unordered_map<std::size_t, std::size_t>> matches_;
};

}  // namespace thence
