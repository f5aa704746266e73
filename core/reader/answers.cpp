#include "reader/answers.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <string>

namespace thence {
namespace {

// How many sentences on either side of the focus count as being on the screen.
constexpr std::uint32_t kScreen = 30;
// Typing leaves stale answers in the cache. It holds two answers a sentence, plus this many.
constexpr std::size_t kExtraCacheEntries = 4096;

// FNV-1a. In WebAssembly `std::hash` has 32 bits, and two of a book's questions might share a key.
std::uint64_t key_of(const Question& question) {
  static_assert(std::has_unique_object_representations_v<Query>);
  std::string bytes = question.text;
  bytes.append(reinterpret_cast<const char*>(question.queries.data()),
               question.queries.size() * sizeof(Query));
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return hash;
}

}  // namespace

std::shared_ptr<const Answer> Answers::find(const Question& question) const {
  const Key key = key_of(question);
  const std::scoped_lock lock(mutex_);
  const auto found = cache_.find(key);
  return found == cache_.end() ? nullptr : found->second;
}

std::shared_ptr<const Answer> Answers::ask(const Question& question, std::uint32_t sentence,
                                           std::uint32_t token) {
  const Key key = key_of(question);
  const Location location{sentence, token, question.queries.front().head};
  const std::scoped_lock lock(mutex_);
  auto at = std::ranges::lower_bound(queue_, location, {}, &Queued::location);
  const bool is_queued = at != queue_.end() && at->location == location && at->key == key;
  if (!is_queued && at != queue_.end() && at->location == location) at = queue_.erase(at);
  if (const auto found = cache_.find(key); found != cache_.end()) return found->second;
  if (!is_queued) queue_.insert(at, {location, key, std::make_shared<const Question>(question)});
  return nullptr;
}

void Answers::apply_edit(Splice sentences, std::size_t new_size) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(queue_,
                [&](const Queued& each) { return sentences.replaces(each.location.sentence); });
  for (Queued& each : queue_) sentences.move(each.location.sentence);
  focus_ = sentences.start;
  for (; cache_.size() > 2 * new_size + kExtraCacheEntries; oldest_first_.pop_front())
    cache_.erase(oldest_first_.front());
}

void Answers::drop_questions() {
  const std::scoped_lock lock(mutex_);
  queue_.clear();
}

void Answers::set_focus(std::uint32_t sentence) {
  const std::scoped_lock lock(mutex_);
  focus_ = sentence;
}

void Answers::mark_finding_blocked(std::uint32_t sentence) {
  const std::scoped_lock lock(mutex_);
  const auto sentence_of = [](const Queued& each) { return each.location.sentence; };
  for (Queued& each : std::ranges::equal_range(queue_, sentence, {}, sentence_of))
    each.blocks_finding = true;
}

// Marks every entry with the key, since a text may ask the same question in two places.
void Answers::mark(Key key, Queued::State state) {
  for (Queued& each : queue_) {
    if (each.key == key) each.state = state;
  }
}

void Answers::keep(Key key, Answer answer) {
  const std::scoped_lock lock(mutex_);
  mark(key, Queued::State::kAnswered);
  if (cache_.emplace(key, std::make_shared<const Answer>(std::move(answer))).second)
    oldest_first_.push_back(key);
}

bool Answers::answer_next() {
  std::unique_lock lock(mutex_);
  const auto next = std::ranges::min_element(queue_, {}, [&](const Queued& each) {
    const auto [first, last] = std::minmax(each.location.sentence, focus_);
    return std::tuple(each.state, last - first > kScreen, !each.blocks_finding, last - first);
  });
  if (next == queue_.end() || next->state != Queued::State::kWaiting) return false;
  // The list may change once it is unlocked.
  const Queued begun = *next;  // NOLINT(performance-unnecessary-copy-initialization)
  mark(begun.key, Queued::State::kRunning);
  lock.unlock();
  try {
    keep(begun.key, reader_.answer(*begun.question));
  } catch (...) {
    keep(begun.key, {});  // An empty answer, so that nothing waits for ever.
    throw;
  }
  return true;
}

bool Answers::answer_all(unsigned threads, const std::function<bool()>& between) {
  std::atomic<bool> any = false;
  const auto work = [&] {
    while (answer_next()) {
      any = true;
      if (between && between()) return;
    }
  };
  if (!backlog().unanswered) return false;
  std::vector<std::future<void>> others;
  for (unsigned n = 1; n < threads; ++n)
    others.push_back(std::async(std::launch::async | std::launch::deferred, work));
  work();
  for (std::future<void>& other : others) other.get();
  return any;
}

std::optional<std::pair<std::uint32_t, std::uint32_t>> Answers::take_answered() {
  const std::scoped_lock lock(mutex_);
  std::optional<std::pair<std::uint32_t, std::uint32_t>> taken;
  std::erase_if(queue_, [&](const Queued& each) {
    const std::uint32_t sentence = each.location.sentence;
    if (each.state != Queued::State::kAnswered || (taken && sentence > taken->first + kScreen))
      return false;
    taken = {taken ? taken->first : sentence, sentence};
    return true;
  });
  return taken;
}

Answers::Backlog Answers::backlog() const {
  const std::scoped_lock lock(mutex_);
  Backlog backlog;
  for (const Queued& each : queue_) {
    (each.state == Queued::State::kAnswered ? backlog.answered : backlog.unanswered) = true;
    backlog.blocks_finding = backlog.blocks_finding || each.blocks_finding;
  }
  return backlog;
}

}  // namespace thence
