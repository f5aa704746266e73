// Takes the place of platform/posix/connection.cpp in WebAssembly, where the host moves the bytes.
#include "protocol/connection.h"

#include <deque>
#include <utility>

#include "web/event_loop.h"
#include "web/host.h"

namespace thence::lsp {
namespace {

// A process has one connection, which the host's calls must find.
struct State {
  Connection::Listener listener;
  FrameReader frames;
  std::deque<std::function<void()>> posted;
  bool closed = false;
};

State& state() {
  static State only;
  return only;
}

void run_posted() {
  State& loop = state();
  while (!loop.closed && !loop.posted.empty()) {
    const std::function<void()> task = std::move(loop.posted.front());
    loop.posted.pop_front();
    try {
      task();
    } catch (const std::exception& error) {
      loop.listener.on_fault(error);
    }
  }
}

class WebConnection final : public Connection {
 public:
  void run(Listener listener) override {
    state().listener = std::move(listener);
    host_serve();
  }

  void send(std::string_view body) override { host_send(body.data(), body.size()); }

  void post(std::function<void()> task) override {
    if (state().posted.empty()) web::set_timer({}, run_posted);
    state().posted.push_back(std::move(task));
  }

  void after(std::chrono::milliseconds delay, std::function<void()> task) override {
    web::set_timer(delay, std::move(task));
  }

  void watch_process(int id) override { host_watch_process(id); }

  void close() override {
    if (!std::exchange(state().closed, true)) host_close(state().listener.exit_status());
  }
};

}  // namespace

std::unique_ptr<Connection> open_connection() { return std::make_unique<WebConnection>(); }

}  // namespace thence::lsp

void thence_receive(const char* bytes, std::size_t size) {
  thence::web::note_input();
  // A finished analysis is published before the next edit can make it stale.
  thence::lsp::run_posted();
  auto& loop = thence::lsp::state();
  loop.frames.feed({bytes, size});
  while (!loop.closed) {
    auto frame = loop.frames.next();
    if (!frame) break;
    loop.listener.on_frame(std::move(*frame));
  }
}

void thence_client_gone() { thence::lsp::state().listener.on_gone(); }
