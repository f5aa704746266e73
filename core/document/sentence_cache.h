// Parses sentences, with a cache keyed by their text. Each text is parsed once, and a sentence that
// an edit removes and puts back is not parsed again.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "document/parsed_sentence.h"

namespace thence {

// The limits and callbacks for one update.
struct Effort {
  unsigned threads = 1;
  // It stops once this many bytes of new prose are parsed.
  std::size_t budget = std::numeric_limits<std::size_t>::max();
  // Polled from any of the threads.
  std::function<bool()> cancelled;
  // Called as soon as a new document's prose and date may be read.
  std::function<void()> on_prose;
  // The parses of another analysis of the same words, which are then not parsed again.
  std::span<const std::shared_ptr<const ParsedSentence>> parsed;
};

class SentenceCache {
 public:
  using Entry = std::shared_ptr<const ParsedSentence>;

  // Adds an entry to the cache, which keeps it alive until `clear`.
  void keep(Entry);
  void clear() { *this = {}; }

  // Fills each null entry of `parsed` with the parse of its text. Returns how many bytes of text
  // are still unparsed, because the budget ran out or the work was cancelled.
  std::size_t fill(std::span<Entry> parsed, std::span<const std::string_view> texts, const Effort&);

 private:
  // Each key points into its own entry.
  std::unordered_map<std::string_view, Entry> known_;
  std::vector<Entry> duplicates_;  // Entries with the same text as one in `known_`, kept alive too.
};

}  // namespace thence
