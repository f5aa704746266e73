// Facts of a document that cannot all be true, as data. The checks put them into words.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chronology/network.h"
#include "facts/fact.h"

namespace thence {

struct PlacedPoint {
  SentenceId sentence = 0;
  Point point;

  constexpr bool is_of_a_life() const {
    return point.kind == Point::Kind::kBirth || point.kind == Point::Kind::kDeath;
  }
  friend constexpr auto operator<=>(const PlacedPoint&, const PlacedPoint&) = default;
};

// A fact at its place in the document, with "the story" and "he" resolved. Joins, dates and what
// follows from being alive are facts too, though no sentence states them.
struct PlacedFact {
  Fact::Kind kind = Fact::Kind::kDate;
  SentenceId sentence = 0;
  TokenRange cue;
  const Fact* stated = nullptr;  // Null for what is only implied.
  // Both ends of a join are its mention.
  PlacedPoint from;
  PlacedPoint to;
  Constraint constraint;
  Basis basis = Basis::kStated;
  float probability = 1;
  std::uint32_t statement = 0;  // As in Claim.
  bool is_alternative = false;
};

struct Conflict {
  std::vector<PlacedFact> facts;  // In reading order. Without any one of them, the rest can hold.
  std::size_t main = 0;           // The fact whose kind names the conflict: an age, say.
  bool firm = true;               // It rests on no guess.
  // The date that is at odds with several facts, of which this conflict gives just one.
  std::optional<std::size_t> culprit;
  std::uint32_t count = 1;

  const PlacedFact& main_fact() const { return facts[main]; }
};

// What the other facts say of the gap that the main one states. Where they only fix it up to whole
// weeks, days or years, it is the shortest such gap in the stated direction.
std::optional<Extent> implied_gap(const Conflict&, Unit);

// When the other facts put one end of the main one.
Limits implied_limits(const Conflict&, NodeId);

// Whether the conflict would be gone if a time had other windows, and the main fact this gap.
bool is_mended_by(const Conflict&, NodeId time, std::span<const Constraint> windows, Extent gap);

}  // namespace thence
