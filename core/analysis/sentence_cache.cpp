#include "analysis/sentence_cache.h"

#include <atomic>
#include <future>
#include <unordered_set>

namespace thence {
namespace {

// Fewer sentences than this are read sooner than a thread starts.
constexpr std::size_t kSentencesAThread = 16;

// A sentence's place stays empty if the work is cancelled first.
std::vector<SentenceCache::Facts> read_all(std::span<const std::string_view> sentences,
                                           const Effort& effort) {
  std::vector<SentenceCache::Facts> facts(sentences.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t n = next++; n < sentences.size(); n = next++) {
      if (effort.cancelled && effort.cancelled()) return;
      facts[n] = std::make_shared<const SentenceFacts>(read_sentence(sentences[n]));
    }
  };
  const std::size_t threads =
      std::min<std::size_t>(effort.threads, sentences.size() / kSentencesAThread);
  std::vector<std::future<void>> others;
  for (std::size_t n = 1; n < threads; ++n) others.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& other : others) other.get();
  return facts;
}

}  // namespace

std::optional<std::vector<SentenceCache::Facts>> SentenceCache::read(
    std::span<const std::string_view> sentences, const Effort& effort) {
  std::vector<std::string_view> unread;
  std::unordered_set<std::string_view> listed;
  std::size_t count = 0;
  for (std::size_t spent = 0; count < sentences.size(); ++count) {
    const std::string_view text = sentences[count];
    if (known_.contains(text) || !listed.insert(text).second) continue;
    if (spent >= effort.budget && !unread.empty()) break;
    unread.push_back(text);
    spent += text.size();
  }

  bool cancelled = false;
  for (Facts& facts : read_all(unread, effort)) {
    cancelled = cancelled || !facts;
    if (facts) known_.emplace(facts->parse.text, facts);
  }
  if (cancelled) return std::nullopt;

  std::vector<Facts> found;
  found.reserve(count);
  for (const std::string_view text : sentences.first(count)) found.push_back(known_.at(text));
  // A little slack keeps an undo free, and the sweep rare.
  constexpr std::size_t kSlack = 64;
  if (count == sentences.size() && known_.size() > count + kSlack) {
    known_.clear();
    for (const Facts& facts : found) known_.emplace(facts->parse.text, facts);
  }
  return found;
}

}  // namespace thence
