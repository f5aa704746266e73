// The event loop, and the messages that pass through it on standard input and output. It never
// blocks on either, and sleeps when there is nothing to do. Only `post` may be called from another
// thread.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <string_view>

#include "protocol/framing.h"

namespace thence::lsp {

class Connection {
 public:
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  struct Listener {
    std::function<void(Frame)> on_frame;
    // The input has ended, the output has broken or the watched process has died.
    std::function<void()> on_gone;
    // A posted task has thrown. The loop goes on.
    std::function<void(const std::exception&)> on_fault;
    // For a host that ends the process itself, after `close`.
    std::function<int()> exit_status;
  };

  // Returns after `close`, or at once in WebAssembly, whose host has the loop.
  virtual void run(Listener) = 0;

  virtual void send(std::string_view body) = 0;
  virtual void post(std::function<void()> task) = 0;
  virtual void after(std::chrono::milliseconds delay, std::function<void()> task) = 0;
  // A process that cannot be seen from here, as from inside a container, is not watched.
  virtual void watch_process(int id) = 0;
  // Ends the loop once what was sent is written, or the client has long stopped reading it.
  virtual void close() = 0;
};

// Defined for each system, in server/platform and server/web.
std::unique_ptr<Connection> open_connection();

}  // namespace thence::lsp
