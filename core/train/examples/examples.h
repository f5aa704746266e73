// The jobs of thence-examples that have a file to themselves, and what all of them share.
#pragma once

#include <nlohmann/json.hpp>

#include "document/document.h"
#include "learn/ranker.h"

namespace thence {

using Json = nlohmann::json;

Json json_of(Range);
Json json_of(const Matrix&);
Json json_of(const Choice&);

// Analyses a row's `text`, by its `format` and `date`.
std::shared_ptr<const Analysis> read(const Json& row);

// What the classifier of ages sees of the number at `start`, or null where it is not asked.
Json age_example(const Json& row);

}  // namespace thence
