// Text that is decoded from a source, with the place that each character came from. It undoes the
// transfer encodings and charsets of mail, so that a reader can be run on the result and what it
// finds be placed in the source again.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "markup/prose.h"

namespace thence {

class DecodedText {
 public:
  std::string_view text() const { return text_; }

  // Each of these appends what a range of the source stands for.
  void add_literal(std::string_view source, Range);
  // In a header, an underscore is a space.
  void add_quoted_printable(std::string_view source, Range, bool in_header = false);
  // Stops at the first line that is not base64, and returns where that starts, or the range's end.
  std::size_t add_base64(std::string_view source, Range);
  // The same for bytes in a charset, which become UTF-8. False if ICU does not know it.
  bool add_converted(const DecodedText& bytes, std::string_view charset);
  // One character.
  void add(std::string_view bytes, Range from);

  // Where a range of the text came from.
  Range source_range(Range) const;
  // Makes the ranges in prose that was read from the text those of the source.
  void place_in_source(Prose&) const;

 private:
  void place_in_source(Block&) const;

  std::string text_;
  std::vector<Range> sources_;  // For each byte. They are in order, and do not overlap.
};

}  // namespace thence
