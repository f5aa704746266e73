// Reads a corpus of JSON lines as it arrives, holding one line at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "output/outputs.h"
#include "platform/file.h"

namespace thence {

// JSON escapes can make a line much longer than its text.
inline constexpr std::size_t kMaxLineBytes = 2 * kMaxSourceBytes;

// Hands over each line that is not blank, with its number. A line past the limit is cut just
// past it, which `parse_row` refuses.
Result<> read_lines(InputFile&, const std::function<void(std::size_t, std::string)>& take);

struct Row {
  DocumentName name{"", "null"};
  std::string text;
  std::optional<CalendarTime> date;
  Format format = Format::kText;
  std::optional<Error> error;  // Then only the name may be set.
};

Row parse_row(std::string line);

}  // namespace thence
