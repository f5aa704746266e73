// The part of Documents that joins an open document to the other files: those of its work, and its
// baseline.
#include <algorithm>
#include <set>

#include "handlers/diagnostics_json.h"
#include "handlers/documents.h"
#include "handlers/work_views.h"
#include "handlers/workspace_symbols.h"
#include "protocol/uri.h"

namespace thence {

using Stage = Snapshot::Stage;

void Documents::did_change_files(std::span<const std::string> uris) {
  const bool may_matter = std::ranges::any_of(uris, [&](const std::string& uri) {
    return !open_.contains(uri) && works_.may_have(lsp::path_of(uri));
  });
  if (may_matter) works_.regroup();
}

// Returns the snapshot with its work's findings added and its baseline's removed.
std::shared_ptr<const Snapshot> Documents::with_work_and_baseline(
    const std::shared_ptr<const Snapshot>& own) {
  const DocumentState& state = own->state;
  if (own->stage != Stage::kDone || !own->analysis || state.excluded) return own;
  const Work* work = works_.work_of(state.uri);
  const std::vector<Diagnostic> problems = works_.problems_in(state.uri);
  const std::shared_ptr<const Baseline> baseline = preferences_.baseline_of(state.settings);
  if (!work && !baseline && problems.empty()) return own;
  auto snapshot = std::make_shared<Snapshot>(*own);
  snapshot->findings_id = ++last_revision_;
  if (work) add_work_findings(*snapshot, *work);
  std::vector<Diagnostic>& findings = snapshot->diagnostics;
  if (baseline) baseline->remove_recorded(state.options.file_name, *own->analysis, findings);
  findings.insert(findings.end(), problems.begin(), problems.end());
  std::ranges::stable_sort(findings, {}, &Diagnostic::range);
  return snapshot;
}

void Documents::on_work_changed(const Work* work) {
  bool is_stale = false;
  bool has_findings = false;
  for (auto& [uri, document] : open_) {
    if (work && works_.work_of(uri) != work) continue;
    if (document.state.in_work != is_in_work(uri)) {
      // A document that is only now being opened has no results to refresh.
      document.needs_refresh = document.state.revision != 0;
      analyse(document);
    }
    if (work && !document.own) document.missed_work_update = true;
    if (!document.own || document.own->stage != Stage::kDone || !document.own->analysis) continue;
    const auto shown = [&] { return diagnostics_json(*document.snapshot, peer_.client); };
    const std::string before = shown();
    document.snapshot = with_work_and_baseline(document.own);
    if (shown() != before) {
      publish(document);
      has_findings = true;
    }
    if (work && work->plan.files.size() != document.reported_file_count) send_status(document);
    // The editor asks again by itself only about the document that was edited.
    if (work && work->snapshot) {
      const bool was_edited = std::exchange(document.edited_since_work_analysis, false);
      is_stale = std::exchange(document.needs_refresh, false) || !was_edited || is_stale;
    }
    answer_waiting(document, [&](const Request& asked) { return try_answer(document, asked); });
  }
  if (is_stale && peer_.client.refreshes_hints)
    peer_.request("workspace/inlayHint/refresh", nullptr);
  if (has_findings && peer_.client.refreshes_diagnostics && !pushes_diagnostics_)
    peer_.request("workspace/diagnostic/refresh", nullptr);
  try_symbols();
}

void Documents::ask_symbols(const Json& id, std::string query) {
  symbol_queries_.emplace(id, std::move(query));
  try_symbols();
}

void Documents::try_symbols() {
  const auto is_ready = [&](const auto& open) {
    const Work* work = works_.work_of(open.first);
    const std::shared_ptr<const Snapshot>& snapshot = open.second.snapshot;
    return snapshot && snapshot->stage == Stage::kDone && (!work || work->snapshot);
  };
  if (symbol_queries_.empty() || !std::ranges::all_of(open_, is_ready)) return;
  for (const auto& [id, query] : std::exchange(symbol_queries_, {})) {
    peer_.respond(id, [&] {
      Json list = Json::array();
      std::set<const Work*> listed;
      for (const auto& [uri, document] : open_) {
        const Work* work = works_.work_of(uri);
        if (work && work->failed) work = nullptr;
        if (!document.snapshot->analysis || (work && !listed.insert(work).second)) continue;
        const Snapshot snapshot =
            work ? view_of_work(*work, document.snapshot, false) : *document.snapshot;
        View view(snapshot, peer_.client);
        add_workspace_symbols(view, query, list);
      }
      return list;
    });
  }
}

}  // namespace thence
