// Reads a sentence's clauses off its dependency tree. It marks what the papers' CLAUSE-IT does
// (top-level, gapped, relative and complement clauses), and tells adverbial ones apart.
#pragma once

#include "syntax/parse.h"

namespace thence {

// Fills in `clauses`, and each word's `clause`.
void find_clauses(Parse&);

// In reading order, except that each clause comes after the one that embeds it.
std::vector<ClauseId> clauses_from_the_top(const Parse&);

}  // namespace thence
