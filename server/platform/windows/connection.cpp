// An editor's pipes cannot be waited on in Windows, so a thread reads and another writes.
#include "protocol/connection.h"

#include <asio/executor_work_guard.hpp>
#include <asio/windows/object_handle.hpp>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "platform/asio_connection.h"

namespace thence::lsp {
namespace {

constexpr DWORD kChunkBytes = 64 << 10;

// A thread that makes one blocking call at a time. It is detached, so a call that never returns
// does not delay the exit.
class BlockingCalls {
 public:
  // What a call returns is posted to the loop, if that is still there.
  using Call = std::function<std::function<void()>()>;

  explicit BlockingCalls(asio::io_context& loop) : state_(std::make_shared<State>()) {
    state_->loop = &loop;
    std::thread([state = state_] { serve(*state); }).detach();
  }
  BlockingCalls(const BlockingCalls&) = delete;
  BlockingCalls& operator=(const BlockingCalls&) = delete;
  ~BlockingCalls() {
    const std::scoped_lock lock(state_->mutex);
    state_->loop = nullptr;
    state_->changed.notify_one();
  }

  void start(Call call) {
    const std::scoped_lock lock(state_->mutex);
    state_->call = std::move(call);
    state_->changed.notify_one();
  }

 private:
  struct State {
    std::mutex mutex;
    std::condition_variable changed;
    asio::io_context* loop = nullptr;
    Call call;
  };

  static void serve(State& state) {
    std::unique_lock lock(state.mutex);
    while (true) {
      state.changed.wait(lock, [&] { return state.call || state.loop == nullptr; });
      if (state.loop == nullptr) return;
      const Call call = std::exchange(state.call, nullptr);
      lock.unlock();
      std::function<void()> then = call();
      lock.lock();
      if (state.loop != nullptr) asio::post(*state.loop, std::move(then));
    }
  }

  std::shared_ptr<State> state_;
};

class WindowsConnection final : public AsioConnection {
 public:
  void run(Listener listener) override {
    listener_ = std::move(listener);
    const auto work = asio::make_work_guard(context_);
    read();
    context_.run();
  }

  void send(std::string_view body) override {
    if (output_broken_) return;
    queued_ += framed(body);
    if (!writing_) write();
  }

  void watch_process(int id) override {
    const HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id));
    if (process == nullptr) return;
    process_.assign(process);
    process_.async_wait([this](asio::error_code error) {
      if (!error) listener_.on_gone();
    });
  }

  void close() override {
    closing_ = true;
    if (!writing_) return context_.stop();
    restart_stall_timer([this] { context_.stop(); });
  }

 private:
  // A client that has closed its output but still reads ours must get the answers to what it sent
  // before.
  void read() {
    while (!closing_) {
      paused_ = queued_.size() - taken_ > kMaxBacklogBytes;
      std::optional<Frame> frame = paused_ ? std::nullopt : frames_.next();
      if (!frame) break;
      listener_.on_frame(std::move(*frame));
    }
    if (closing_) return;
    if (!paused_) read_ahead_ = 0;
    if (!hung_up_) return read_more();
    if (!paused_) return listener_.on_gone();
    restart_stall_timer([this] {
      if (paused_) listener_.on_gone();
    });
  }

  // Reads ahead up to a limit even while paused, since only a read can detect the end of the input.
  void read_more() {
    if (read_ahead_ > kMaxBacklogBytes || std::exchange(reading_, true)) return;
    reader_.start([this]() -> std::function<void()> {
      std::string chunk(kChunkBytes, '\0');
      DWORD size = 0;
      ReadFile(GetStdHandle(STD_INPUT_HANDLE), chunk.data(), kChunkBytes, &size, nullptr);
      chunk.resize(size);
      return [this, chunk = std::move(chunk)] {
        reading_ = false;
        hung_up_ = chunk.empty();
        read_ahead_ += chunk.size();
        frames_.feed(chunk);
        read();
      };
    });
  }

  // Writes in chunks, so that each finished one shows that the client is still reading.
  void write() {
    writing_ = true;
    std::string chunk = queued_.substr(taken_, kChunkBytes);
    taken_ += chunk.size();
    if (taken_ > queued_.size() / 2) queued_ = queued_.substr(std::exchange(taken_, 0));
    writer_.start([this, chunk = std::move(chunk)]() -> std::function<void()> {
      DWORD size = 0;
      WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), chunk.data(), static_cast<DWORD>(chunk.size()),
                &size, nullptr);
      return [this, is_whole = size == chunk.size()] { wrote(is_whole); };
    });
  }

  void wrote(bool is_whole) {
    writing_ = false;
    output_broken_ = !is_whole;
    if (is_whole && !queued_.empty()) write();
    if (closing_) return close();
    if (output_broken_) return listener_.on_gone();
    if (paused_) read();
  }

  asio::windows::object_handle process_{context_};
  BlockingCalls reader_{context_};
  BlockingCalls writer_{context_};

  FrameReader frames_;
  std::string queued_;
  std::size_t taken_ = 0;  // The bytes of `queued_` already passed to the writer.
  std::size_t read_ahead_ = 0;
  bool reading_ = false;
  bool hung_up_ = false;
  bool writing_ = false;
  bool paused_ = false;
  bool output_broken_ = false;
  bool closing_ = false;
};

}  // namespace

std::unique_ptr<Connection> open_connection() { return std::make_unique<WindowsConnection>(); }

}  // namespace thence::lsp
