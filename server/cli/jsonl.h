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

// Calls `take` with each line that is not blank, and its number. A line over the limit is truncated
// to one byte over it, so that `parse_row` rejects it.
Result<> read_lines(InputFile&, const std::function<void(std::size_t, std::string)>& take);

struct CorpusRow {
  DocumentName name{"", "null"};
  std::string text;
  std::optional<CalendarTime> date;
  Format format = Format::kText;
  std::optional<Error> error;  // If set, only `name` is valid.
};

CorpusRow parse_row(std::string line);

}  // namespace thence
