// Finds reference points: the moments that the text has recently named, which a relative expression
// such as "later" or "she was 45" may count from.
#pragma once

#include <vector>

#include "chronology/fact_graph.h"

namespace thence {

// How many sentences back a reference point is looked for.
inline constexpr SentenceId kReferenceSentences = 8;

// A time expression, or an event that is placed by someone's age or by a step from another event.
struct ReferencePoint {
  PlacedPoint point;
  TokenId token = 0;
  bool moves_story = false;  // It dates a main clause, and not an aside.
  bool is_birth = false;

  Place place() const { return {point.sentence, token}; }
};

constexpr bool is_occurrence(Point point) { return point.kind <= Point::Kind::kEnd; }

// Whether the occurrence is a main clause, or is conjoined with one.
bool is_main(const FactGraph&, PlacedPoint);

// Whether the sentence makes two points the same moment, directly or through one occurrence.
bool are_simultaneous(const SentenceFacts&, Point, Point);

// The reference points of one sentence, last first.
std::vector<ReferencePoint> reference_points_in(const FactGraph&, SentenceId);

// The reference points before a word, nearest first, from at most `reach` sentences back. It leaves
// out `landing`, which is the point being placed, and never pairs quoted text with narration.
std::vector<ReferencePoint> reference_points_before(const FactGraph&, Place, Point landing,
                                                    SentenceId reach);

}  // namespace thence
