// The works that the open documents belong to: by the settings, or else by a master file. Each is
// analysed whole on a thread that gives way to typing, with the editor's buffers over the files on
// the disk. A work is dropped with its last open document.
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
  Draft draft;
  std::shared_ptr<const Snapshot> snapshot;  // Of `draft`. Null until that is analysed.
  std::optional<WorkFindings> findings;      // Of the last draft that was.
  bool is_long_in_coming = false;            // Much of its text is yet to be parsed.
  bool failed = false;                       // The user has been told that it cannot be analysed.
  std::unique_ptr<Progress> progress;
};

class Works {
 public:
  // `on_news` is called with a work that has been analysed or will be long, and with null once the
  // documents have been grouped anew.
  Works(lsp::Connection&, Peer&, Preferences&, std::function<void(const Work*)> on_news);

  // For a document that is opened or edited, or whose settings have changed. Returns whether the
  // documents must be grouped anew.
  bool note(const Draft&);
  void forget(const std::string& uri);
  // Looks at the disk and the settings again.
  void regroup();

  // Whether a change to this file or folder may change a work.
  bool may_have(const std::filesystem::path&) const;
  // Null for a document that stands alone.
  const Work* work_of(const std::string& uri) const;
  // At each include of the document that was not followed.
  std::vector<Diagnostic> problems_in(const std::string& uri) const;

 private:
  struct Open {
    Draft draft;
    std::shared_ptr<const FileText> text;  // Copied from the draft when a work asks.
    std::vector<Include> includes;
    std::string work;  // Its key. Empty for none.
    std::vector<WorkPlan::Problem> problems;
  };
  using Plans = std::map<std::string, WorkPlan>;  // By a key that the same work always has.

  Plans::iterator find_plan(const std::filesystem::path&, const Draft&, Plans&);
  void submit(Work&);
  void on_snapshot(const std::shared_ptr<const Snapshot>&);
  void publish_closed_files(const Work&);
  void publish_closed_file(const std::string& uri, Json diagnostics);

  lsp::Connection& connection_;
  Peer& peer_;
  Preferences& preferences_;
  std::function<void(const Work*)> on_news_;
  std::map<std::filesystem::path, Open> open_;
  std::map<std::string, Work> works_;
  FileTexts texts_;
  std::map<std::string, Json> published_;  // For files that are not open, by URI.
  std::uint64_t last_revision_ = 0;
  std::optional<Worker> worker_;  // Started by the first work.
};

}  // namespace thence
