// Declares the jobs of thence-examples that are outside main.cpp, and the helpers that all jobs
// share.
#pragma once

#include <nlohmann/json.hpp>

#include "document/document.h"
#include "learn/ranker.h"
#include "reader/question.h"

namespace thence {

using Json = nlohmann::json;

Json json_of(Range);
Json json_of(const Matrix&);
Json json_of(const Choice&);
Json json_of(const Question&);

// Analyses a row's `text`, by its `format` and `date`.
std::shared_ptr<const Analysis> read(const Json& row);

// The age classifier's input for the number at `start`, or null if that number is not a candidate.
Json age_example(const Json& row);
// The names and pronouns of a text, and with `nouns` its nouns for people, as the classifier of
// personhood sees them.
Json mention_examples(const Json& row);
// Each "he" and "she" of a text as the ranker sees it, with the mentions of its candidates.
Json pronoun_examples(const Json& row);

// The pairs of mentions that the model of events is asked about, and the links of a document.
Json event_pair_examples(const Json& row);
Json event_link_examples(const Json& row);

// The candidates for the anaphor from `start` to `end`, as the ranker and the reader see them.
Json anaphor_example(const Json& row);
// The reader's questions about each "then" and "than", and about each run of sentences.
Json word_questions(const Json& row);
Json clause_questions(const Json& row);
// What the installed reader answers to a question.
Json reader_answer(const Json& row);

// Each date of a document, with the tense classifier's features for it.
Json tense_examples(const Json& row);

}  // namespace thence
