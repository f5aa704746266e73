// Code actions and commands, which are the only requests that change a writer's text. Each edit is
// computed from the newest version and carries its number. An action that was offered for an older
// version is rejected.
#pragma once

#include <string>
#include <string_view>

#include "handlers/view.h"

namespace thence {

// Each command's first argument is the document's URI. `applyEdit` then takes a version, an edit
// and the revision at which the document was opened. `setDate` takes a date, or "" to remove it.
inline constexpr std::string_view kApplyEditCommand = "thence.applyEdit";
inline constexpr std::string_view kSetDateCommand = "thence.setDate";

Json action_kinds();

Json code_actions(View&, const Json& params);

// False if the request wants only the rewrites at the cursor, which an excerpt can supply while a
// long text is still being parsed.
bool needs_whole_text(const Json& params);

// Fills in the edit of an action that was sent without one.
Json resolve_action(View&, const Json& action);

// The workspace edit that a `workspace/executeCommand` asks for.
Json command_edit(View&, const Json& params);

}  // namespace thence
