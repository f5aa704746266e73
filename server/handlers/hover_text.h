// Renders a hover as text. In Markdown the document's own words are escaped, so that they cannot
// form a link, an image or a tag.
#pragma once

#include <string>

#include "ide/hover.h"

namespace thence {

std::string as_markdown(const ide::Hover&);
std::string as_plain_text(const ide::Hover&);

}  // namespace thence
