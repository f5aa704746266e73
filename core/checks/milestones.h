// Finds a milestone by whom it happens to, from anywhere in the document.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "checks/introductions.h"
#include "checks/milestone.h"
#include "document/revision.h"

namespace thence::checks {

class Milestones {
 public:
  explicit Milestones(const Draft&);

  // Follows an edit, reading `near` afresh. Returns the names whose milestones may differ, sorted.
  std::vector<NameKey> follow(const Revision&, SentenceRange near);
  // The names that answers have depended on since the last call.
  std::vector<NameKey> take_looked_up() const { return std::exchange(looked_up_, {}); }

  std::span<const Milestone> told_in(SentenceId) const;
  // Those told about the same time as this one, which may be of someone else who is meant.
  std::span<const Milestone> around(const Milestone&) const;

  // That of this person or thing which is nearest before the place, or else just after it.
  const Milestone* find(Milestone::Kind, const Referent&, Place) const;
  // Only one that is told before this time.
  const Milestone* find_before(Milestone::Kind, const Referent&, TimeId) const;

  // The date of the event that the words from here name: "her death", "the bridge opened".
  std::optional<TimeId> date_of_mention(Place) const;

 private:
  void replace(Splice places, std::vector<Milestone>, std::vector<NameKey>& names);
  bool is_introduced_as(const Referent& mention, const Referent& known) const;
  const Milestone* search(Milestone::Kind, const Referent&, TimeId from, bool ahead) const;

  const Draft& draft_;
  std::vector<Milestone> all_;  // In reading order.
  // The first and the last word of whom each happens to, with its place in `all_`. Sorted.
  std::vector<std::pair<NameKey, std::uint32_t>> by_name_;
  mutable Introductions introductions_;
  mutable std::vector<NameKey> looked_up_;
};

}  // namespace thence::checks
