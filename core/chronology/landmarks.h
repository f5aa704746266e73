// The moments that a text has named, from which "later" and "she was 45" may count.
#pragma once

#include <vector>

#include "chronology/ledger.h"

namespace thence {

// A reader has this many sentences in mind.
inline constexpr SentenceId kSentencesInMind = 8;

// A time, or an event at somebody's age or at a step from another.
struct Landmark {
  PlacedPoint point;
  TokenId token = 0;
  bool moves_story = false;  // It dates a main clause, and no aside.
  bool is_birth = false;

  Place place() const { return {point.sentence, token}; }
};

constexpr bool is_occurrence(Point point) { return point.kind <= Point::Kind::kEnd; }

// Whether the occurrence is a main clause, or is joined to one.
bool is_main(const Ledger&, PlacedPoint);

// Whether one fact, or two through an occurrence, say that two points are one moment.
bool are_tied(const SentenceFacts&, Point, Point);

// Those of one sentence, the last first.
std::vector<Landmark> landmarks_in(const Ledger&, SentenceId);

// Those before a word that are not the landing itself, the nearest first.
std::vector<Landmark> landmarks_before(const Ledger&, Place, Point landing, SentenceId reach);

}  // namespace thence
