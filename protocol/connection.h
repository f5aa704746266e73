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
  Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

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
  void run(Listener);

  void send(std::string_view body);
  void post(std::function<void()> task);
  void after(std::chrono::milliseconds delay, std::function<void()> task);
  // A process that cannot be seen from here, as from inside a container, is not watched.
  void watch_process(int id);
  // Ends the loop once what was sent is written, or the client has long stopped reading it.
  void close();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace thence::lsp
