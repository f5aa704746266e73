#include "then/antecedent.h"

#include "models/models.h"
#include "reader/answers.h"
#include "reader/combine_scores.h"
#include "then/then_questions.h"

namespace thence {
namespace {

bool same_time(const Antecedent& a, const Antecedent& b) {
  return a.kind == b.kind && (a.value.empty() ? a.word == b.word : a.value == b.value);
}

}  // namespace

std::vector<float> antecedent_scores(const Choice& choice) {
  static const Ranker ranker(ranker_weights(), "antecedent");
  const Matrix scored = ranker.score(choice);
  std::vector<float> scores(scored.rows());
  for (std::size_t n = 0; n < scores.size(); ++n) scores[n] = scored[n][0];
  return scores;
}

void find_antecedent(const Passage& passage, const ReferenceLookup& lookup, Anaphor& anaphor,
                     Answers* answers) {
  const auto [sentence, token] = anaphor.place;
  auto [choice, candidates] = antecedent_choice(passage, lookup, sentence, anaphor.tokens());
  std::vector<float> shares = antecedent_scores(choice);
  anaphor.awaits_antecedent = false;
  if (answers && candidates.size() > 1) {
    const auto answer = answers->ask(
        antecedent_question(passage, sentence, anaphor.tokens(), candidates), sentence, token);
    if (answer) combine_scores("antecedent", shares, *answer);
    anaphor.awaits_antecedent = !answer;
  }
  softmax(shares);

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
  anaphor.antecedent = candidates[order.front()];
  const auto rival = std::ranges::find_if(
      order, [&](std::size_t n) { return !same_time(candidates[n], *anaphor.antecedent); });
  anaphor.rival = rival == order.end() ? std::nullopt : std::optional(candidates[*rival]);
}

}  // namespace thence
