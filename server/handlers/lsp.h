// The language server, on standard input and output.
//
// Two threads share the work. The loop's thread reads and writes messages, keeps the text of each
// open document, and answers requests. The worker's thread analyses. A Draft goes to it for each
// edit, and a Snapshot comes back, which holds until the next. A request waits, without blocking
// the loop, until a snapshot of the text that it was asked about can answer it.
#pragma once

namespace thence {

// Returns the exit status: 0 if the client asked for a shutdown before it left.
int run_lsp();

}  // namespace thence
