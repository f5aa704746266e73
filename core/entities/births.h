// Finds a birth that is stated along with a mention. Coreference needs it, because a second birth
// may mean a second person of that name.
#pragma once

#include "entities/traits.h"

namespace thence {

// "Tom Reed (1816–1888)", "Tom Reed was born in 1816", "Born in 1816, Reed".
StatedBirth find_stated_birth(const Parse&, const Mention&);

}  // namespace thence
