// Whether a document says how its dates in digits are to be read: "All dates are DD/MM/YYYY."
#pragma once

#include <optional>
#include <string_view>

#include "base/splice.h"

namespace thence::checks {

// It searches only when it is asked, and after an edit only where that may have changed the answer.
class DateLegend {
 public:
  bool is_in(std::string_view source);
  // Returns whether an answer that was given no longer holds.
  bool follow(std::string_view source, Splice bytes);

 private:
  bool asked_ = false;
  std::optional<Range> found_;  // A stretch of the source that holds one.
};

}  // namespace thence::checks
