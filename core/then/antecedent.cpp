#include "then/antecedent.h"

#include "models/models.h"

namespace thence {
namespace {

bool same_time(const Antecedent& a, const Antecedent& b) {
  return a.kind == b.kind && (a.value.empty() ? a.word == b.word : a.value == b.value);
}

}  // namespace

void find_antecedent(const Passage& passage, const Story& story, Then& then) {
  static const Ranker ranker(ranker_weights(), "antecedent");
  auto [choice, candidates] = antecedent_choice(passage, story, then.place);
  const std::vector<float> shares = option_shares(ranker.score(choice));

  // A time expression outranks the event that it dates, because only it gives a calendar value.
  for (Antecedent& candidate : candidates) {
    if (candidate.kind != AntecedentKind::kEvent && candidate.kind != AntecedentKind::kClause)
      continue;
    if (const auto time = passage.time_dating(candidate.word)) {
      candidate = time_antecedent(passage, *time);
    }
  }
  std::vector<std::size_t> order(candidates.size());
  for (std::size_t n = 0; n < candidates.size(); ++n) {
    order[n] = n;
    for (std::size_t other = 0; other < candidates.size(); ++other) {
      if (same_time(candidates[n], candidates[other])) candidates[n].probability += shares[other];
    }
  }
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t n) {
    return std::pair(candidates[n].probability, shares[n]);
  });
  then.antecedent = candidates[order.front()];
  const auto rival = std::ranges::find_if(
      order, [&](std::size_t n) { return !same_time(candidates[n], *then.antecedent); });
  if (rival != order.end()) then.rival = candidates[*rival];
}

}  // namespace thence
