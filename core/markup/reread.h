// Updates Prose after an edit to its source, rereading as little of the source as is safe.
#pragma once

#include <string>
#include <string_view>

#include "base/splice.h"
#include "markup/prose.h"

namespace thence {

// One or more edits, merged into one.
struct SourceChange {
  Splice bytes;
  std::string removed;  // What stood from `bytes.start` to `bytes.old_end`.

  // Merges in another edit. Call it before that edit is applied to `source`.
  void add(std::string_view source, Splice);
};

// Updates `prose` to what `read_prose(source)` would give, and returns which blocks were replaced.
// The blocks after them have only moved.
Splice reread_prose(Prose&, std::string_view source, const SourceChange&, Format);

}  // namespace thence
