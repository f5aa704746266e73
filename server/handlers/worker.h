// The thread that analyses. It keeps only the newest draft of each document, and drops work on an
// older one at once. A long text goes in growing slices, each of which gives a provisional snapshot
// and steps aside for an edit to any other document.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "handlers/snapshot.h"

namespace thence {

class Worker {
 public:
  // `deliver` is called on the worker's thread.
  explicit Worker(std::function<void(std::shared_ptr<const Snapshot>)> deliver);
  ~Worker();

  void submit(Draft);
  // Frees what is cached of a document.
  void forget(const std::string& uri);

 private:
  struct Job {
    Draft draft;  // Without a text, it asks to forget.
    std::size_t budget = 0;
  };

  void run();
  // Null if it was interrupted.
  std::shared_ptr<const Snapshot> work_on(const Job&);

  std::function<void(std::shared_ptr<const Snapshot>)> deliver_;
  std::map<std::string, Document> documents_;  // Only the worker's thread touches these.
  std::atomic<bool> interrupted_ = false;

  std::mutex mutex_;  // Guards the four below.
  std::deque<Job> jobs_;
  std::string running_uri_;
  bool running_later_slice_ = false;
  bool stopping_ = false;

  std::condition_variable wake_;
  std::thread thread_;
};

}  // namespace thence
