// The open documents, and the requests that wait for their analysis. A request is answered from a
// snapshot of the very text that it was asked about, or refused when an edit overtakes it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "handlers/features.h"
#include "handlers/peer.h"
#include "handlers/preferences.h"
#include "handlers/sideline.h"
#include "handlers/worker.h"

namespace thence {

struct Question {
  Json id;
  Json params;
  Feature::Scope scope = Feature::Scope::kVersion;
  std::function<Json(View&, const Json& params)> answer;
  // The client can be told to ask again, so while a long text is read a part of the answer will do.
  bool asked_again = false;
  // In a long text it takes so long that it is answered from a copy, while edits go on.
  bool slow = false;
};

class Documents {
 public:
  // `on_answered` is called whenever the worker's results have been dealt with.
  Documents(lsp::Connection&, Peer&, Preferences&, std::function<void()> on_answered);

  // Each takes the parameters of the notification that it is named for.
  void did_open(const Json&);
  void did_change(const Json&);
  void did_close(const Json&);
  // A message could not be read. It may have been an edit, which the next version will show.
  void note_lost_message();
  // Analyses every document again, under the settings as they now are.
  void reload_settings();

  // It either throws, or sees that the question gets exactly one answer.
  void ask(const std::string& uri, Question);
  void cancel(const Json& id);
  void cancel_all();
  bool any_waiting() const;

  // A client that pulls diagnostics would show pushed ones twice.
  void stop_pushing_diagnostics();

 private:
  struct Open {
    Buffer buffer;
    Draft draft;
    std::shared_ptr<const Snapshot> snapshot;  // Of `draft`, or null until there is one.
    std::multimap<Json, Question> waiting;     // By id.
    std::unique_ptr<Progress> progress;
    bool pushed = false;         // The client holds diagnostics that we pushed.
    bool failed = false;         // The user has been told that it cannot be analysed.
    bool needs_refresh = false;  // The client holds answers that no edit tells it are stale.
  };

  Open& find(const std::string& uri);
  void submit(Open&);
  void on_snapshot(std::shared_ptr<const Snapshot>);
  void show_progress(Open&);
  void announce(Open&);
  void clear_pushed(Open&);
  // False if the question must wait.
  bool try_answer(Open&, const Question&);
  bool try_excerpt(Open&, const Question&);
  // Removes the questions for which `settle`, having answered them, returns true.
  static void settle_waiting(Open&, const std::function<bool(const Question&)>& settle);

  Peer& peer_;
  Preferences& preferences_;
  std::map<std::string, Open> open_;
  std::uint64_t last_revision_ = 0;
  bool pushes_diagnostics_ = true;
  Sideline sideline_;
  Worker worker_;
};

}  // namespace thence
