// The result of a check: a message at a range, the other places that it rests on, and its fixes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/range.h"

namespace thence {

enum class Severity : std::uint8_t { kError, kWarning, kInformation, kHint, kOff };

std::string_view name(Severity);

struct Edit {
  Range range;
  std::string text;
};

struct Fix {
  std::string title;
  std::vector<Edit> edits;  // In order, none overlapping.
  bool safe = false;        // It is so certain to be what the writer meant that it needs no review.
};

struct Related {
  Range range;
  std::string message;
};

struct Diagnostic {
  std::string_view code;
  Severity severity = Severity::kWarning;
  Range range;
  std::string message;
  std::vector<Related> related;
  std::vector<Fix> fixes;
};

}  // namespace thence
