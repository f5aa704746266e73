#include "handlers/reader_thread.h"

#include <algorithm>

#include "platform/file.h"

namespace thence {

ReaderThread::~ReaderThread() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void ReaderThread::serve(const std::string& uri, const std::shared_ptr<Answers>& answers,
                         bool first) {
  {
    const std::scoped_lock lock(mutex_);
    const auto own = std::ranges::find(turns_, uri, &Turn::uri);
    if (own != turns_.end() && !first) return;
    if (own != turns_.end()) turns_.erase(own);
    turns_.insert(first ? turns_.begin() : turns_.end(), {uri, answers});
  }
  if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
  wake_.notify_one();
}

bool ReaderThread::answer_one(const Turn& turn) const {
  const std::shared_ptr<Answers> answers = turn.answers.lock();
  std::string fault;
  try {
    if (!answers || !answers->answer_next()) return false;
  } catch (const std::exception& error) {
    fault = error.what();
  }
  on_answer_(turn.uri, fault);
  return true;
}

void ReaderThread::run() {
  lower_thread_priority();
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return stopping_ || !turns_.empty(); });
    if (stopping_) return;
    const Turn turn = turns_.front();
    lock.unlock();
    const bool answered = answer_one(turn);
    lock.lock();
    if (answered) continue;
    // It may have been given new questions meanwhile.
    std::erase_if(turns_, [](const Turn& each) {
      const std::shared_ptr<Answers> answers = each.answers.lock();
      return !answers || !answers->backlog().unanswered;
    });
  }
}

}  // namespace thence
