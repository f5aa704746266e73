// Whether a sentence tells a time as past or as still to come.
#pragma once

#include <optional>
#include <string_view>

#include "checks/draft.h"

namespace thence::checks {

inline constexpr std::string_view kPlanned =
    "scheduled|planned|expected|anticipated|likely|poised|due|set|slated|going|projected|forecast|"
    "plans|plan|expects|expect|intends|intend|aims|aim|hopes|hope";
// Verbs whose object is often something past, with a date of its own.
inline constexpr std::string_view kLooksBack =
    "examine|investigate|review|discuss|describe|explain|study|analy*|assess|consider|explore|"
    "commemorate|mark|celebrate|honour|honor|repeat|match|exceed|surpass|beat|reflect|include|"
    "cover|show|find|see|compare|revisit|recount|recreate|depict|portray|evoke|chronicle|audit|"
    "compensate|refund|repay|reverse|offset";

struct Claim {
  TokenId mark = 0;  // The word that carries the tense.
  ClauseId clause = 0;
  bool future = true;
};

// Nothing where the tense may be that of something else.
std::optional<Claim> claim_about(const Draft&, TimeId);

}  // namespace thence::checks
