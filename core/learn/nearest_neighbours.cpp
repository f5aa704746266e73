#include "learn/nearest_neighbours.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace thence {
namespace {

using Counts = std::vector<std::uint32_t>;

// Distances nearer to each other than this are the same distance.
constexpr double kEpsilon = 1e-12;

double total(const Counts& counts) { return std::accumulate(counts.begin(), counts.end(), 0.0); }

double entropy(const Counts& counts) {
  const double all = total(counts);
  double bits = 0;
  for (const std::uint32_t count : counts) {
    if (count > 0) bits -= count / all * std::log2(count / all);
  }
  return bits;
}

bool is_tied(const Counts& votes) { return std::ranges::count(votes, std::ranges::max(votes)) > 1; }

std::uint32_t winner(const Counts& votes) {
  return static_cast<std::uint32_t>(std::ranges::max_element(votes) - votes.begin());
}

}  // namespace

NearestNeighbours::NearestNeighbours(std::span<const std::uint32_t> values,
                                     std::span<const std::uint32_t> labels)
    : values_(values),
      labels_(labels),
      frequencies_(std::ranges::max(labels) + 1),
      weights_(values.size() / labels.size()) {
  for (const std::uint32_t label : labels) ++frequencies_[label];
  for (std::size_t feature = 0; feature < weights_.size(); ++feature) {
    std::map<std::uint32_t, Counts> by_value;
    for (std::size_t n = 0; n < labels.size(); ++n) {
      const std::uint32_t value = values[n * weights_.size() + feature];
      ++by_value.try_emplace(value, frequencies_.size()).first->second[labels[n]];
    }
    double gain = entropy(frequencies_);
    Counts sizes;
    for (const auto& [value, counts] : by_value) {
      gain -= total(counts) / total(frequencies_) * entropy(counts);
      sizes.push_back(static_cast<std::uint32_t>(total(counts)));
    }
    weights_[feature] = sizes.size() > 1 ? std::max(gain, 0.0) / entropy(sizes) : 0;
  }
}

NearestNeighbours::Verdict NearestNeighbours::classify(std::span<const std::uint32_t> features,
                                                       std::size_t k) const {
  return vote(features, k, std::nullopt);
}

NearestNeighbours::Verdict NearestNeighbours::leave_out(std::size_t instance, std::size_t k) const {
  return vote(values_.subspan(instance * weights_.size(), weights_.size()), k, instance);
}

NearestNeighbours::Verdict NearestNeighbours::vote(std::span<const std::uint32_t> features,
                                                   std::size_t k,
                                                   std::optional<std::size_t> left_out) const {
  // One distance more than k is kept, to settle a tie.
  std::vector<std::pair<double, Counts>> rings;
  for (std::size_t n = 0; n < labels_.size(); ++n) {
    if (n == left_out) continue;
    double distance = 0;
    for (std::size_t f = 0; f < weights_.size(); ++f) {
      distance += values_[n * weights_.size() + f] == features[f] ? 0 : weights_[f];
    }
    auto ring = std::ranges::find_if(rings, [&](auto& r) { return r.first > distance - kEpsilon; });
    if (ring == rings.end() && rings.size() > k) continue;
    if (ring == rings.end() || ring->first > distance + kEpsilon) {
      ring = rings.emplace(ring, distance, Counts(frequencies_.size()));
    }
    ++ring->second[labels_[n]];
    if (rings.size() > k + 1) rings.pop_back();
  }

  const auto votes_within = [&](std::size_t count) {
    Counts votes(frequencies_.size());
    for (std::size_t r = 0; r < std::min(count, rings.size()); ++r) {
      std::ranges::transform(votes, rings[r].second, votes.begin(), std::plus());
    }
    return votes;
  };
  const Counts votes = votes_within(k);
  if (!is_tied(votes)) return {winner(votes), votes};
  if (const Counts wider = votes_within(k + 1); !is_tied(wider)) return {winner(wider), wider};
  // Of the labels that tie, the commonest overall wins.
  Counts tied = frequencies_;
  if (left_out) --tied[labels_[*left_out]];
  for (std::size_t label = 0; label < tied.size(); ++label) {
    if (votes[label] < std::ranges::max(votes)) tied[label] = 0;
  }
  return {winner(tied), votes};
}

}  // namespace thence
