// The open documents, and the requests that wait for their analysis. Edits never wait for requests.
// If an edit arrives first, the request is answered from the newer text, with its positions mapped
// through the edit.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "handlers/peer.h"
#include "handlers/preferences.h"
#include "handlers/reader_thread.h"
#include "handlers/request_handlers.h"
#include "handlers/slow_request_runner.h"
#include "handlers/worker.h"
#include "handlers/works.h"

namespace thence {

struct Request {
  Json id;
  Json params;
  RequestHandler::Scope scope = RequestHandler::Scope::kVersion;
  std::function<Json(View&, const Json& params)> answer;
  // The client can be told to refresh, so a partial answer will do while a long text is parsed.
  bool can_be_refreshed = false;
  // In a long text it is answered on another thread, from a copy, so that edits are not delayed.
  bool slow = false;
  bool is_incremental =
      false;  // It reuses an earlier answer, and so is slow only in a far longer text.
  RequestHandler::Source source = RequestHandler::Source::kFile;
  bool reads_disk = false;  // The work's files are checked for changes on disk first.
  LaterEdits later;
};

class Documents {
 public:
  // `on_answered` is called after each result from a background thread has been handled.
  Documents(lsp::Connection&, Peer&, Preferences&, std::function<void()> on_answered);

  // Each takes the parameters of the notification that it is named for.
  void did_open(const Json&);
  void did_change(const Json&);
  void did_close(const Json&);
  void did_save(const std::string& uri);
  void did_change_files(std::span<const std::string> uris);
  // A message could not be parsed. If it was an edit, the next edit will skip a version.
  void note_lost_message();
  // Analyses every document again, under the settings as they now are.
  void reload_settings();

  // Either throws, or guarantees that the request gets exactly one response.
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
    DocumentState state;
    std::shared_ptr<const Snapshot> snapshot;  // Of `state`, or null until there is one.
    // The same, without the work's findings or the baseline.
    std::shared_ptr<const Snapshot> own;
    std::multimap<Json, Request> waiting;  // By id.
    std::unique_ptr<Progress> progress;
    bool pushed = false;  // The client holds diagnostics that we pushed.
    bool failed = false;  // The user has been told that it cannot be analysed.
    // The client holds stale results, and no edit will make it ask again.
    bool needs_refresh = false;
    bool edited_since_work_analysis =
        false;                            // It has been edited since its work was last analysed.
    bool missed_work_update = false;      // Its work was analysed while it had no snapshot.
    std::size_t reported_file_count = 0;  // The work's size in the last `thence/status`.
    // The previous findings. Set only while the new analysis is due to the reader's answers, not to
    // an edit.
    std::optional<std::vector<Diagnostic>> findings_before_answers;
    std::chrono::steady_clock::time_point refreshed;
  };

  Open& find(const std::string& uri);
  void submit(Open&);
  void analyse(Open&);
  std::shared_ptr<const Snapshot> with_work_and_baseline(
      const std::shared_ptr<const Snapshot>& own);
  void on_work_changed(const Work*);
  void publish(Open&);
  void send_status(Open&);
  void on_snapshot(std::shared_ptr<const Snapshot>);
  void show_progress(Open&);
  void notify_client(Open&);
  void refresh(Open&, bool findings_too);
  void clear_pushed(Open&);
  // Hands the reader's answers to the worker, unless that is busy with an edit.
  void submit_reader_answers(Open&);
  void prioritize_questions(Open&, const Request&);
  // False if the request must wait.
  bool try_answer(Open&, const Request&);
  void try_symbols();
  bool try_excerpt(Open&, const Request&);
  // Calls `respond` on each waiting request, and removes those that it has answered, for which it
  // returns true.
  static void answer_waiting(Open&, const std::function<bool(const Request&)>& respond);

  Peer& peer_;
  Preferences& preferences_;
  std::map<std::string, Open> open_;
  std::multimap<Json, std::string> symbol_queries_;  // By id.
  std::uint64_t last_revision_ = 0;
  bool pushes_diagnostics_ = true;
  SlowRequestRunner slow_requests_;
  Worker worker_;
  ReaderThread reader_;
  Works works_;
};

}  // namespace thence
