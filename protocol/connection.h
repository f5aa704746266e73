// The event loop, and the messages that pass through it on standard input and output. It never
// blocks on either, and sleeps when there is nothing to do. Only `post` may be called from another
// thread.
#pragma once

#include <chrono>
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

  // Returns after `close`. `on_gone` is called when the input ends, the output breaks or the
  // watched process dies.
  void run(std::function<void(Frame)> on_frame, std::function<void()> on_gone);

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
