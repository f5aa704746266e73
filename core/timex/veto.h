// Rejects phrases that match the grammar but are not times in their context: "may" may be a verb,
// "2000" a count of men and "2024.1" part of a version.
#pragma once

#include "timex/chart.h"

namespace thence::grammar {

bool is_vetoed(const Phrase&, const Parse&, const Atoms&);

}  // namespace thence::grammar
