// What the last analysis of a work found, kept apart from that analysis so that it outlives edits.
// While the work is analysed again, a file shows these beside its own, so nothing flickers.
#pragma once

#include <memory>
#include <vector>

#include "checks/diagnostic.h"
#include "handlers/work_text.h"

namespace thence {

// What is added to a range of the work to tell it from one of a file's own. No text is as long.
inline constexpr std::uint32_t kWorkStart = 1U << 30;

struct WorkFindings {
  std::shared_ptr<const WorkText> text;
  std::vector<std::vector<Diagnostic>> by_file;

  // Those of a file whose source is now this, with their ranges in it, or else from kWorkStart on.
  // A finding is left out if any of its words has been edited.
  std::vector<Diagnostic> carried_to(const WorkText::File&, std::string_view source) const;
};

}  // namespace thence
