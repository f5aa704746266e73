// What an editor draws beside and over the text: the values of relative times, the colours of
// times, and the list of dated events. Each is in reading order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "document/analysis.h"

namespace thence::ide {

enum class Subject : std::uint8_t { kTime, kThen };

struct Hint {
  std::uint32_t offset = 0;  // Just after the words that it explains.
  Subject subject = Subject::kTime;
  std::string label;  // A guess ends in a question mark.
};

std::vector<Hint> hints_in(const Analysis&, Range);

struct Colouring {
  Range range;  // Within one line. None overlaps another.
  Subject subject = Subject::kTime;
  bool relative = false;  // Its value depends on another time.
  bool guessed = false;
};

std::vector<Colouring> colourings_in(const Analysis&, Range);

struct OutlineEntry {
  std::string date;
  std::string label;
  Range clause;  // It holds `word`.
  Range word;
};

std::vector<OutlineEntry> outline_of(const Analysis&);

}  // namespace thence::ide
