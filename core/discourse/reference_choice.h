// Lists the candidates for a clause's reference time, with the ranker's features for the clause and
// for each candidate.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "learn/ranker.h"
#include "then/passage.h"

namespace thence {

// A time more than this many sentences back is no longer a candidate.
inline constexpr SentenceId kLongestMemory = 40;

// Which of the last main clauses were reporting verbs or in the past tense. The lowest bit of each
// set is the latest clause.
struct ClauseHistory {
  std::uint32_t reporting = 0;
  std::uint32_t past = 0;
  std::optional<std::pair<Tense, Aspect>> last;

  friend bool operator==(const ClauseHistory&, const ClauseHistory&) = default;
};

// Walks through a document, sentence by sentence.
class ReferenceChoices {
 public:
  // The history is that of the sentences before `from`.
  explicit ReferenceChoices(const Passage&, SentenceId from = 0, ClauseHistory = {});

  // Sentences are entered in order, each before its clauses are asked for.
  void enter(SentenceId);
  // Moves past the sentences before this one.
  void advance_to(SentenceId);
  const ClauseHistory& clause_history() const { return clause_history_; }

  // The same for every clause of the sentence. The first is none: the document's date.
  const std::vector<std::optional<TimeId>>& candidates() const { return candidates_; }

  // Without `option_vectors`, which depend on earlier decisions.
  Choice choice(ClauseId) const;

 private:
  void note_times(SentenceId);
  std::optional<TimeId> lead() const;
  void describe_clause(ClauseId, Features&) const;
  void describe_time(ClauseId, std::size_t candidate, Features&) const;

  const Passage& passage_;
  SentenceId sentence_ = 0;
  std::vector<TimeId> recent_;  // The latest mention of each of the last few values, latest first.
  std::optional<TimeId> lead_;
  ClauseHistory clause_history_;
  std::pair<int, int> genre_;  // The shares of recent clauses that report, and that are past.
  std::vector<std::optional<TimeId>> candidates_;
  // The content words of each candidate's sentence.
  std::vector<std::vector<std::uint32_t>> topics_;
  std::vector<std::uint32_t> own_topic_;
};

// The first date that the text gives an event.
std::optional<TimeId> lead_of(const Passage&);

// The clause at the root of the sentence, or else its first.
std::optional<ClauseId> main_clause(const Parse&);

}  // namespace thence
