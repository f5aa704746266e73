// The server's event loop, which also carries LSP messages over standard input and output. It never
// blocks on either stream, and sleeps when there is nothing to do. Only `post` may be called from
// another thread.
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
    // Called after `close` in WebAssembly, where the JavaScript host ends the process.
    std::function<int()> exit_status;
  };

  // Returns after `close`. In WebAssembly it returns at once, because the host runs the loop.
  virtual void run(Listener) = 0;

  virtual void send(std::string_view body) = 0;
  virtual void post(std::function<void()> task) = 0;
  virtual void after(std::chrono::milliseconds delay, std::function<void()> task) = 0;
  // Calls `on_gone` when this process ends. It does nothing if the process is not visible, as from
  // inside a container.
  virtual void watch_process(int id) = 0;
  // Ends the loop once all output is written, or after a timeout if the client has stopped reading.
  virtual void close() = 0;
};

// Defined for each system, in server/platform and server/web.
std::unique_ptr<Connection> open_connection();

}  // namespace thence::lsp
