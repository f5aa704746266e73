// Runs the reader on the documents' pending questions, in the background. It never touches an
// analysis, and has the lowest priority, so typing does not wait for it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "handlers/background.h"
#include "reader/answers.h"

namespace thence {

class ReaderThread {
 public:
  // Called on the reader's thread after each question. `fault` is empty unless the question failed.
  using OnAnswer = std::function<void(const std::string& uri, const std::string& fault)>;

  explicit ReaderThread(OnAnswer on_answer) : on_answer_(std::move(on_answer)) {}

  // Queues a document's questions. With `first`, they go before all others.
  void enqueue(const std::string& uri, const std::shared_ptr<Answers>&, bool first);

 private:
  struct QueueEntry {
    std::string uri;
    std::weak_ptr<Answers> answers;  // Expires when the document is closed.
  };

  bool step();
  bool answer_one(const QueueEntry&) const;

  OnAnswer on_answer_;
  std::mutex mutex_;  // Guards the queue.
  std::deque<QueueEntry> queue_;
  Background background_{[this] { return step(); }, Background::Priority::kIdle};
};

}  // namespace thence
