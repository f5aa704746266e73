// The people of a timeline, and how old they are at each of its rows.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ide/people.h"
#include "ide/timeline.h"

namespace thence::ide {

struct TimelinePerson {
  EntityId id = 0;
  std::string name;
  // Each name that the text uses for them, the commonest first.
  std::vector<std::string> aliases;
  std::optional<Placement> born;
  std::optional<Placement> died;
  std::uint32_t listed = 0;  // How many listed rows mention them.
  bool is_main = false;      // One of the few who are in many rows.
};

// The named people and the narrators whom the entries mention, those in the most rows first.
std::vector<TimelinePerson> people_of(const Analysis&, std::span<const TimelineEntry>);

// The person's age at the entry's date. Nothing if it is not known to within some years, or if that
// date lies outside their life.
std::optional<AgeRange> age_in(const Analysis&, const TimelineEntry&, const TimelinePerson&);

}  // namespace thence::ide
