// Chooses the words that name an event away from its text. They make a whole clause, with its
// subject even where that is shared, and leave out the clauses that have rows of their own.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "syntax/parse.h"

namespace thence::ide {

struct ClauseLabel {
  std::string text;        // An ellipsis stands for words that are left out of the middle.
  std::vector<bool> kept;  // For each token of the sentence.
};

struct LabelledWord {
  TokenId word = 0;
  TokenRange time;  // The expression that dates it, which the label keeps. It may be empty.
};

// `rows` are the words of the sentence that get a label, this one among them.
ClauseLabel label_clause(const Parse&, LabelledWord, std::span<const TokenId> rows);

}  // namespace thence::ide
