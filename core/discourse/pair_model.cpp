#include "discourse/pair_model.h"

#include "discourse/sequence.h"
#include "learn/hashed_features.h"
#include "models/models.h"

namespace thence {
namespace {

constexpr std::size_t kSummed = 96;
constexpr std::size_t kMultiplied = 32;
constexpr std::size_t kEnd = kSummed + kMultiplied;
constexpr std::size_t kVerdicts = 4;
constexpr std::size_t kKept = kEventReach + 1;

struct Model {
  Linear ends{encoder_weights(), "pair_ends"};
  std::span<const float> places = encoder_weights().floats("pair_place");
  Perceptron order{encoder_weights(), "order"};
};

}  // namespace

PairModel::PairModel(const Passage& passage, std::span<const Event> events)
    : passage_(passage), events_(events), ends_(kKept, kEnd) {}

std::size_t PairModel::place(const Event& earlier, const Event& later) const {
  const TokenId i = earlier.place.token;
  const TokenId j = later.place.token;
  const TokenId head_i = passage_.parse(earlier.place.sentence).words[i].head;
  const TokenId head_j = passage_.parse(later.place.sentence).words[j].head;
  if (earlier.place.sentence != later.place.sentence) return (head_i == i) + 2 * (head_j == j);
  const int arc = head_j == i ? 1 : head_i == j ? 2 : 0;
  return 4 + 4 * arc + bucket(j - i, {4, 8, 16});
}

bool PairModel::knows(EventId id) const {
  const Event& event = events_[id];
  const Word& word = passage_.parse(event.place.sentence).words[event.place.token];
  return event.clause != nullptr || word.pos == Pos::kVerb;
}

Matrix PairModel::judge(EventId first, EventId id) {
  static const Model model;
  Matrix judged(id - first, kVerdicts);
  if (!knows(id)) return judged;

  thread_local Matrix vector(1, kVectorWidth);
  thread_local Matrix ends;
  const Event& event = events_[id];
  passage_.sentences()[event.place.sentence].vectors->copy(event.place.token, vector[0]);
  model.ends.apply(vector, ends);
  std::ranges::copy(ends[0].first(kEnd), ends_[id % kKept].begin());

  thread_local Matrix pairs;
  thread_local std::vector<EventId> others;
  others.clear();
  for (EventId other = first; other < id; ++other) {
    if (knows(other)) others.push_back(other);
  }
  pairs.reshape(others.size(), kEnd);
  const float* second = ends[0].data() + kEnd;
  for (std::size_t n = 0; n < others.size(); ++n) {
    const float* earlier = ends_[others[n] % kKept].data();
    const std::span<float> sums = pairs[n].first(kSummed);
    add(earlier, second, sums);
    add(sums.data(), &model.places[place(events_[others[n]], event) * kSummed], sums);
    rectify(sums);
    multiply(earlier + kSummed, second + kSummed, pairs[n].subspan(kSummed));
  }
  const Matrix scores = model.order(pairs);
  for (std::size_t n = 0; n < others.size(); ++n) {
    std::copy_n(scores[n].begin(), kVerdicts, judged[others[n] - first].begin());
  }
  return judged;
}

}  // namespace thence
