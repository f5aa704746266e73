// The twenty features by which Puşcaşu and Mitkov (2006) classify a "then".
#pragma once

#include <array>
#include <cstdint>

#include "syntax/parse.h"

namespace thence {

// clang-format off
enum class PaperFeature : std::uint8_t {
  kPosition, kPosMinus2, kPosMinus1, kPos, kPosPlus1, kLinkedTo, kPossiblyInsideNp,
  kTensePrecedingVp, kTenseFollowingVp, kDistancePrecedingVp, kDistanceFollowingVp,
  kPrecededByAnaphoricInd, kPrecededByAdverbs, kPresenceIfThen, kPresenceFirst,
  kPresenceTemporalSub, kPresenceBecause, kPrecededCc, kTypeSentence, kPredictedFunction,
};
// clang-format on

// The position of "then" relative to the nearest subject and predicate.
enum class ThenPosition : std::uint8_t {
  kBeforeBoth,
  kAfterSubject,
  kBetweenAuxiliaries,
  kBeforeMainVerb,  // After an auxiliary or "to".
  kAfterBoth,
  kNoVerb,
};

// The values are categorical: they can only be compared for equality.
using PaperFeatures = std::array<std::uint32_t, 20>;

PaperFeatures paper_features(const Parse&, TokenId then);

}  // namespace thence
