#include "protocol/connection.h"

#include <fcntl.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#endif

#include <array>
#include <asio/executor_work_guard.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <cerrno>
#include <csignal>
#include <string>
#include <utility>

#include "platform/asio_connection.h"

namespace thence::lsp {
namespace {

constexpr std::chrono::seconds kProcessPollPeriod{3};

// Restores a descriptor's flags on destruction. Asio makes it non-blocking, which would otherwise
// persist in a terminal or a shared pipe after we exit.
class SavedFlags {
 public:
  explicit SavedFlags(int descriptor)
      : descriptor_(descriptor), flags_(fcntl(descriptor, F_GETFL)) {}
  SavedFlags(const SavedFlags&) = delete;
  SavedFlags& operator=(const SavedFlags&) = delete;
  ~SavedFlags() {
    if (flags_ >= 0) fcntl(descriptor_, F_SETFL, flags_);
  }

 private:
  int descriptor_;
  int flags_;
};

class PosixConnection final : public AsioConnection {
 public:
  void run(Listener listener) override {
    listener_ = std::move(listener);
    std::signal(SIGPIPE, SIG_IGN);
    adopt(STDIN_FILENO, input_);
    adopt(STDOUT_FILENO, output_);
    const auto work = asio::make_work_guard(context_);
    read();
    context_.run();
  }

  void send(std::string_view body) override {
    if (output_broken_) return;
    queued_ += framed(body);
    if (writing_.empty()) write();
  }

  void watch_process(int id) override {
    if (!is_alive(id)) return;
#ifdef SYS_pidfd_open
    if (const auto descriptor = static_cast<int>(syscall(SYS_pidfd_open, id, 0)); descriptor >= 0) {
      process_.assign(descriptor);
      return process_.async_wait(asio::posix::stream_descriptor::wait_read,
                                 [this](asio::error_code error) {
                                   if (!error) listener_.on_gone();
                                 });
    }
#endif
    poll_process(id);
  }

  void close() override {
    closing_ = true;
    if (writing_.empty()) return context_.stop();
    restart_stall_timer([this] { context_.stop(); });
  }

 private:
  // A descriptor that is closed already fails at its first use, like one that closes later.
  static void adopt(int descriptor, asio::posix::stream_descriptor& stream) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (copy >= 0) stream.assign(copy);
  }

  static bool is_alive(int id) { return kill(id, 0) == 0 || errno == EPERM; }

  // For a kernel or a sandbox that has no descriptors for processes.
  void poll_process(int id) {
    after(kProcessPollPeriod,
          [this, id] { is_alive(id) ? poll_process(id) : listener_.on_gone(); });
  }

  void read() {
    while (!closing_) {
      paused_ = queued_.size() > kMaxBacklogBytes;
      if (paused_) return watch_for_hang_up();
      std::optional<Frame> frame = frames_.next();
      if (!frame) break;
      listener_.on_frame(std::move(*frame));
    }
    if (closing_) return;
    input_.async_read_some(asio::buffer(chunk_), [this](asio::error_code error, std::size_t size) {
      if (error) return listener_.on_gone();
      frames_.feed({chunk_.data(), size});
      read();
    });
  }

  // While reading is paused, the end of the input shows only as a hang-up. A client that has closed
  // its output but still reads ours must get the answers to what it sent before.
  void watch_for_hang_up() {
    if (hung_up_) {
      return restart_stall_timer([this] {
        if (paused_) listener_.on_gone();
      });
    }
    if (std::exchange(watching_for_hang_up_, true)) return;
    input_.async_wait(asio::posix::stream_descriptor::wait_error, [this](asio::error_code error) {
      hung_up_ = !error;
      if (hung_up_ && paused_ && !closing_) watch_for_hang_up();
    });
  }

  void write() {
    if (writing_.empty()) writing_ = std::exchange(queued_, {});
    output_.async_write_some(asio::buffer(writing_) + written_,
                             [this](asio::error_code error, std::size_t size) {
                               output_broken_ = static_cast<bool>(error);
                               wrote(size);
                             });
  }

  void wrote(std::size_t size) {
    written_ += size;
    if (output_broken_) queued_.clear();
    if (output_broken_ || written_ == writing_.size()) {
      std::string().swap(writing_);
      written_ = 0;
    }
    if (!writing_.empty() || !queued_.empty()) write();
    if (closing_) return close();
    if (output_broken_) return listener_.on_gone();
    if (paused_) read();
  }

  SavedFlags input_flags_{STDIN_FILENO};
  SavedFlags output_flags_{STDOUT_FILENO};
  asio::posix::stream_descriptor input_{context_};
  asio::posix::stream_descriptor output_{context_};
  asio::posix::stream_descriptor process_{context_};

  std::array<char, std::size_t{64} << 10> chunk_{};
  FrameReader frames_;
  std::string writing_;
  std::size_t written_ = 0;
  std::string queued_;
  bool paused_ = false;
  bool watching_for_hang_up_ = false;
  bool hung_up_ = false;
  bool output_broken_ = false;
  bool closing_ = false;
};

}  // namespace

std::unique_ptr<Connection> open_connection() { return std::make_unique<PosixConnection>(); }

}  // namespace thence::lsp
