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

// Which blocks an edit has replaced. The blocks after them have only moved.
struct ProseChange {
  Splice blocks;
  // How many bytes of text the first new block shares with the start of the first old one, and the
  // last with the end of the last. That text is in the same kind of block, and comes from the same
  // source, which lies before or after the edit.
  std::uint32_t same_head = 0;
  std::uint32_t same_tail = 0;
};

// Updates `prose` to what `read_prose(source)` would give.
ProseChange reread_prose(Prose&, std::string_view source, const SourceChange&, Format);

}  // namespace thence
