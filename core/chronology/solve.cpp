#include "chronology/solve.h"

#include <algorithm>
#include <map>
#include <set>

#include "calendar/calendar_time.h"

namespace thence {
namespace {

using Clash = Solution::Clash;

// Longer cycles are not minimised, since that takes quadratic time.
constexpr std::size_t kLongestShortened = 32;
// Testing each culprit means solving the component again.
constexpr int kMostCulprits = 8;
// The factors on the probability of a reading that was chosen from several: the first, or a later
// one.
constexpr float kFirstChoice = 0.7F;
constexpr float kLaterChoice = 0.2F;

// A conflict of a generation or more is reported only if its guesses together reach this
// probability.
constexpr float kNearlySure = 0.85F;

Constraint widened(Constraint constraint) {
  constexpr Moment kGeneration = Moment{16} * 365 * kSecondsInDay;
  Extent& gap = constraint.gap;
  const std::int64_t give = unit_number(gap.unit, kGeneration) - unit_number(gap.unit, 0);
  if (constraint.period == 0)
    gap = {gap.unit, std::max(gap.least - give, -kUnbounded),
           std::min(gap.most + give, kUnbounded)};
  return constraint;
}

// A claim and its alternatives.
struct Readings {
  std::uint32_t first = 0;
  std::uint32_t end = 0;

  bool is_choice() const { return end > first + 1; }
};

class Solver {
 public:
  Solver(std::span<const SolverClaim> claims, std::size_t nodes,
         std::optional<std::uint32_t> left_out)
      : claims_(claims), network_(nodes, claims.size()), chosen_(claims.size(), 1) {
    all_.reserve(claims.size());
    for (std::uint32_t id = 0; id < claims.size(); ++id) {
      if (claims[id].is_alternative) {
        ++all_.back().end;
      } else if (id != left_out) {
        all_.push_back({id, id + 1});
      }
    }
  }

  void add_firm() {
    for (const Readings each : all_) {
      if (claims_[each.first].firm && !each.is_choice()) add(each, true);
    }
    // These are only tested and not kept, since choosing one reading would be a guess.
    for (const Readings each : all_) {
      if (claims_[each.first].firm && each.is_choice()) add(each, false);
    }
  }

  void add_guesses(bool reportable) {
    // Choices between people or events come last, when the most is known about them.
    enum Turn : std::uint8_t { kOneReading, kSeveralReadings, kSeveralIdentities };
    for (const Turn turn : {kOneReading, kSeveralReadings, kSeveralIdentities}) {
      for (const Readings each : all_) {
        const SolverClaim& claim = claims_[each.first];
        const Turn own = !each.is_choice()                     ? kOneReading
                         : claim.constraint.gap == kSameMoment ? kSeveralIdentities
                                                               : kSeveralReadings;
        if (own == turn && (!claim.firm || each.is_choice()) &&
            (claim.probability >= kLeastReported) == reportable)
          add(each, true);
      }
    }
  }

  const Network& network() const { return network_; }
  std::vector<Clash>& clashes() { return clashes_; }

 private:
  void add(Readings readings, bool keep) {
    const SolverClaim& claim = claims_[readings.first];
    if (rejected_.contains(claim.statement)) return;
    for (std::uint32_t id = readings.first; id < readings.end; ++id) {
      const auto cycle = keep ? network_.add(claims_[id].constraint, id)
                              : network_.try_out(claims_[id].constraint, id);
      if (!cycle) {
        if (keep && readings.is_choice())
          chosen_[id] = id > readings.first ? kLaterChoice : kFirstChoice;
        return;
      }
    }
    rejected_.insert(claim.statement);
    if (claim.probability < kLeastReported) return;
    // No reading fits. Report the first person or event that misses by less than a generation.
    std::uint32_t meant = readings.first;
    for (std::uint32_t id = readings.first;
         keep && readings.is_choice() && claim.constraint.gap == kSameMoment && id < readings.end;
         ++id) {
      if (network_.try_out(widened(claims_[id].constraint), id)) continue;
      meant = id;
      break;
    }
    if (auto cycle = network_.try_out(claims_[meant].constraint, meant))
      record(std::move(*cycle), meant, !keep || !readings.is_choice());
  }

  // Whether the claims would still clash if the rejected one were widened by a generation.
  bool is_far_out(const Network::Cycle& cycle, std::uint32_t rejected) const {
    std::vector<Constraint> constraints;
    for (const std::uint32_t id : cycle)
      constraints.push_back(id == rejected ? widened(claims_[id].constraint)
                                           : claims_[id].constraint);
    return !can_hold(constraints);
  }

  // Whether the cycle has an age, a length or a step in days or more. A cycle of orders alone has
  // no size to judge it by.
  bool is_measured(const Network::Cycle& cycle) const {
    return std::ranges::any_of(cycle, [&](std::uint32_t id) {
      const Extent gap = claims_[id].constraint.gap;
      return claims_[id].is_checked && gap.unit >= Unit::kDate && gap.most < kUnbounded &&
             gap.least > -kUnbounded;
    });
  }

  void record(Network::Cycle cycle, std::uint32_t rejected, bool may_be_firm) {
    shorten(cycle, rejected);
    Clash clash{.firm = may_be_firm};
    float probability = 1;
    bool is_checked = false;
    for (const std::uint32_t id : cycle) {
      probability *= claims_[id].probability * chosen_[id];
      clash.firm = clash.firm && claims_[id].firm && chosen_[id] == 1;
      is_checked = is_checked || claims_[id].is_checked;
    }
    // So large a miss is more likely a wrong guess than the writer's mistake.
    if (!clash.firm && probability >= kLeastReported && probability < kNearlySure &&
        is_measured(cycle) && is_far_out(cycle, rejected))
      return;
    clash.claims = std::move(cycle);
    if (is_checked && (clash.firm || probability >= kLeastReported))
      clashes_.push_back(std::move(clash));
  }

  void shorten(Network::Cycle& cycle, std::uint32_t rejected) const {
    if (cycle.size() > kLongestShortened) return;
    std::vector<Constraint> rest;
    for (std::size_t spared = cycle.size(); spared-- > 0;) {
      if (cycle[spared] == rejected) continue;
      rest.clear();
      for (const std::uint32_t id : cycle) {
        if (id != cycle[spared]) rest.push_back(claims_[id].constraint);
      }
      if (!can_hold(rest)) cycle.erase(cycle.begin() + static_cast<std::ptrdiff_t>(spared));
    }
  }

  std::span<const SolverClaim> claims_;
  Network network_;
  std::vector<Readings> all_;
  std::vector<float> chosen_;  // Below 1 for a reading that was picked from several.
  std::set<std::uint32_t> rejected_;
  std::vector<Clash> clashes_;
};

// One typo can cause many clashes. If leaving one date out removes all the clashes that involve it,
// and adds none, only the firmest and shortest of them is kept.
void merge_by_culprit(std::span<const SolverClaim> claims, std::size_t nodes,
                      std::vector<Clash>& clashes) {
  const std::size_t found = clashes.size();
  std::set<std::uint32_t> tried;
  for (int round = 0; round < kMostCulprits; ++round) {
    std::map<std::uint32_t, std::uint32_t> counts;
    for (const Clash& clash : clashes) {
      for (const std::uint32_t id : clash.claims) {
        if (claims[id].constraint.is_window && !clash.culprit && !tried.contains(id)) ++counts[id];
      }
    }
    // Of two dates that are in equally many clashes, the later is more likely the mistake.
    const auto most = std::ranges::max_element(
        counts, {}, [](const auto& each) { return std::pair(each.second, each.first); });
    if (most == counts.end() || most->second < 2) return;
    const auto [suspect, count] = *most;
    tried.insert(suspect);
    Solver without(claims, nodes, suspect);
    without.add_firm();
    without.add_guesses(true);
    if (without.clashes().size() + count > found) continue;

    const auto others = std::ranges::stable_partition(clashes, [&](const Clash& clash) {
      return clash.culprit || !std::ranges::binary_search(clash.claims, suspect);
    });
    Clash kept = *std::ranges::min_element(
        others, {}, [](const Clash& clash) { return std::pair(!clash.firm, clash.claims.size()); });
    // If the clashes all involve the same dates they are one conflict, and no date is singled out.
    std::set<std::vector<std::uint32_t>> dates;
    for (Clash& clash : others) {
      std::erase_if(clash.claims,
                    [&](std::uint32_t id) { return !claims[id].constraint.is_window; });
      dates.insert(clash.claims);
    }
    kept.count = static_cast<std::uint32_t>(dates.size());
    if (kept.count > 1) kept.culprit = suspect;
    clashes.erase(others.begin(), others.end());
    clashes.push_back(std::move(kept));
  }
}

std::int64_t width_of(const Limits& limits) {
  return limits.earliest && limits.latest ? *limits.latest - *limits.earliest : kUnbounded;
}

}  // namespace

Solution solve(std::span<const SolverClaim> claims, std::size_t nodes) {
  Solver solver(claims, nodes, std::nullopt);
  solver.add_firm();
  const std::vector<Limits> firm = solver.network().limits();
  solver.add_guesses(true);
  solver.add_guesses(false);
  const std::vector<Limits> guessed = solver.network().limits();

  Solution solution{.clashes = std::move(solver.clashes())};
  if (solution.clashes.size() > 1) merge_by_culprit(claims, nodes, solution.clashes);
  // Guessed bounds are used only if they halve the firm ones, and either those span years or the
  // guess gives the exact day.
  constexpr std::int64_t kNarrow = kSecondsInDay * 366 * 3;
  solution.bounds.reserve(nodes);
  for (NodeId node = 0; node < nodes; ++node) {
    const bool helps =
        (width_of(firm[node]) > kNarrow || width_of(guessed[node]) < kSecondsInDay) &&
        2 * width_of(guessed[node]) < width_of(firm[node]) && width_of(firm[node]) > kSecondsInDay;
    solution.bounds.push_back(helps ? Bounds{guessed[node], Basis::kGuessed} : Bounds{firm[node]});
  }
  return solution;
}

}  // namespace thence
