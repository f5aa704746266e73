// The changes that an editor offers at the cursor. Editors ask on every move of the cursor, so
// nothing here reads more than what the cursor touches.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence::ide {

struct Action {
  enum class Kind : std::uint8_t {
    kFix,
    kSilence,  // Of a finding or a check.
    kRewrite,
    kSetDate,
    kRewriteAll,  // It has no edits yet: `counted_rewrite_all_action` gives them.
  };

  Kind kind = Kind::kFix;
  std::string title;
  std::vector<Edit> edits;
  const Diagnostic* diagnostic = nullptr;  // What it mends or silences.
  bool preferred = false;                  // It is the finding's only fix.
};

// Fixes come first.
std::vector<Action> actions_in(const Analysis&, const std::vector<Diagnostic>&, Range);

// At a time that is counted from a date that is only assumed.
std::optional<Action> write_down_date(const Analysis&, Range);

Action rewrite_all_action();
// The same with its edits, and the number of times that they replace in its title. This one reads
// the whole document.
Action counted_rewrite_all_action(const Analysis&);

}  // namespace thence::ide
