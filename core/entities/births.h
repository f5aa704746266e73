// Notices a birth that is told along with a mention, because a second one may mean a namesake.
#pragma once

#include "entities/traits.h"

namespace thence {

// "Tom Reed (1816–1888)", "Tom Reed was born in 1816", "Born in 1816, Reed".
ToldBirth told_birth(const Parse&, const Mention&);

}  // namespace thence
