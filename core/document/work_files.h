// The files of a work, such as the chapters of a book. A work is analysed as one source, in which
// its files stand one after another, so a range belongs to the file that holds its start.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "base/range.h"
#include "calendar/document_date.h"
#include "markup/prose.h"

namespace thence {

// The line break after each file.
inline constexpr std::uint32_t kGapBetweenFiles = 1;

struct WorkFile {
  std::string id;  // A path on the command line, and a URI in the language server.
  Range range;     // Its text in the joined source. Each file starts on a new line.
  Format format = Format::kText;
  DocumentDate date;  // The file's own date. Its range is in the joined source.
  // The day of that date, and its TIMEX3 value. Both are empty for an undated file.
  std::optional<CalendarTime> day;
  std::string day_value;

  friend bool operator==(const WorkFile&, const WorkFile&) = default;
};

// The file that holds this byte of the joined source, or ends at it. Null if there are no files.
inline const WorkFile* file_at(std::span<const WorkFile> files, std::uint32_t offset) {
  const auto next = std::ranges::partition_point(
      files, [&](const WorkFile& file) { return file.range.start <= offset; });
  return next == files.begin() ? nullptr : &*std::prev(next);
}

}  // namespace thence
