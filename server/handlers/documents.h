// The open documents, and the requests that wait for their analysis. No edit waits for a request:
// one that an edit overtakes is answered from the newer text, with its positions carried through.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "handlers/features.h"
#include "handlers/peer.h"
#include "handlers/preferences.h"
#include "handlers/reader_thread.h"
#include "handlers/sideline.h"
#include "handlers/worker.h"
#include "handlers/works.h"

namespace thence {

struct Request {
  Json id;
  Json params;
  Feature::Scope scope = Feature::Scope::kVersion;
  std::function<Json(View&, const Json& params)> answer;
  // The client can be told to ask again, so while a long text is read a part of the answer will do.
  bool asked_again = false;
  // In a long text it takes so long that it is answered from a copy, while edits go on.
  bool slow = false;
  Feature::Source source = Feature::Source::kFile;
  bool reads_disk = false;  // The files of the document's work are looked at again first.
  LaterEdits later;
};

class Documents {
 public:
  // `on_answered` is called whenever the worker's results have been dealt with.
  Documents(lsp::Connection&, Peer&, Preferences&, std::function<void()> on_answered);

  // Each takes the parameters of the notification that it is named for.
  void did_open(const Json&);
  void did_change(const Json&);
  void did_close(const Json&);
  void did_save(const std::string& uri);
  void did_change_files(std::span<const std::string> uris);
  // A message could not be read. It may have been an edit, which the next version will show.
  void note_lost_message();
  // Analyses every document again, under the settings as they now are.
  void reload_settings();

  // It either throws, or sees that the request gets exactly one answer.
  void ask(const std::string& uri, Request);
  // `workspace/symbol`, for the open documents and their works.
  void ask_symbols(const Json& id, std::string query);
  void cancel(const Json& id);
  void cancel_all();
  bool any_waiting() const;
  bool is_in_work(const std::string& uri) const { return works_.work_of(uri) != nullptr; }

  // A client that pulls diagnostics would show pushed ones twice.
  void stop_pushing_diagnostics();

 private:
  struct Open {
    Buffer buffer;
    Draft draft;
    std::shared_ptr<const Snapshot> snapshot;  // Of `draft`, or null until there is one.
    std::shared_ptr<const Snapshot> own;   // The same, before its work and its baseline have a say.
    std::multimap<Json, Request> waiting;  // By id.
    std::unique_ptr<Progress> progress;
    bool pushed = false;         // The client holds diagnostics that we pushed.
    bool failed = false;         // The user has been told that it cannot be analysed.
    bool needs_refresh = false;  // The client holds answers that no edit tells it are stale.
    bool awaits_work = false;    // It has been edited since its work was last analysed.
    bool missed_news = false;    // Its work was analysed while it had no snapshot.
    std::size_t files_told = 0;  // How many files its last status gave its work.
    // Set while the draft differs from the last only in the reader's answers: that one's findings.
    std::optional<std::vector<Diagnostic>> before_answers;
    std::chrono::steady_clock::time_point refreshed;
  };

  Open& find(const std::string& uri);
  void submit(Open&);
  void analyse(Open&);
  std::shared_ptr<const Snapshot> completed(const std::shared_ptr<const Snapshot>& own);
  void on_work_news(const Work*);
  void publish(Open&);
  void send_status(Open&);
  void on_snapshot(std::shared_ptr<const Snapshot>);
  void show_progress(Open&);
  void announce(Open&);
  void refresh(Open&, bool findings_too);
  void clear_pushed(Open&);
  // Hands the reader's answers to the worker, unless that is busy with an edit.
  void take_answers(Open&);
  void look_at(Open&, const Request&);
  // False if the request must wait.
  bool try_answer(Open&, const Request&);
  void try_symbols();
  bool try_excerpt(Open&, const Request&);
  // Removes the requests for which `settle`, having answered them, returns true.
  static void settle_waiting(Open&, const std::function<bool(const Request&)>& settle);

  Peer& peer_;
  Preferences& preferences_;
  std::map<std::string, Open> open_;
  std::multimap<Json, std::string> symbol_queries_;  // By id.
  std::uint64_t last_revision_ = 0;
  bool pushes_diagnostics_ = true;
  Sideline sideline_;
  Worker worker_;
  ReaderThread reader_;
  Works works_;
};

}  // namespace thence
