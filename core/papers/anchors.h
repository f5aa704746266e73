// Reference times and anchors after Mani, Schiffman and Zhang (2003): a fixed algorithm for the
// reference time, and learned rule lists for the anchor and the move.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "discourse/event.h"
#include "then/passage.h"

namespace thence {

inline constexpr std::array kClauseFeatureNames{
    "type",  "index",    "paragraph",   "sentence",     "conjunction", "preposition",
    "time",  "modifier", "quoted",      "reporting",    "stative",     "accomplishment",
    "tense", "aspect",   "tense_shift", "aspect_shift", "time_anchor", "reference"};
using ClauseFeatures = std::array<std::string, kClauseFeatureNames.size()>;

// Sets each clause's reference time, and returns the features of each clause in order.
std::vector<ClauseFeatures> track_by_the_paper(const Passage&, std::span<Event>);

// Calls track_by_the_paper(), and then sets each clause's anchor and move by the learned rules.
void anchor_by_the_paper(const Passage&, std::span<Event>);

}  // namespace thence
