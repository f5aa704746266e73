// The part of the connection that POSIX and Windows share: asio's event loop, its timers, and the
// limits for a client that stops reading. Each system adds its own reading and writing.
#pragma once

#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

#include "protocol/connection.h"

namespace thence::lsp {

// With this much output unwritten, no more messages are read until the client catches up.
constexpr std::size_t kMaxBacklogBytes = std::size_t{32} << 20;
constexpr std::chrono::seconds kStalledClientTimeout{2};

class AsioConnection : public Connection {
 public:
  void post(std::function<void()> task) override {
    asio::post(context_, [this, task = std::move(task)] {
      try {
        task();
      } catch (const std::exception& error) {
        listener_.on_fault(error);
      }
    });
  }

  void after(std::chrono::milliseconds delay, std::function<void()> task) override {
    auto timer = std::make_shared<asio::steady_timer>(context_, delay);
    timer->async_wait([timer, task = std::move(task)](asio::error_code) { task(); });
  }

 protected:
  // Calls `give_up` after kStalledClientTimeout. Each call cancels the timer of the one before.
  void restart_stall_timer(std::function<void()> give_up) {
    stall_timer_.expires_after(kStalledClientTimeout);
    stall_timer_.async_wait([give_up = std::move(give_up)](asio::error_code cancelled) {
      if (!cancelled) give_up();
    });
  }

  asio::io_context context_{1};
  Listener listener_;

 private:
  asio::steady_timer stall_timer_{context_};
};

}  // namespace thence::lsp
