// Scores the options of a choice with one hidden layer, over hashed features and dense vectors, as
// core/train/ranker.py does. A classifier is a ranker with one option and a score for each class.
#pragma once

#include <string>
#include <vector>

#include "learn/hashed_features.h"
#include "learn/layers.h"

namespace thence {

struct Choice {
  Features common;
  Matrix common_vector;  // One row.
  std::vector<Features> options;
  Matrix option_vectors;  // A row for each option, or none at all.
};

class Ranker {
 public:
  Ranker(const Weights&, const std::string& name);

  // A row of scores for each option.
  Matrix score(const Choice&) const;

 private:
  Table table_;
  Linear common_;
  Linear option_;
  Linear output_;
};

// The probability of each option, from the first of its scores.
std::vector<float> option_probabilities(const Matrix& scores);

}  // namespace thence
