// The candidates for a clause's reference time, and what the ranker sees of the clause and of each.
#pragma once

#include <optional>
#include <vector>

#include "learn/ranker.h"
#include "then/passage.h"

namespace thence {

// Walks through a document, sentence by sentence.
class ReferenceChoices {
 public:
  explicit ReferenceChoices(const Passage& passage) : passage_(passage) {}

  // Sentences are entered in order, each before its clauses are asked for.
  void enter(SentenceId);

  // The same for every clause of the sentence. The first is none: the document's date.
  const std::vector<std::optional<TimeId>>& candidates() const { return candidates_; }
  const std::string& value(std::size_t candidate) const;

  // Without `option_vectors`, which depend on earlier decisions.
  Choice choice(ClauseId) const;

 private:
  void leave_sentence();
  void describe_clause(ClauseId, Features&) const;
  void describe_time(ClauseId, std::size_t candidate, Features&) const;

  const Passage& passage_;
  SentenceId sentence_ = 0;
  std::vector<TimeId> recent_;  // The latest mention of each of the last few values, latest first.
  std::optional<TimeId> lead_;  // The first date that the text gives an event.
  float reporting_ = 0;         // The share of recent sentences whose main verb reports.
  float past_ = 0;              // The share of them in the past tense.
  const Clause* previous_main_ = nullptr;
  std::vector<std::optional<TimeId>> candidates_;
  std::vector<std::vector<std::uint32_t>> topics_;  // The content words of each one's sentence.
  std::vector<std::uint32_t> own_topic_;
};

// The clause at the root of the sentence, or else its first.
std::optional<ClauseId> main_clause(const Parse&);

}  // namespace thence
