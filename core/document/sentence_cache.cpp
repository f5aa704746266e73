#include "document/sentence_cache.h"

#include <atomic>
#include <future>
#include <utility>

namespace thence {
namespace {

// Parsing fewer sentences than this takes less time than starting a thread.
constexpr std::size_t kLeastSentencesPerThread = 16;

// A larger batch is parsed a little faster, but delays cancellation.
constexpr std::size_t kBatchBytes = 8192;

// The index of each batch's first sentence, and then the number of sentences.
std::vector<std::size_t> batch_starts(std::span<const std::string_view> sentences,
                                      std::size_t most_sentences) {
  std::vector<std::size_t> starts{0};
  for (std::size_t n = 0, bytes = 0; n < sentences.size();) {
    bytes += sentences[n++].size();
    if (bytes < kBatchBytes && n - starts.back() < most_sentences && n < sentences.size()) continue;
    starts.push_back(n);
    bytes = 0;
  }
  return starts;
}

// A sentence's entry stays null if the work is cancelled before it is parsed.
std::vector<SentenceCache::Entry> read_all(std::span<const std::string_view> sentences,
                                           const Effort& effort) {
  const std::size_t threads = std::max<std::size_t>(
      1, std::min<std::size_t>(effort.threads, sentences.size() / kLeastSentencesPerThread));
  const std::vector<std::size_t> starts = batch_starts(sentences, sentences.size() / threads);
  std::vector<SentenceCache::Entry> parsed(sentences.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t batch = next++; batch + 1 < starts.size(); batch = next++) {
      if (effort.cancelled && effort.cancelled()) return;
      std::size_t n = starts[batch];
      for (ParsedSentence& each : read_sentences(sentences.subspan(n, starts[batch + 1] - n)))
        parsed[n++] = std::make_shared<const ParsedSentence>(std::move(each));
    }
  };
  std::vector<std::future<void>> others;
  // If the system refuses a thread, its task is deferred, and finds no work left when it runs.
  for (std::size_t n = 1; n < threads; ++n) {
    others.push_back(std::async(std::launch::async | std::launch::deferred, work));
  }
  work();
  for (std::future<void>& other : others) other.get();
  return parsed;
}

}  // namespace

void SentenceCache::keep(Entry parsed) {
  const auto [known, is_new] = known_.try_emplace(parsed->parse.text, parsed);
  if (!is_new && known->second != parsed) duplicates_.push_back(std::move(parsed));
}

std::size_t SentenceCache::fill(std::span<Entry> parsed, std::span<const std::string_view> texts,
                                const Effort& effort) {
  for (const Entry& shared : effort.parsed) keep(shared);
  std::vector<std::string_view> unread;
  std::unordered_map<std::string_view, std::size_t> index_in_unread;
  std::vector<std::pair<std::size_t, std::size_t>>
      waiting;  // An index in `texts`, and in `unread`.
  std::size_t left = 0;
  for (std::size_t n = 0, spent = 0; n < texts.size(); ++n) {
    if (parsed[n]) continue;
    // Once one has to be left, the rest are not worth looking up.
    if (const auto found = left == 0 ? known_.find(texts[n]) : known_.end();
        found != known_.end()) {
      parsed[n] = found->second;
    } else if (spent >= effort.budget) {
      left += texts[n].size();
    } else {
      const auto [listed, is_new] = index_in_unread.try_emplace(texts[n], unread.size());
      waiting.emplace_back(n, listed->second);
      if (!is_new) continue;
      unread.push_back(texts[n]);
      spent += texts[n].size();
    }
  }

  std::vector<Entry> read = read_all(unread, effort);
  for (const auto& [n, index] : waiting) {
    parsed[n] = read[index];
    if (!parsed[n]) left += texts[n].size();
  }
  // Only another call would look for them.
  for (Entry& entry : read) {
    if (entry && left > 0) keep(std::move(entry));
  }
  return left;
}

}  // namespace thence
