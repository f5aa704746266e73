// Code actions and commands: all that changes a writer's text. An edit is made from the newest
// version and names it. One that was offered for an older version is refused.
#pragma once

#include <string>
#include <string_view>

#include "handlers/view.h"

namespace thence {

// The commands take the document's URI first.
inline constexpr std::string_view kApplyEditCommand =
    "thence.applyEdit";                                                // Version, edit, opening.
inline constexpr std::string_view kSetDateCommand = "thence.setDate";  // Date, or "".

Json action_kinds();

Json code_actions(View&, const Json& params);

// False if the rewrites at the cursor will do, which an excerpt can give while a long text is read.
bool needs_whole_text(const Json& params);

// Fills in the edit of an action that was sent without one.
Json resolve_action(View&, const Json& action);

// The workspace edit that a `workspace/executeCommand` asks for.
Json command_edit(View&, const Json& params);

}  // namespace thence
