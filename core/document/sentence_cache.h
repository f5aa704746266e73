// Gives sentences their parses. It parses each text once, and not at all if an edit has just taken
// away a sentence with that text.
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

// How much one call may do.
struct Effort {
  unsigned threads = 1;
  // It stops once this many bytes of new prose are parsed.
  std::size_t budget = std::numeric_limits<std::size_t>::max();
  // Asked now and then, from any of the threads.
  std::function<bool()> cancelled;
  // Called as soon as a new document's prose and date may be read.
  std::function<void()> on_prose;
  // The parses of another analysis of the same words, which are then not parsed again.
  std::span<const std::shared_ptr<const ParsedSentence>> parsed;
};

class SentenceCache {
 public:
  using Entry = std::shared_ptr<const ParsedSentence>;

  // They stay alive until `clear`.
  void keep(Entry);
  void clear() { *this = {}; }

  // Sets each of `parsed` that is null to the entry of its text. Returns the bytes of the texts
  // that are left, because the budget ran out or the work was cancelled.
  std::size_t fill(std::span<Entry> parsed, std::span<const std::string_view> texts, const Effort&);

 private:
  // Each key lies in its own entry.
  std::unordered_map<std::string_view, Entry> known_;
  std::vector<Entry> twins_;  // Those whose text was known already.
};

}  // namespace thence
