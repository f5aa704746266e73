#include "protocol/connection.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <csignal>
#include <string>
#include <utility>

namespace thence::lsp {
namespace {

// With this much unwritten, no more messages are read until the client catches up.
constexpr std::size_t kMaxBacklogBytes = std::size_t{32} << 20;
constexpr std::chrono::seconds kPatienceAtClose{2};

// Asio makes a descriptor non-blocking, which would outlast us in a terminal or a shared pipe.
class KeptFlags {
 public:
  explicit KeptFlags(int descriptor)
      : descriptor_(descriptor), flags_(fcntl(descriptor, F_GETFL)) {}
  KeptFlags(const KeptFlags&) = delete;
  KeptFlags& operator=(const KeptFlags&) = delete;
  ~KeptFlags() {
    if (flags_ >= 0) fcntl(descriptor_, F_SETFL, flags_);
  }

 private:
  int descriptor_;
  int flags_;
};

}  // namespace

class Connection::Loop {
 public:
  void run(std::function<void(Frame)> on_frame, std::function<void()> on_gone) {
    on_frame_ = std::move(on_frame);
    on_gone_ = std::move(on_gone);
    std::signal(SIGPIPE, SIG_IGN);
    adopt(STDIN_FILENO, input_);
    adopt(STDOUT_FILENO, output_);
    const auto work = asio::make_work_guard(context_);
    read();
    context_.run();
  }

  void send(std::string_view body) {
    if (output_broken_) return;
    queued_ += framed(body);
    if (writing_.empty()) write();
  }

  void watch_process([[maybe_unused]] int id) {
#ifdef SYS_pidfd_open
    const auto descriptor = static_cast<int>(syscall(SYS_pidfd_open, id, 0));
    if (descriptor < 0) return;
    process_.assign(descriptor);
    process_.async_wait(asio::posix::stream_descriptor::wait_read, [this](asio::error_code error) {
      if (!error) on_gone_();
    });
#endif
  }

  void close() {
    closing_ = true;
    if (writing_.empty()) return context_.stop();
    patience_.expires_after(kPatienceAtClose);
    patience_.async_wait([this](asio::error_code cancelled) {
      if (!cancelled) context_.stop();
    });
  }

  asio::io_context& context() { return context_; }

 private:
  // A descriptor that is closed already fails at its first use, like one that closes later.
  static void adopt(int descriptor, asio::posix::stream_descriptor& stream) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (copy >= 0) stream.assign(copy);
  }

  void read() {
    while (!closing_) {
      paused_ = queued_.size() > kMaxBacklogBytes;
      if (paused_) return watch_for_hang_up();
      std::optional<Frame> frame = frames_.next();
      if (!frame) break;
      on_frame_(std::move(*frame));
    }
    if (closing_) return;
    input_.async_read_some(asio::buffer(chunk_), [this](asio::error_code error, std::size_t size) {
      if (error) return on_gone_();
      frames_.feed({chunk_.data(), size});
      read();
    });
  }

  // While nothing is read, the end of the input shows only as a hang-up.
  void watch_for_hang_up() {
    if (std::exchange(watching_for_hang_up_, true)) return;
    input_.async_wait(asio::posix::stream_descriptor::wait_error, [this](asio::error_code error) {
      watching_for_hang_up_ = false;
      if (!error && paused_) on_gone_();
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
    if (output_broken_) return on_gone_();
    if (paused_) read();
  }

  KeptFlags input_flags_{STDIN_FILENO};
  KeptFlags output_flags_{STDOUT_FILENO};
  asio::io_context context_{1};
  asio::posix::stream_descriptor input_{context_};
  asio::posix::stream_descriptor output_{context_};
  asio::posix::stream_descriptor process_{context_};
  asio::steady_timer patience_{context_};
  std::function<void(Frame)> on_frame_;
  std::function<void()> on_gone_;

  std::array<char, std::size_t{64} << 10> chunk_{};
  FrameReader frames_;
  std::string writing_;
  std::size_t written_ = 0;
  std::string queued_;
  bool paused_ = false;
  bool watching_for_hang_up_ = false;
  bool output_broken_ = false;
  bool closing_ = false;
};

Connection::Connection() : loop_(std::make_unique<Loop>()) {}
Connection::~Connection() = default;

void Connection::run(std::function<void(Frame)> on_frame, std::function<void()> on_gone) {
  loop_->run(std::move(on_frame), std::move(on_gone));
}

void Connection::send(std::string_view body) { loop_->send(body); }

void Connection::post(std::function<void()> task) { asio::post(loop_->context(), std::move(task)); }

void Connection::after(std::chrono::milliseconds delay, std::function<void()> task) {
  auto timer = std::make_shared<asio::steady_timer>(loop_->context(), delay);
  timer->async_wait([timer, task = std::move(task)](asio::error_code) { task(); });
}

void Connection::watch_process(int id) { loop_->watch_process(id); }

void Connection::close() { loop_->close(); }

}  // namespace thence::lsp
