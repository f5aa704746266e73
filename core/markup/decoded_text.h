// Decoded text that remembers the source range of each character. It undoes the transfer encodings
// and charsets of mail, so that a format's reader can run on the result and its ranges can be
// mapped back to the source.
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

  // Each of these decodes a range of the source, and appends the result.
  void add_literal(std::string_view source, Range);
  // In a header, an underscore is a space.
  void add_quoted_printable(std::string_view source, Range, bool in_header = false);
  // Stops at the first line that is not base64, and returns where that starts, or the range's end.
  std::size_t add_base64(std::string_view source, Range);
  // Converts `bytes` from a charset to UTF-8, and appends them. False if ICU does not know the
  // charset.
  bool add_converted(const DecodedText& bytes, std::string_view charset);
  // Appends one character, which came from the given range.
  void add(std::string_view bytes, Range from);

  // Where a range of the text came from.
  Range source_range(Range) const;
  // Maps all the ranges in `prose`, which was read from text(), back to the source.
  void place_in_source(Prose&) const;

 private:
  void place_in_source(Block&) const;

  std::string text_;
  std::vector<Range> sources_;  // For each byte. They are in order, and do not overlap.
};

}  // namespace thence
