// The dated events that happen to a person or a thing only once, such as a birth or a founding,
// found by whom they happen to from anywhere in the document.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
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

class Milestones {
 public:
  explicit Milestones(const Draft&);

  // In reading order.
  std::span<const Milestone> all() const { return all_; }

  // That of this person or thing which is nearest before the place, or else just after it.
  const Milestone* find(Milestone::Kind, const Referent&, Place) const;
  // Only one that is told before this time.
  const Milestone* find_before(Milestone::Kind, const Referent&, TimeId) const;

  // The date of the event that the words from here name: "her death", "the bridge opened".
  std::optional<TimeId> date_of_mention(Place) const;

 private:
  bool is_introduced_as(const Referent& mention, const Referent& known) const;
  const Milestone* search(Milestone::Kind, const Referent&, TimeId from, bool ahead) const;

  const Draft& draft_;
  std::vector<Milestone> all_;
  // By the first and the last word of whom they happen to.
  std::unordered_map<std::string_view, std::vector<std::uint32_t>> by_word_;
  // Where each of those words is first used as a name.
  std::unordered_map<std::string_view, Place> introductions_;
};

// "birth", "opening".
std::string_view name(Milestone::Kind);

}  // namespace thence::checks
