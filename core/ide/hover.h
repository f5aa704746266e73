// Builds the hover on a "then", a time, a verb or a name, for a writer who knows no linguistics. It
// gives the meaning first, then the class and the anchor, then the reason. The result holds no
// markup, so the caller can escape the words that it quotes from the document.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "document/analysis.h"
#include "ide/lookup.h"

namespace thence::ide {

struct Run {
  enum class Style : std::uint8_t { kPlain, kStrong, kCode };

  std::string text;
  Style style = Style::kPlain;
};

using Paragraph = std::vector<Run>;

struct Hover {
  Range range;
  std::vector<Paragraph> paragraphs;
};

std::optional<Hover> hover_at(const Analysis&, std::uint32_t offset, Coverage = Coverage::kWhole);

}  // namespace thence::ide
