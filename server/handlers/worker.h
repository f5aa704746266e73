// The thread that analyses. It caches each document's analysis and findings, and updates them after
// each edit. Queued edits are merged, and work on an outdated version stops at once. A large new
// text is parsed in growing slices, which an edit to any other document interrupts.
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
  // `deliver` is called on the worker's thread.
  explicit Worker(std::function<void(std::shared_ptr<const Snapshot>)> deliver,
                  bool low_priority = false);
  ~Worker();

  void submit(DocumentState, Changes);
  // Frees a document's cached analysis.
  void forget(const std::string& uri);

 private:
  struct Job {
    DocumentState state;  // With neither a text nor a work, it means `forget`.
    Changes changes;
    std::size_t budget = 0;
    std::size_t unread_at_first = 0;
  };
  struct CachedDocument {
    Document document;
    Checker checker;
    std::optional<UndatedAnalysis> undated;  // While the date is assumed.
  };

  // Does one slice of the first job. Returns whether any job is left.
  bool step();
  // Returns whether the job is finished.
  bool work_on(Job&);
  bool analyse(Job&, CachedDocument&);
  static std::optional<Revision> update(const Job&, CachedDocument&, const Effort&);

  std::function<void(std::shared_ptr<const Snapshot>)> deliver_;
  std::map<std::string, CachedDocument> cache_;  // Only the worker's thread touches these.
  std::atomic<bool> interrupted_ = false;

  std::mutex mutex_;  // Guards the four below.
  std::deque<Job> jobs_;
  std::string running_uri_;
  bool running_later_slice_ = false;
  bool stopping_ = false;

  Background background_;
};

}  // namespace thence
