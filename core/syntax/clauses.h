// Finds a sentence's clauses in its dependency tree. It marks the same kinds as CLAUSE-IT, the tool
// that the papers used (top-level, gapped, relative and complement), and also adverbial clauses.
#pragma once

#include "syntax/parse.h"

namespace thence {

// Fills in `clauses`, and each word's `clause`.
void find_clauses(Parse&);

// Lists the clauses in reading order, except that a parent always comes before its children.
std::vector<ClauseId> clauses_from_the_top(const Parse&);

}  // namespace thence
