// Small documents for tests, in which «…» marks a range and ‸ the cursor.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/document.h"

namespace thence {

struct Fixture {
  explicit Fixture(std::string_view marked);

  std::string text;           // Without the marks.
  std::vector<Range> ranges;  // In the order that they open.
  std::optional<std::uint32_t> cursor;
};

// Analyses plain text that was written on `date`, if one is given.
std::shared_ptr<const Analysis> analyzed(std::string_view text, std::string_view date = {},
                                         Method = Method::kDefault);

}  // namespace thence
