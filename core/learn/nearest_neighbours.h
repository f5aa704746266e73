// Memory-based learning as TiMBL's IB1 does it: overlap distance, gain-ratio weights, and a k that
// counts the nearest distinct distances rather than instances.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace thence {

class NearestNeighbours {
 public:
  struct Verdict {
    std::uint32_t label = 0;
    std::vector<std::uint32_t> votes;  // The votes for each label, among the k nearest distances.
  };

  // `values` holds each instance's features in turn. Both must outlive this.
  NearestNeighbours(std::span<const std::uint32_t> values, std::span<const std::uint32_t> labels);

  Verdict classify(std::span<const std::uint32_t> features, std::size_t k) const;
  // Classifies a stored instance by all the others. The feature weights still come from all
  // instances.
  Verdict leave_out(std::size_t instance, std::size_t k) const;

 private:
  Verdict vote(std::span<const std::uint32_t> features, std::size_t k,
               std::optional<std::size_t> left_out) const;

  std::span<const std::uint32_t> values_;
  std::span<const std::uint32_t> labels_;
  std::vector<std::uint32_t> frequencies_;  // Of each label.
  std::vector<double> weights_;
};

}  // namespace thence
