#include "handlers/background.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "platform/file.h"

namespace thence {

class Background::Runner {
 public:
  Runner(std::function<bool()> step, Priority priority)
      : step_(std::move(step)), priority_(priority) {}

  ~Runner() {
    raise(stopping_);
    if (thread_.joinable()) thread_.join();
  }

  void wake() {
    if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
    raise(has_work_);
  }

 private:
  void raise(bool& flag) {
    {
      const std::scoped_lock lock(mutex_);
      flag = true;
    }
    changed_.notify_one();
  }

  void run() {
    if (priority_ != Priority::kNormal) lower_thread_priority();
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [this] { return stopping_ || has_work_; });
      if (stopping_) return;
      has_work_ = false;
      lock.unlock();
      const bool has_more = step_();
      lock.lock();
      has_work_ = has_work_ || has_more;
    }
  }

  std::function<bool()> step_;
  Priority priority_;
  std::mutex mutex_;  // Guards the two below.
  bool has_work_ = false;
  bool stopping_ = false;
  std::condition_variable changed_;
  std::thread thread_;
};

Background::Background(std::function<bool()> step, Priority priority)
    : runner_(std::make_unique<Runner>(std::move(step), priority)) {}

Background::~Background() = default;

void Background::wake() { runner_->wake(); }

bool Background::blocks_loop() { return false; }

}  // namespace thence
