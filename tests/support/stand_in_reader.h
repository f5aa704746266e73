// A reader for tests, which needs no model.
#pragma once

#include <atomic>
#include <functional>

#include "base/hash.h"
#include "reader/question.h"

namespace thence {

class StandInReader : public Reader {
 public:
  using Score = std::function<float(const Question&, const Query&, std::size_t which)>;

  // Its scores are arbitrary, and change with any word of the text or any part of the query.
  StandInReader() : StandInReader(arbitrary) {}
  explicit StandInReader(Score score) : score_(std::move(score)) {}

  Answer answer(const Question& question) const override {
    ++asked;
    Answer scores;
    for (const Query& query : question.queries) {
      for (std::size_t n = 0; n < scores_of(query.head); ++n)
        scores.push_back(score_(question, query, n));
    }
    return scores;
  }

  mutable std::atomic<int> asked = 0;

 private:
  static float arbitrary(const Question& question, const Query& query, std::size_t which) {
    std::uint32_t hash = hash_step(hash_text(question.text), static_cast<std::uint32_t>(which));
    for (const std::uint8_t feature : query.features) hash = hash_step(hash, feature);
    hash = hash_step(hash_step(hash, query.first), query.second);
    return static_cast<float>(hash % 1201) / 100 - 6;
  }

  Score score_;
};

}  // namespace thence
