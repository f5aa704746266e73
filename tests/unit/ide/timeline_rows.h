// A timeline's rows, for tests that only read them.
#pragma once

#include <vector>

#include "ide/timeline.h"

namespace thence::ide {

// In the order they happened. The timeline owns their text.
inline std::vector<EventRow> rows_in_order(const Analysis& analysis, Timeline& timeline) {
  timeline.update(analysis, {});
  std::vector<EventRow> rows;
  for (const std::uint32_t n : timeline.order()) rows.push_back(timeline.entries()[n]);
  return rows;
}

}  // namespace thence::ide
