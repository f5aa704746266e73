// Code actions and commands: all that changes a writer's text. An edit is made from one version,
// names it, and is refused once there is a newer.
#pragma once

#include <string>
#include <string_view>

#include "handlers/view.h"

namespace thence {

// The commands take the document's URI first.
inline constexpr std::string_view kApplyEditCommand = "thence.applyEdit";  // Version, edit.
inline constexpr std::string_view kSetDateCommand = "thence.setDate";      // Date.

Json action_kinds();

Json code_actions(View&, const Json& params);

// Whether the editor asks only because the cursor moved, and so would rather have none than wait.
bool is_idle_glance(const Json& params);

// Fills in the edit of an action that was sent without one.
Json resolve_action(View&, const Json& action);

// The workspace edit that a `workspace/executeCommand` asks for.
Json command_edit(View&, const Json& params);

}  // namespace thence
