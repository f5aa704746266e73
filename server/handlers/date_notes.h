// What a hover adds about the document's date: that it is only assumed, or how to give one.
#pragma once

#include "ide/hover.h"

namespace thence {

void add_date_note(ide::Hover&, const Analysis&, std::uint32_t offset, Format);

}  // namespace thence
