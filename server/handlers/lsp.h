// The language server, on standard input and output.
//
// Two threads share the work. The loop's thread reads and writes messages, keeps the text of each
// open document, and answers requests. The worker's thread analyses. For each edit it is sent a
// DocumentState, and returns a Snapshot that is valid until the next edit. A request waits, without
// blocking the loop, until there is a snapshot that can answer it.
#pragma once

namespace thence {

// Returns the exit status: 0 if the client asked for a shutdown before it left.
int run_lsp();

}  // namespace thence
