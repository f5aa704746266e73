// Finds out whether a document says how its numeric dates are to be read: "All dates are
// DD/MM/YYYY."
#pragma once

#include <optional>
#include <string_view>

#include "base/splice.h"

namespace thence::checks {

// The search is lazy and its answer is cached. After an edit it searches only where the answer may
// have changed.
class DateLegend {
 public:
  bool is_in(std::string_view source);
  // Updates the cache after an edit. Returns whether an answer given earlier has changed.
  bool update(std::string_view source, Splice bytes);

 private:
  bool searched_ = false;
  std::optional<Range> found_;  // A range of the source that contains a legend.
};

}  // namespace thence::checks
