// Runs tasks on several threads and delivers their outcomes in the order of submission. Only a
// bounded amount of work is in flight, so a corpus of any size takes constant memory.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "cli/outcome.h"

namespace thence {

class Pipeline {
 public:
  using Task = std::function<Outcome()>;
  // Called for one outcome at a time, from any thread.
  using Delivery = std::function<void(const Outcome&, std::size_t bytes)>;

  Pipeline(unsigned threads, Delivery deliver) : threads_(threads), deliver_(std::move(deliver)) {}
  // Waits for all that was submitted.
  ~Pipeline();

  // `bytes` is the size of the task's input. Waits while too much is in flight.
  void submit(std::size_t bytes, Task);

 private:
  struct Slot {
    std::size_t bytes;
    Task task;
    std::optional<Outcome> outcome;
  };

  void work();

  unsigned threads_;
  Delivery deliver_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_room_;
  std::deque<Slot> slots_;
  std::size_t started_ = 0;  // How many of the first slots a thread has taken.
  std::size_t bytes_ = 0;
  bool closed_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace thence
