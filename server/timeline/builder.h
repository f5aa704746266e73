// Gathers a timeline from an analysis: its events, its rows of tables and lists, its people and its
// conflicts. A builder that is used again is quicker, as far as the documents are alike.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "ide/timeline.h"
#include "ide/timeline_people.h"
#include "timeline/data.h"

namespace thence {

class TimelineBuilder {
 public:
  using RangeOf = std::function<lsp::PositionRange(Range)>;

  // If `range_of` is given, each place also gets the `range` that it returns. The result is valid
  // while the builder lives, and until its second build from now.
  TimelineData build(const Analysis&, const std::vector<Diagnostic>&, std::string_view id,
                     const RangeOf& range_of = {}) &;

 private:
  ide::Timeline timeline_;
  ide::NameCache names_;
};

}  // namespace thence
