// Works out one slow answer on a thread of its own, so that edits need not wait for it.
#pragma once

#include <functional>
#include <optional>

#include "handlers/background.h"
#include "handlers/peer.h"

namespace thence {

class Sideline {
 public:
  // `on_answered` is called on the loop's thread, after each answer.
  Sideline(lsp::Connection& connection, std::function<void()> on_answered)
      : connection_(connection), on_answered_(std::move(on_answered)) {}

  bool is_busy() const { return busy_; }
  // It must not be busy. `answer` may read nothing that the loop or the worker changes.
  void respond(const Json& id, std::function<Json()> answer);
  // The request that is under way, which is now the caller's to answer.
  std::optional<Json> abandon();

 private:
  bool step();

  lsp::Connection& connection_;
  std::function<void()> on_answered_;
  bool busy_ = false;
  std::optional<Json> id_;
  std::function<std::string()> work_;  // The background's, while this is busy.
  Background background_{[this] { return step(); }, Background::Priority::kNormal};
};

}  // namespace thence
