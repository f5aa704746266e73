// Writes LSP's diagnostics straight as text, since every keystroke sends all of a document's.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "handlers/view.h"

namespace thence {

// A JSON array.
std::string diagnostics_json(View&, std::span<const Diagnostic>);
// The same for all of a snapshot's.
std::string diagnostics_json(const Snapshot&, const lsp::Client&);

// The parameters of `textDocument/publishDiagnostics`.
Json publish_params(std::string_view uri, std::optional<std::int64_t> version,
                    std::string_view diagnostics);

}  // namespace thence
