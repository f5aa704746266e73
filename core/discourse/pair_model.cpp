#include "discourse/pair_model.h"

#include "discourse/sequence.h"
#include "learn/features.h"
#include "models/models.h"

namespace thence {
namespace {

constexpr std::size_t kSummed = 96;
constexpr std::size_t kMultiplied = 32;
constexpr std::size_t kEnd = kSummed + kMultiplied;
constexpr std::size_t kKept = kEventReach + 1;

struct Model {
  Linear ends{encoder_weights(), "pair_ends"};
  std::span<const float> places = encoder_weights().floats("pair_place");
  Perceptron order{encoder_weights(), "order"};
};

}  // namespace

PairModel::PairModel(const Passage& passage, std::span<const Event> events)
    : passage_(passage), events_(events), ends_(kKept, 2 * kEnd) {}

std::size_t PairModel::place(const Event& earlier, const Event& later) const {
  const TokenId i = earlier.place.token;
  const TokenId j = later.place.token;
  const TokenId head_i = passage_.parse(earlier.place.sentence).words[i].head;
  const TokenId head_j = passage_.parse(later.place.sentence).words[j].head;
  if (earlier.place.sentence != later.place.sentence) return (head_i == i) + 2 * (head_j == j);
  const int tie = head_j == i ? 1 : head_i == j ? 2 : 0;
  return 4 + 4 * tie + bucket(j - i, {4, 8, 16});
}

Matrix PairModel::judge(EventId first, EventId id) {
  static const Model model;
  const Event& event = events_[id];
  Matrix vector(1, kVectorWidth);
  passage_.sentences()[event.place.sentence].vectors->copy(event.place.token, vector[0]);
  const Matrix ends = model.ends(vector);
  std::ranges::copy(ends[0], ends_[id % kKept].begin());

  Matrix pairs(id - first, kEnd);
  const float* __restrict second = ends[0].data() + kEnd;
  for (EventId other = first; other < id; ++other) {
    const float* __restrict earlier = ends_[other % kKept].data();
    const float* __restrict bias = &model.places[place(events_[other], event) * kSummed];
    float* __restrict pair = pairs[other - first].data();
    for (std::size_t i = 0; i < kSummed; ++i)
      pair[i] = std::max(earlier[i] + second[i] + bias[i], 0.0F);
    for (std::size_t i = kSummed; i < kEnd; ++i) pair[i] = earlier[i] * second[i];
  }
  return model.order(pairs);
}

}  // namespace thence
