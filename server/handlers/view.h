// A snapshot as one client sees it: the way between the core's ranges and facts, and LSP's.
// Positions, in and out, are those of the text that a request was asked about, save in an edit.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "handlers/later_edits.h"
#include "handlers/snapshot.h"
#include "handlers/work_text.h"
#include "protocol/client.h"
#include "protocol/json_rpc.h"

namespace thence {

using lsp::Json;

class View {
 public:
  View(const Snapshot& viewed, const lsp::Client& viewer, LaterEdits later = {})
      : snapshot(viewed), client(viewer), later_(std::move(later)), locator_(*viewed.draft.text) {}

  const Snapshot& snapshot;
  const lsp::Client& client;

  const Analysis& analysis() const { return *snapshot.analysis; }
  // Where this is a view of a whole work: that of the file's own analysis.
  std::optional<View> alone() const;
  // False for a range in another file of the work.
  bool is_here(Range range) const { return file_of(range) == nullptr; }
  const std::string& uri_of(Range) const;

  // A request's `position` and `range`, in bytes of the analysed source.
  std::uint32_t asked_offset(const Json& params) const;
  Range asked_range(const Json& params) const;
  std::int64_t asked_version() const;

  // False for what an edit has changed since the request, of which the answer must not speak.
  bool was_there(Range);
  lsp::PositionRange positions(Range);
  Json range(Range);
  Json location(Range);
  Json diagnostic(const Diagnostic&);
  Json diagnostics();
  // It names the version where the client can check one. With a `confirmation`, a client that can
  // shows the edits under that label before it makes them.
  Json workspace_edit(const std::vector<Edit>&, std::string_view confirmation = {});

 private:
  std::uint32_t size() const;
  const WorkText::File* file_of(Range) const;
  std::uint32_t offset(lsp::Position) const;
  lsp::PositionRange latest_positions(Range);

  LaterEdits later_;
  lsp::Locator locator_;
  std::map<const WorkText::File*, lsp::Locator> others_;
};

}  // namespace thence
