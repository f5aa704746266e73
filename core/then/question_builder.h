// Builds a question for the reader model from some words of a document. The question's text does
// not depend on markup, line wrapping or the shape of quotation marks.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "reader/question.h"
#include "then/passage.h"

namespace thence {

class QuestionBuilder {
 public:
  explicit QuestionBuilder(const Passage& passage) : passage_(passage) {}

  // Words must be added in reading order.
  void add(SentenceId, TokenRange);
  // Adds at most `tokens` words before this one, from its sentence and the `sentences` before that.
  void add_before(Place, TokenId tokens, SentenceId sentences);
  // Adds the words between asterisks.
  void add_marked(SentenceId, TokenRange);
  // Adds one mask in place of the words. It takes the place of the first of them.
  void add_hidden(SentenceId, TokenRange);
  // Starts a new line, after which any words may follow.
  void skip() { last_.reset(); }

  // Where a word starts in the text, or kWholePassage if it is not there.
  std::uint32_t offset(Place) const;
  void ask(Head, std::uint32_t first, std::uint32_t second, std::array<int, 3> features = {});

  const Question& question() const { return question_; }
  // Each word that has been added, with its offset.
  const std::vector<std::pair<Place, std::uint32_t>>& words() const { return words_; }

 private:
  void start_word(Place);

  const Passage& passage_;
  Question question_;
  std::vector<std::pair<Place, std::uint32_t>> words_;
  std::optional<Place> last_;
};

// A question with the places of its words, which training needs in order to label it.
struct PlacedQuestion : Question {
  explicit PlacedQuestion(const QuestionBuilder& builder)
      : Question(builder.question()), words(builder.words()) {}

  std::vector<std::pair<Place, std::uint32_t>> words;
};

}  // namespace thence
