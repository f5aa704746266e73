// Writes a hover out. In Markdown, the document's own words stay words: they make no link, image
// or tag.
#pragma once

#include <string>

#include "ide/hover.h"

namespace thence {

std::string as_markdown(const ide::Hover&);
std::string as_plain_text(const ide::Hover&);

}  // namespace thence
