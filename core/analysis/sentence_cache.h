// Keeps the facts of a document's sentences from one version to the next, by their text.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/document.h"
#include "analysis/sentence_facts.h"

namespace thence {

class SentenceCache {
 public:
  using Facts = std::shared_ptr<const SentenceFacts>;

  // The facts of the first sentences: of all, unless the budget runs out. Nothing if cancelled.
  // Once all are read, it forgets the sentences that are not among them.
  std::optional<std::vector<Facts>> read(std::span<const std::string_view> sentences,
                                         const Effort&);

 private:
  // Each key lies in its own facts.
  std::unordered_map<std::string_view, Facts> known_;
};

}  // namespace thence
