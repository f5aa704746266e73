// The thread that analyses. It keeps each document's analysis and findings, and mends them edit by
// edit. Edits that wait are merged, and work on an older draft stops at once. Much new text is read
// in growing slices, which step aside for an edit to any other document.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <mutex>

#include "checks/checker.h"
#include "handlers/assumed_date.h"
#include "handlers/background.h"
#include "handlers/buffer.h"
#include "handlers/snapshot.h"

namespace thence {

class Worker {
 public:
  // `deliver` is called on the worker's thread, which with `gives_way` runs after all others.
  explicit Worker(std::function<void(std::shared_ptr<const Snapshot>)> deliver,
                  bool gives_way = false);
  ~Worker();

  void submit(Draft, Changes);
  // Frees what is kept of a document.
  void forget(const std::string& uri);

 private:
  struct Job {
    Draft draft;  // Without a text or a work, it asks to forget.
    Changes changes;
    std::size_t budget = 0;
    std::size_t unread_at_first = 0;
  };
  struct Kept {
    Document document;
    Checker checker;
    std::optional<UndatedTwin> twin;  // While the date is assumed.
  };

  // Does one slice of the first job. Returns whether any job is left.
  bool step();
  // Returns whether the job is finished.
  bool work_on(Job&);
  bool analyse(Job&, Kept&);
  static std::optional<Revision> update(const Job&, Kept&, const Effort&);

  std::function<void(std::shared_ptr<const Snapshot>)> deliver_;
  std::map<std::string, Kept> kept_;  // Only the worker's thread touches these.
  std::atomic<bool> interrupted_ = false;

  std::mutex mutex_;  // Guards the four below.
  std::deque<Job> jobs_;
  std::string running_uri_;
  bool running_later_slice_ = false;
  bool stopping_ = false;

  Background background_;
};

}  // namespace thence
