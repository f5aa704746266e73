// The code actions that an editor offers at the cursor. Editors ask on every move of the cursor, so
// these functions read only what the cursor touches.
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
    kSuppress,  // Switches off a finding or a check.
    kRewrite,
    kSetDate,
    kRewriteAll,  // It has no edits yet: `counted_rewrite_all_action` gives them.
  };

  Kind kind = Kind::kFix;
  std::string title;
  std::vector<Edit> edits;
  const Diagnostic* diagnostic = nullptr;  // The finding that it fixes or suppresses.
  bool preferred = false;                  // It is the finding's only fix.
};

// Fixes come first.
std::vector<Action> actions_in(const Analysis&, const std::vector<Diagnostic>&, Range);

// Offers to write the assumed date into the document, if the range touches a time that is counted
// from it.
std::optional<Action> write_down_date(const Analysis&, Range);

Action rewrite_all_action();
// `rewrite_all_action` with its edits, and with the number of replaced times in its title. Unlike
// the others it reads the whole document.
Action counted_rewrite_all_action(const Analysis&);

}  // namespace thence::ide
