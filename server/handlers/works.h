// Tracks the works that the open documents belong to, whether the settings list them or a master
// file includes them. Each is analysed whole on a low-priority thread, with the editor's buffers in
// place of the files on disk. A work is dropped when its last document is closed.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "handlers/peer.h"
#include "handlers/preferences.h"
#include "handlers/work_findings.h"
#include "handlers/worker.h"
#include "works/work_plan.h"

namespace thence {

struct Work {
  WorkPlan plan;
  DocumentState state;
  std::shared_ptr<const Snapshot> snapshot;  // Of `state`. Null until that is analysed.
  std::optional<WorkFindings> findings;      // From the last finished analysis.
  bool is_loading = false;                   // Much of its text is yet to be parsed.
  bool failed = false;                       // The user has been told that it cannot be analysed.
  std::unique_ptr<Progress> progress;
};

class Works {
 public:
  // `on_change` is called with a work when its analysis finishes or reports progress, and with null
  // after the documents are regrouped.
  Works(lsp::Connection&, Peer&, Preferences&, std::function<void(const Work*)> on_change);

  // Records a document that was opened or edited, or whose settings changed. Returns whether
  // `regroup` must be called.
  bool note(const DocumentState&);
  void forget(const std::string& uri);
  // Rereads the disk and the settings, and assigns the open documents to works.
  void regroup();

  // Whether a change to this file or folder may change a work.
  bool may_have(const std::filesystem::path&) const;
  // Null for a document that stands alone.
  const Work* work_of(const std::string& uri) const;
  // A diagnostic for each of the document's includes that could not be read.
  std::vector<Diagnostic> problems_in(const std::string& uri) const;

 private:
  struct Open {
    DocumentState state;
    std::shared_ptr<const FileText> text;  // Copied from `state` when a work needs it.
    std::vector<Include> includes;
    std::string work;  // The key of its work. Empty for none.
    std::vector<WorkPlan::Problem> problems;
  };
  using Plans = std::map<std::string, WorkPlan>;  // By a key that is stable across regroupings.

  Plans::iterator find_plan(const std::filesystem::path&, const DocumentState&, Plans&);
  void submit(Work&);
  void on_snapshot(const std::shared_ptr<const Snapshot>&);
  void publish_closed_files(const Work&);
  void publish_closed_file(const std::string& uri, std::string diagnostics = "[]");

  lsp::Connection& connection_;
  Peer& peer_;
  Preferences& preferences_;
  std::function<void(const Work*)> on_change_;
  std::map<std::filesystem::path, Open> open_;
  std::map<std::string, Work> works_;
  FileTexts texts_;
  // The diagnostics of the files that are not open, as JSON, by URI.
  std::map<std::string, std::string> published_;
  std::uint64_t last_revision_ = 0;
  std::optional<Worker> worker_;  // Started by the first work.
};

}  // namespace thence
