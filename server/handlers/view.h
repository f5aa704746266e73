// A snapshot as one client sees it: the way between the core's ranges and facts, and LSP's.
#pragma once

#include <vector>

#include "handlers/snapshot.h"
#include "protocol/client.h"
#include "protocol/json_rpc.h"

namespace thence {

using lsp::Json;

class View {
 public:
  View(const Snapshot& viewed, const lsp::Client& viewer)
      : snapshot(viewed), client(viewer), locator_(*viewed.draft.text) {}

  const Snapshot& snapshot;
  const lsp::Client& client;

  const Analysis& analysis() const { return *snapshot.analysis; }

  // A request's `position` and `range`, in bytes of the source.
  std::uint32_t asked_offset(const Json& params) const;
  Range asked_range(const Json& params) const;

  lsp::Position position(std::uint32_t offset);
  Json range(Range);
  Json location(Range);
  Json diagnostic(const Diagnostic&);
  Json diagnostics();
  // It names the version where the client can check one.
  Json workspace_edit(const std::vector<Edit>&);

 private:
  std::uint32_t offset(lsp::Position) const;

  lsp::Locator locator_;
};

}  // namespace thence
