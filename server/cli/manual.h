// The program's built-in documentation: help, the man page, completions and `explain`.
#pragma once

#include <string>
#include <string_view>

#include "checks/check.h"
#include "cli/usage.h"
#include "output/terminal.h"

namespace thence {

std::string help_text();
std::string help_text(const CommandUsage&);
std::string man_page();
// `shell` is bash, zsh or fish.
std::string completion_script(std::string_view shell);

std::string explanation(const Check&, Palette);
std::string list_of_checks(Palette);

}  // namespace thence
