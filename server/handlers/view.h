// A snapshot as one client sees it. It converts between the core's ranges and facts and LSP's JSON.
// Positions, in and out, are those of the version that the request asked about. Only workspace
// edits use the latest version's.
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
      : snapshot(viewed), client(viewer), later_(std::move(later)), locator_(*viewed.state.text) {}

  const Snapshot& snapshot;
  const lsp::Client& client;

  const Analysis& analysis() const { return *snapshot.analysis; }
  // If this is a view of a whole work, returns the view of the file's own analysis.
  std::optional<View> alone() const;
  // False for a range in another file of the work.
  bool is_in_this_file(Range range) const { return file_of(range) == nullptr; }
  const std::string& uri_of(Range) const;

  // A request's `position` and `range`, in bytes of the analysed source.
  std::uint32_t asked_offset(const Json& params) const;
  Range asked_range(const Json& params) const;
  std::int64_t asked_version() const;

  // False if an edit has changed this range since the request. The answer must then leave it out.
  bool is_unedited(Range);
  lsp::PositionRange positions(Range);
  Json range(Range);
  Json location(Range);
  // The edit carries the version, if the client can check one. With a `confirmation`, a client that
  // supports it previews the edits under that label.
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
