// The findings of a work's last analysis, stored apart from it so that they survive edits. While
// the work is analysed again, each file shows these with its own, so nothing flickers.
#pragma once

#include <memory>
#include <vector>

#include "checks/diagnostic.h"
#include "handlers/work_text.h"

namespace thence {

// Added to a range in the work, to tell it from a range in the file itself. No text is this long.
inline constexpr std::uint32_t kWorkStart = 1U << 30;

struct WorkFindings {
  std::shared_ptr<const WorkText> text;
  std::vector<std::vector<Diagnostic>> by_file;

  // A file's findings, mapped to its current `source`. Ranges in other files are offset by
  // kWorkStart. A finding is dropped if any of its words has been edited.
  std::vector<Diagnostic> mapped_to(const WorkText::File&, std::string_view source) const;
};

}  // namespace thence
