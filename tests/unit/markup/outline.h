// Shows what a reader found as one line, to compare with what is expected.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "markup/prose.h"

namespace thence {

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// The blocks between bars, each behind a mark for its kind, with "¤" for what is opaque. Then the
// opening of each passage that is reported as unread.
inline std::string outline(std::string_view source, Format format) {
  constexpr std::string_view kMarks[] = {"", "# ", "- ", "cell ", "caption ", "note "};
  const Prose prose = read_prose(source, format);
  std::string text;
  for (const Block& block : prose.blocks) {
    text.append(text.empty() ? "" : " | ").append(block.quoted ? "> " : "");
    text.append(kMarks[static_cast<int>(block.kind)]).append(block.text);
  }
  for (const UnreadPassage& passage : prose.unread) {
    text.append(text.empty() ? "" : " | ").append("unread ").append(slice(source, passage.range));
  }
  for (std::size_t at = 0; (at = text.find(kOpaque)) != std::string::npos;) {
    text.replace(at, kOpaque.size(), "¤");
  }
  return text;
}

inline void check(Format format, Cases cases) {
  for (const auto& [source, expected] : cases)
    EXPECT_EQ(outline(source, format), expected) << source;
}

}  // namespace thence
