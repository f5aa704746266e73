// Rereads an edit within a long paragraph, list, table or log, in plain text or Markdown.
#pragma once

#include <optional>
#include <string_view>

#include "markup/reread.h"

namespace thence {

// As `reread_prose`. It returns nothing, and leaves the prose alone, if the edit may change how
// text outside the window is read.
std::optional<ProseChange> reread_window(Prose&, std::string_view source, const SourceChange&,
                                         Format);

}  // namespace thence
