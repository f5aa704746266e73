// The dated events that happen to a person or a thing only once, such as a birth or a founding, and
// how they are worded.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "discourse/identity.h"

namespace thence::checks {

class Draft;

struct Milestone {
  enum class Kind : std::uint8_t {
    kBirth,
    kDeath,
    kFounding,
    // These may happen again, so only "its opening" or "when it opened" is taken for the same one.
    kOpening,
    kClosing,
    kCompletion,
    kLaunch,
    kMarriage,
    kRetirement,
    kResignation,
    kArrival,
    kGraduation,
    kDemolition,
  };

  Kind kind = Kind::kBirth;
  Referent who;
  TimeId time = 0;
  bool presupposed = false;  // It is mentioned as already known: "after her death in 1990".

  bool is_unique() const { return kind <= Kind::kFounding; }
};

// "birth", "opening".
std::string_view name(Milestone::Kind);

// In reading order.
std::vector<Milestone> read_milestones(const Draft&, SentenceRange);

// The one that the words from here name, without its time: "her death", "the bridge opened".
std::optional<Milestone> milestone_named(const Draft&, Place);

}  // namespace thence::checks
