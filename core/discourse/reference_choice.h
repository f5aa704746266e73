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
  explicit ReferenceChoices(const Passage&);
  // The history is that of the sentences before `from`, and `lead` is the whole document's.
  ReferenceChoices(const Passage&, SentenceId from, ClauseHistory, std::optional<TimeId> lead);

  // Sentences are entered in order, each before its clauses are asked for.
  void enter(SentenceId);
  // Moves past the sentences before this one.
  void advance_to(SentenceId);
  // The same, in bounded time, where only the sentence that it stands at may have clauses.
  void skip_to(SentenceId);
  const ClauseHistory& clause_history() const { return clause_history_; }

  // The same for every clause of the sentence. The first is none: the document's date.
  const std::vector<std::optional<TimeId>>& candidates() const { return candidates_; }

  // Without `option_vectors`, which depend on earlier decisions.
  Choice choice(ClauseId) const;

 private:
  // What the features read of a candidate, whichever clause it is offered for.
  struct Traits {
    TimeId time = 0;
    std::vector<std::uint32_t> topic;  // The content words of its sentence.
    std::ptrdiff_t overlap = 0;        // How many words of the current sentence are among them.
    int against_today = 0;
    bool is_quoted = false;
  };

  const Traits& traits_of(TimeId) const;
  void note_times(SentenceId);
  std::optional<TimeId> lead() const;
  void describe_clause(ClauseId, bool is_quoted, Features&) const;
  void describe_time(ClauseId, bool is_quoted, TimeId, Features&) const;

  const Passage& passage_;
  SentenceId sentence_ = 0;
  std::vector<TimeId> recent_;  // The latest mention of each of the last few values, latest first.
  std::optional<TimeId> lead_;
  ClauseHistory clause_history_;
  std::pair<int, int> genre_;  // The shares of recent clauses that report, and that are past.
  std::vector<std::optional<TimeId>> candidates_;
  std::vector<Traits> traits_;  // Kept for as long as the time stays a candidate.
  std::vector<std::uint32_t> own_topic_;
};

// The first date that these sentences give an event. That of the whole text is its lead.
std::optional<TimeId> lead_among(const Passage&, SentenceRange);

// The clause at the root of the sentence, or else its first.
std::optional<ClauseId> main_clause(const Parse&);

}  // namespace thence
