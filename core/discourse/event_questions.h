// The questions about clauses that the reader model is asked under `--reader full`, and its
// answers.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "then/question_builder.h"

namespace thence {

// One question covers a run of a paragraph's sentences, with some words before it as context. Its
// first queries score each option for the reference time of each clause's verb. The rest score the
// order of `pairs`.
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

// The question for the run that holds this sentence. It depends on that paragraph and the two
// sentences before it.
ClauseQuestion clause_question(const Passage&, SentenceId);

// The sentences whose questions may change with these.
SentenceRange sentences_with_changed_questions(const Passage&, SentenceRange changed);

// Gives the reader model's scores for one run after another. They are empty until it has answered,
// and always if it is not asked about clauses.
class ClauseAnswers {
 public:
  ClauseAnswers(const Passage& passage, bool lists_questions)
      : passage_(passage), lists_questions_(lists_questions) {}

  void enter(SentenceId);

  // A score for each option and each anchor.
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
