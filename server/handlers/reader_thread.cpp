#include "handlers/reader_thread.h"

#include <algorithm>

namespace thence {

void ReaderThread::serve(const std::string& uri, const std::shared_ptr<Answers>& answers,
                         bool first) {
  {
    const std::scoped_lock lock(mutex_);
    const auto own = std::ranges::find(turns_, uri, &Turn::uri);
    if (own != turns_.end() && !first) return;
    if (own != turns_.end()) turns_.erase(own);
    turns_.insert(first ? turns_.begin() : turns_.end(), {uri, answers});
  }
  background_.wake();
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

bool ReaderThread::step() {
  std::unique_lock lock(mutex_);
  if (turns_.empty()) return false;
  const Turn turn = turns_.front();
  lock.unlock();
  if (answer_one(turn)) return true;
  lock.lock();
  // It may have been given new questions meanwhile.
  std::erase_if(turns_, [](const Turn& each) {
    const std::shared_ptr<Answers> answers = each.answers.lock();
    return !answers || !answers->backlog().unanswered;
  });
  return !turns_.empty();
}

}  // namespace thence
