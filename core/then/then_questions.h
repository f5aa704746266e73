// Builds the reader model's questions about a "then" or a similar anaphor. Each question reaches no
// farther back than the decision that it serves, and never past its own sentence.
#pragma once

#include <span>

#include "then/question_builder.h"
#include "then/then.h"

namespace thence {

PlacedQuestion class_question(const Passage&, Place then);

// A query for each candidate, also for one that lies outside the text that is read.
PlacedQuestion antecedent_question(const Passage&, SentenceId, TokenRange anaphor,
                                   std::span<const Antecedent> candidates);

// Whether "then" or "than" belongs in this place. The word itself is hidden.
PlacedQuestion swap_question(const Passage&, Place);

}  // namespace thence
