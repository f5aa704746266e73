// Combines the analysis of an open file with that of the work that it belongs to.
#pragma once

#include <memory>

#include "handlers/documents.h"
#include "handlers/works.h"

namespace thence {

// Merges the work's last findings into the snapshot of one of its files.
void add_work_findings(Snapshot&, const Work&);

// The work's finished analysis, as a snapshot of one of its files. The findings are copied only on
// request, since few handlers read them.
Snapshot view_of_work(const Work&, const std::shared_ptr<const Snapshot>& file, bool with_findings);

// Whether a request waits while the work is analysed. If not, the file's own analysis answers it.
bool waits_for(const Work&, const Request&, const lsp::Client&);

}  // namespace thence
