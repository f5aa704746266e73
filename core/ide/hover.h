// Says what a "then", a time, a verb or a name means to a writer who knows no linguistics: the
// meaning first, then its class and anchor, then why. The result holds no markup, so whoever shows
// it can keep the document's words from being read as any.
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
