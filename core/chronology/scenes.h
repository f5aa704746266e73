// Ties what has no date of its own to the scene or the sentence that it stands in, so that ages can
// be compared across a story.
#pragma once

#include "chronology/ledger.h"

namespace thence {

// Puts a point that the fact speaks of at its scene's day, give or take some months. Returns
// whether the story has a clock to do that by.
bool place_in_scene(Ledger&, PlacedPoint, const Fact&);

// For an age whose own clause has no date.
void date_age(Ledger&, SentenceId, const Fact&);

}  // namespace thence
