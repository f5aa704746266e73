// What the caches of findings share: how far an edit reaches, and how a finding moves past it.
#pragma once

#include <optional>
#include <vector>

#include "checks/diagnostic.h"
#include "document/analysis.h"
#include "document/revision.h"

namespace thence::checks {

struct EditReach {
  // `blocks_changed`: the number of blocks differs from the last version's.
  EditReach(const Analysis&, const Revision&, bool blocks_changed);

  // False if only the reader's answers have changed the analysis.
  bool changes_text() const {
    return revision.bytes.start < std::max(revision.bytes.old_end, revision.bytes.new_end);
  }
  // Whether the edit lies in this range of the old source, or at either end of it.
  bool touches(Range old) const {
    return revision.bytes.start <= old.end && old.start <= revision.bytes.old_end;
  }
  // Moves a finding's ranges past the edit. Returns whether the edit touches any of them.
  bool move(Diagnostic&) const;

  Revision revision;
  // Where the edit may change whether the text counts as English, or as taken back by the next
  // sentence. Both are in the new version.
  SentenceRange nearby;
  Range nearby_source;
};

// Whether a finding is shown depends on more text than its wording does, so that is cached apart.
struct CachedFinding {
  Diagnostic diagnostic;
  std::optional<bool> is_shown;  // Empty until it is decided.
};

std::vector<CachedFinding> to_cache(std::vector<Diagnostic>);

}  // namespace thence::checks
