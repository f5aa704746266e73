// The command line's entry point.
#pragma once

namespace thence {

// Returns the exit status.
int run_command_line(int argc, const char* const* argv);

}  // namespace thence
