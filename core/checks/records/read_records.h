// Reads the Records of a whole file, or of a part of a long one. They point into the analysis.
#pragma once

#include <optional>

#include "checks/records/checked_file.h"
#include "checks/records/file_outline.h"
#include "checks/records/records.h"

namespace thence::checks {

Records read_whole_file(const Analysis&, const CheckedFile&);

// What every part of a file takes from its opening.
struct FileHead {
  // The date that the opening shows an ambiguous name, such as "03-04-2024.md", to mean.
  std::optional<CalendarTime> settled_name;
  bool has_front_matter = false;

  friend bool operator==(const FileHead&, const FileHead&) = default;
};

FileHead read_head(const Analysis&, const CheckedFile&);

// The `context` lends the window its sections and its header, but adds no rows. The front matter is
// read only if `is_opening`.
Records read_window(const Analysis&, const CheckedFile&, const FileHead&, SectionStarts context,
                    SentenceRange window, bool is_opening);

Records read_headings(const Analysis&, const CheckedFile&, const FileHead&, SectionStarts);

}  // namespace thence::checks
