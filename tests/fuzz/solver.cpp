// Reads the input as claims about three points, five bytes to a claim, and solves them. Where the
// points are kept within ten days, the answers must be those of trying every day for each.
#include <algorithm>
#include <array>
#include <vector>

#include "calendar/calendar_time.h"
#include "chronology/solve.h"
#include "target.h"

namespace thence {
namespace {

constexpr NodeId kNodes = 3;
constexpr std::int64_t kFirstDay = 19410;  // 22 February 2023, so the days span the month's end.
constexpr std::int64_t kDays = 10;
constexpr std::size_t kClaimBytes = 5;
constexpr std::size_t kMostClaims = 24;

using Days = std::array<std::int64_t, kNodes>;

Constraint constraint_in(std::string_view bytes, bool is_tiny) {
  const auto byte = [&](std::size_t n) { return static_cast<std::uint8_t>(bytes[n]); };
  const NodeId from = byte(0) % kNodes;
  const NodeId to = byte(0) / kNodes % kNodes;
  const std::int64_t least = is_tiny ? byte(1) % 10 - 5 : (byte(1) - 128) * (1 + byte(0) / 9);
  const std::int64_t most = least + byte(2) % (is_tiny ? 6 : 64);
  const auto unit = static_cast<Unit>(is_tiny ? 1 + byte(3) / 8 % 3 : byte(3) / 8 % 5);
  const std::int64_t now = unit_number(unit, kFirstDay * kSecondsInDay) + 5;
  switch (byte(3) % 8) {
    case 0:
      return {to, to, {Unit::kDay, byte(1) % 7, byte(1) % 7 + byte(2) % 2}, 7, true};
    case 1:
      return {to, to, {Unit::kDate, 50 + byte(1) % 12, 62 + byte(2) % 4}, kDatesInYear, true};
    case 2:
      return {to, to, {unit, now + least, now + most}, 0, true};
    case 3:
      return {from, to, {unit, least, kUnbounded}};
    default:
      return {from, to, {unit, least, most}};
  }
}

bool holds(const Constraint& each, const Days& days) {
  const auto& [unit, least, most] = each.gap;
  std::int64_t number = unit_number(unit, days[each.to] * kSecondsInDay);
  if (!each.is_window) number -= unit_number(unit, days[each.from] * kSecondsInDay);
  if (each.period > 0)
    number = least + ((number - least) % each.period + each.period) % each.period;
  return least <= number && number <= most;
}

void require_as_brute_force(std::span<const SolverClaim> claims, bool has_hub) {
  // So many loose constraints on one node make its conflicts costly, so that ceilings are learnt.
  const NodeId spokes = has_hub ? 300 : 0;
  Network network(kNodes + spokes);
  for (NodeId n = 0; n < spokes; ++n) network.add({0, kNodes + n, kNotEarlier}, UINT32_MAX);
  std::vector<Days> ways;
  ways.reserve(kDays * kDays * kDays);
  for (std::int64_t n = 0; n < kDays * kDays * kDays; ++n)
    ways.push_back({kFirstDay + n % kDays, kFirstDay + n / kDays % kDays, kFirstDay + n / 100});

  for (std::uint32_t id = 0; id < claims.size(); ++id) {
    const auto fails = [&](const Days& days) { return !holds(claims[id].constraint, days); };
    const auto cycle = network.add(claims[id].constraint, id);
    REQUIRE(cycle.has_value() == std::ranges::all_of(ways, fails));
    if (!cycle) {
      std::erase_if(ways, fails);
      continue;
    }
    std::vector<Constraint> blamed;
    for (const Network::Reason reason : *cycle) blamed.push_back(claims[reason].constraint);
    REQUIRE(!can_hold(blamed));
  }
  const std::vector<Limits> limits = network.limits();
  for (NodeId node = 0; node < kNodes; ++node) {
    const auto [first, last] =
        std::ranges::minmax(ways, {}, [&](const Days& days) { return days[node]; });
    REQUIRE(limits[node] ==
            Limits{first[node] * kSecondsInDay, (last[node] + 1) * kSecondsInDay - 1});
  }
}

void require_minimal(const Solution::Clash& clash, std::span<const SolverClaim> claims) {
  std::vector<Constraint> all;
  for (const std::uint32_t id : clash.claims) {
    REQUIRE(id < claims.size() && (claims[id].firm || !clash.firm));
    all.push_back(claims[id].constraint);
  }
  REQUIRE(!can_hold(all));
  REQUIRE(!clash.culprit || std::ranges::binary_search(clash.claims, *clash.culprit));
  // Gaps in dates and in days may agree only at the end of February. Without a date to start from,
  // can_hold gives up before it gets there.
  const auto has_gap_in = [&](Unit unit) {
    return std::ranges::any_of(
        all, [&](const Constraint& each) { return !each.is_window && each.gap.unit == unit; });
  };
  if (has_gap_in(Unit::kDate) && (has_gap_in(Unit::kDay) || has_gap_in(Unit::kSecond))) return;
  for (std::size_t n = 0; n < all.size(); ++n) {
    std::vector<Constraint> rest = all;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(n));
    REQUIRE(can_hold(rest));
  }
}

}  // namespace

void fuzz(std::string_view input) {
  const std::size_t mode = input.size() % kClaimBytes;
  const bool is_tiny = mode < 3;
  std::vector<SolverClaim> claims;
  for (NodeId node = 0; is_tiny && node < kNodes; ++node) {
    const Extent days{Unit::kDay, kFirstDay, kFirstDay + kDays - 1};
    claims.push_back({.constraint = {node, node, days, 0, true}, .statement = node});
  }
  for (; input.size() >= kClaimBytes && claims.size() < kMostClaims;
       input.remove_prefix(kClaimBytes)) {
    const auto flags = static_cast<std::uint8_t>(input[4]);
    SolverClaim claim{.constraint = constraint_in(input, is_tiny),
                      .statement = static_cast<std::uint32_t>(claims.size()),
                      .firm = flags % 3 != 0,
                      .is_alternative = flags % 7 == 0 && !claims.empty(),
                      .is_checked = flags % 5 != 0};
    if (!claim.firm) claim.probability = static_cast<float>(flags) / 256;
    if (claim.is_alternative) claim.statement = claims.back().statement;
    claims.push_back(claim);
  }
  if (is_tiny) require_as_brute_force(claims, mode == 0);

  const Solution solution = solve(claims, kNodes);
  for (const Solution::Clash& clash : solution.clashes) require_minimal(clash, claims);
  REQUIRE(solution.bounds.size() == kNodes);
  for (const Bounds& bounds : solution.bounds)
    REQUIRE(!bounds.earliest || !bounds.latest || *bounds.earliest <= *bounds.latest);
}

}  // namespace thence
