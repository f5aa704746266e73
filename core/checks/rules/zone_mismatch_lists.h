// Finds the clock times that may give one moment in several zones: "3 pm EST (20:00 UTC)", or the
// lines of a list.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checks/check_context.h"

namespace thence::checks {

// A clock time with its zone, or a range that ends in one: "9–11 am EST".
struct ZonedTime {
  // How it is joined to the previous time, from the strongest sign that they are one moment to the
  // weakest. Only `kRestates` says so outright. `kListed` is "and", or a new line.
  enum class Joint : std::uint8_t { kRestates, kComma, kOr, kListed, kNone };

  std::optional<TimeId> start;
  TimeId end = 0;
  Joint joint = Joint::kNone;

  TimeId first() const { return start.value_or(end); }
};

// No zone occurs twice in one list.
using ZoneList = std::vector<ZonedTime>;

// Every zoned time of the sentence is in exactly one list, perhaps alone.
std::vector<ZoneList> zone_lists(const CheckContext&, SentenceId);

}  // namespace thence::checks
