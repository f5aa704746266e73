#include "cli/pipeline.h"

#include <system_error>
#include <utility>

namespace thence {
namespace {

// Limits for each thread. They are large enough that one long document at the front of the queue
// seldom leaves the other threads idle.
constexpr std::size_t kTasksInFlight = 256;
constexpr std::size_t kBytesInFlight = 1 << 19;

}  // namespace

Pipeline::~Pipeline() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  has_work_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void Pipeline::submit(std::size_t bytes, Task task) {
  if (threads_ > 1 && workers_.size() < threads_) {
    try {
      workers_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      threads_ = static_cast<unsigned>(workers_.size());  // The system allows no more.
    }
  }
  if (workers_.empty()) {
    deliver_(task(), bytes);
    return;
  }
  std::unique_lock lock(mutex_);
  has_room_.wait(lock, [&] {
    return slots_.size() < threads_ ||
           (slots_.size() < kTasksInFlight * threads_ && bytes_ < kBytesInFlight * threads_);
  });
  bytes_ += bytes;
  slots_.push_back({bytes, std::move(task), std::nullopt});
  has_work_.notify_one();
}

void Pipeline::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    has_work_.wait(lock, [&] { return started_ < slots_.size() || closed_; });
    if (started_ == slots_.size()) return;
    Slot& slot = slots_[started_++];  // A deque never moves its elements.
    lock.unlock();
    Outcome outcome = std::exchange(slot.task, nullptr)();
    lock.lock();
    slot.outcome = std::move(outcome);
    for (; !slots_.empty() && slots_.front().outcome; slots_.pop_front(), --started_) {
      deliver_(*slots_.front().outcome, slots_.front().bytes);
      bytes_ -= slots_.front().bytes;
      has_room_.notify_one();
    }
  }
}

}  // namespace thence
