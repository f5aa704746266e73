// Chooses each word's head so that the arcs form one tree.
#pragma once

#include <vector>

#include "base/range.h"
#include "learn/matrix.h"

namespace thence {

// scores[i][j] is for j as the head of i, and scores[i][i] for i as the root. Each word takes its
// best head, and a cycle is then broken where that loses least. The diagonal is overwritten.
std::vector<TokenId> best_tree(Matrix& scores);

}  // namespace thence
