// Answers one slow request at a time on its own thread, so that edits need not wait for it.
#pragma once

#include <functional>
#include <optional>

#include "handlers/background.h"
#include "handlers/peer.h"

namespace thence {

class SlowRequestRunner {
 public:
  // `on_answered` is called on the loop's thread, after each answer.
  SlowRequestRunner(lsp::Connection& connection, std::function<void()> on_answered)
      : connection_(connection), on_answered_(std::move(on_answered)) {}

  bool is_busy() const { return busy_; }
  // Call it only when `is_busy` is false. `answer` must read nothing that the loop or the worker
  // changes.
  void respond(const Json& id, std::function<Json()> answer);
  // Returns the id of the running request, if any. Its result will be dropped, so the caller must
  // respond.
  std::optional<Json> abandon();

 private:
  bool step();

  lsp::Connection& connection_;
  std::function<void()> on_answered_;
  bool busy_ = false;
  std::optional<Json> id_;
  std::function<std::string()> work_;  // Owned by the background thread while busy.
  Background background_{[this] { return step(); }, Background::Priority::kNormal};
};

}  // namespace thence
