// Chooses the words that label an event in a timeline or an outline. A label is a whole clause,
// with its subject even if that is shared with another clause. It leaves out clauses that have rows
// of their own.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "syntax/parse.h"

namespace thence::ide {

struct ClauseLabel {
  std::string text;        // An ellipsis stands for words that are left out of the middle.
  std::vector<bool> kept;  // For each token of the sentence, whether the label has it.
};

struct LabelledWord {
  TokenId word = 0;
  TokenRange time;  // The expression that dates it, which the label keeps. It may be empty.
};

// `rows` are all the sentence's words that get a label, including this one.
ClauseLabel label_clause(const Parse&, LabelledWord, std::span<const TokenId> rows);

}  // namespace thence::ide
