#include "handlers/reader_thread.h"

#include <algorithm>

namespace thence {

void ReaderThread::enqueue(const std::string& uri, const std::shared_ptr<Answers>& answers,
                           bool first) {
  {
    const std::scoped_lock lock(mutex_);
    const auto own = std::ranges::find(queue_, uri, &QueueEntry::uri);
    if (own != queue_.end() && !first) return;
    if (own != queue_.end()) queue_.erase(own);
    queue_.insert(first ? queue_.begin() : queue_.end(), {uri, answers});
  }
  background_.wake();
}

bool ReaderThread::answer_one(const QueueEntry& entry) const {
  const std::shared_ptr<Answers> answers = entry.answers.lock();
  std::string fault;
  try {
    if (!answers || !answers->answer_next()) return false;
  } catch (const std::exception& error) {
    fault = error.what();
  }
  on_answer_(entry.uri, fault);
  return true;
}

bool ReaderThread::step() {
  std::unique_lock lock(mutex_);
  if (queue_.empty()) return false;
  const QueueEntry entry = queue_.front();
  lock.unlock();
  if (answer_one(entry)) return true;
  lock.lock();
  // It may have been given new questions meanwhile.
  std::erase_if(queue_, [](const QueueEntry& each) {
    const std::shared_ptr<Answers> answers = each.answers.lock();
    return !answers || !answers->backlog().unanswered;
  });
  return !queue_.empty();
}

}  // namespace thence
