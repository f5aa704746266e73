// Keeps Prose in step with a source that is being edited, reading as little of it as is safe.
#pragma once

#include <string>
#include <string_view>

#include "base/splice.h"
#include "markup/prose.h"

namespace thence {

// One or more edits, as one.
struct SourceChange {
  Splice bytes;
  std::string removed;  // What stood from `bytes.start` to `bytes.old_end`.

  // Takes in one more, before it is made to `source`.
  void add(std::string_view source, Splice);
};

// Makes `prose` what `read_prose(source)` would give, and says which blocks were replaced. Those
// after them have only moved.
Splice reread_prose(Prose&, std::string_view source, const SourceChange&, Format);

}  // namespace thence
