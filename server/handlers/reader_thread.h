// Has the reader answer the documents' questions in the background. It never touches an analysis,
// and gives way to every other thread, so typing does not wait for it.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "reader/answers.h"

namespace thence {

class ReaderThread {
 public:
  // It is called on this thread after each question, with the fault if there was one.
  using OnAnswer = std::function<void(const std::string& uri, const std::string& fault)>;

  explicit ReaderThread(OnAnswer on_answer) : on_answer_(std::move(on_answer)) {}
  ~ReaderThread();

  // With `first`, this document's questions come before all others.
  void serve(const std::string& uri, const std::shared_ptr<Answers>&, bool first);

 private:
  struct Turn {
    std::string uri;
    std::weak_ptr<Answers> answers;  // They go when the document is closed.
  };

  void run();
  bool answer_one(const Turn&) const;

  OnAnswer on_answer_;
  std::mutex mutex_;  // Guards the two below.
  std::deque<Turn> turns_;
  bool stopping_ = false;
  std::condition_variable wake_;
  std::thread thread_;  // Started by the first question.
};

}  // namespace thence
