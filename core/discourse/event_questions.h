// What the reader is asked about clauses under `--reader full`, and its answers.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "then/question_draft.h"

namespace thence {

// A run of a paragraph's sentences, which the reader takes at one time along with the words before
// it. The question's first queries give each clause's verb each of the options for its reference
// time. The rest order the pairs.
struct ClauseQuestion {
  // The options before those of `times`.
  enum Option : std::uint8_t { kDocumentDate, kOtherTime, kFirstTime };

  SentenceRange sentences;
  std::vector<Place> verbs;  // In reading order.
  std::vector<TimeId> times;
  std::vector<std::pair<Place, Place>> pairs;
  PlacedQuestion question;

  std::size_t options() const { return kFirstTime + times.size(); }
};

// For the run that holds this sentence. It reads that paragraph and two sentences before it.
ClauseQuestion clause_question(const Passage&, SentenceId);

// The sentences whose questions may change with these.
SentenceRange clauses_that_see(const Passage&, SentenceRange changed);

// The reader's scores for one run after another. They are empty until it has answered, and unless
// it reads clauses at all.
class ClauseAnswers {
 public:
  ClauseAnswers(const Passage& passage, bool lists_questions)
      : passage_(passage), lists_questions_(lists_questions) {}

  void enter(SentenceId);

  // For each option and each anchor.
  std::span<const float> references(Place verb) const;
  // The first option that has this value, or else kOtherTime.
  std::size_t option_for(const std::string& value) const;
  std::size_t first_like(std::size_t option) const;

  std::span<const float> order(Place earlier, Place later) const;

 private:
  const Passage& passage_;
  bool lists_questions_;
  std::optional<ClauseQuestion> asked_;
  std::shared_ptr<const Answer> answer_;
};

}  // namespace thence
