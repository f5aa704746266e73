// Has the reader answer the documents' questions in the background. It never touches an analysis,
// and gives way to every other thread, so typing does not wait for it.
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
  // It is called on this thread after each question, with the fault if there was one.
  using OnAnswer = std::function<void(const std::string& uri, const std::string& fault)>;

  explicit ReaderThread(OnAnswer on_answer) : on_answer_(std::move(on_answer)) {}

  // With `first`, this document's questions come before all others.
  void serve(const std::string& uri, const std::shared_ptr<Answers>&, bool first);

 private:
  struct Turn {
    std::string uri;
    std::weak_ptr<Answers> answers;  // They go when the document is closed.
  };

  bool step();
  bool answer_one(const Turn&) const;

  OnAnswer on_answer_;
  std::mutex mutex_;  // Guards the turns.
  std::deque<Turn> turns_;
  Background background_{[this] { return step(); }, Background::Priority::kIdle};
};

}  // namespace thence
