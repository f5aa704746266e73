#include "learn/ranker.h"

namespace thence {

Ranker::Ranker(const Weights& weights, const std::string& name)
    : table_(weights, name + ".table"),
      common_(weights, name + ".common"),
      option_(weights, name + ".option"),
      output_(weights, name + ".output") {}

Matrix Ranker::score(const Choice& choice) const {
  thread_local Matrix common;
  thread_local Matrix hidden;
  table_.prefetch(choice.common.hashes());
  for (const Features& option : choice.options) table_.prefetch(option.hashes());
  common_.apply(choice.common_vector, common);
  table_.add(choice.common.hashes(), common[0]);

  hidden.reshape(choice.options.size(), table_.width());
  for (std::size_t n = 0; n < choice.options.size(); ++n) {
    std::ranges::copy(common[0], hidden[n].begin());
    table_.add(choice.options[n].hashes(), hidden[n]);
  }
  if (choice.option_vectors.rows() > 0) option_.apply(choice.option_vectors, hidden, Output::kAdd);
  for (std::size_t n = 0; n < choice.options.size(); ++n) rectify(hidden[n]);
  return output_(hidden);
}

std::vector<float> option_probabilities(const Matrix& scores) {
  std::vector<float> shares(scores.rows());
  for (std::size_t n = 0; n < shares.size(); ++n) shares[n] = scores[n][0];
  softmax(shares);
  return shares;
}

}  // namespace thence
