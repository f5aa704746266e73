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

// A fact with its place in the document, and with its references to other sentences resolved.
// Coreference links, calendar dates and the constraints of a lifetime are facts too, though no
// sentence states them.
struct PlacedFact {
  Fact::Kind kind = Fact::Kind::kDate;
  SentenceId sentence = 0;
  TokenRange cue;
  const Fact* stated = nullptr;  // Null if the fact is only implied.
  // For a coreference link (kJoin), both are the mention.
  PlacedPoint from;
  PlacedPoint to;
  Constraint constraint;
  Basis basis = Basis::kStated;
  float probability = 1;
  std::uint32_t statement = 0;  // See SolverClaim::statement.
  bool is_alternative = false;
};

struct Conflict {
  std::vector<PlacedFact> facts;  // In reading order. Without any one of them, the rest can hold.
  std::size_t main = 0;           // The index of the fact that decides which check reports it.
  bool firm = true;               // None of its facts is a guess.
  // Set where one date causes `count` conflicts, of which only this one is kept. It is that date's
  // index in `facts`.
  std::optional<std::size_t> culprit;
  std::uint32_t count = 1;
  // Identifies the conflict across updates. It stays the same only while its facts, and the words,
  // times and links of their sentences, are unchanged but for renumbering.
  std::uint64_t serial = 0;

  const PlacedFact& main_fact() const { return facts[main]; }
};

// The gap between the main fact's two points that the other facts imply. If they fix it only modulo
// a week, a day or a year, this is the shortest such gap in the stated direction.
std::optional<Extent> implied_gap(const Conflict&, Unit);

// `left_out` is one of the conflict's own facts.
std::vector<Constraint> constraints_without(const Conflict&, const PlacedFact& left_out);

// The earliest and latest moment that the other facts allow for a node.
Limits limits_without(const Conflict&, const PlacedFact& left_out, NodeId);
// The same, without the main fact.
Limits implied_limits(const Conflict&, NodeId);

// Tests a repair: whether the facts could all hold if the node `time` had these windows, and the
// main fact had this gap.
bool is_resolved_by(const Conflict&, NodeId time, std::span<const Constraint> windows, Extent gap);

}  // namespace thence
