#include "entities/thing_pronouns.h"

#include <algorithm>

namespace thence {
namespace {

using Role = GrammaticalRole;

// How salient the thing is at the pronoun. 0 if the pronoun cannot refer to it.
int salience(const Referents& referents, const MentionTraits& pronoun, EntityId id) {
  const Referent& thing = referents[id];
  const std::uint32_t distance = referents.since(thing);
  const bool is_topic = referents.topicality(id) != Topicality::kNone;
  if (thing.person >= 4 || (distance > 1 && !is_topic)) return 0;
  const bool is_own_subject =
      referents.since(thing, thing.as_subject) == 0 && thing.subject_clause == pronoun.clause;
  if (is_own_subject) {
    // In "the firm sold it", it is something else.
    return pronoun.role == Role::kPossessor || pronoun.is_reflexive ? 20 : 0;
  }
  int score = is_topic ? 2 : 0;
  if (distance > 1) return score + (referents.topicality(id) == Topicality::kTitled ? 2 : -1);
  if (referents.since(thing, thing.as_main_subject) <= 1) {
    score += 7;
  } else if (referents.since(thing, thing.as_subject) <= 1 || thing.last.role == Role::kObject) {
    score += 5;
  } else {
    score += thing.last.role == Role::kModifier ? 1 : 2;
  }
  // "The museum bought a painting. It…" may be either.
  if (thing.last.determiner == Determiner::kIndefinite && thing.mentions == 1) score += 2;
  if (thing.last.determiner == Determiner::kPossessor) score -= 1;
  if (thing.pronoun == Pronoun::kIt && referents.since(thing, thing.as_pronoun) <= 1) score += 2;
  if (distance == 0) score += pronoun.is_main_subject() ? 1 : 4;
  return score;
}

}  // namespace

std::optional<EntityMatch> match_it(const Referents& referents, const MentionTraits& pronoun) {
  constexpr int kSalient = 7;
  RecentEntities candidates;
  if (referents.subject()) candidates.push_back(*referents.subject());
  for (const EntityId id : referents.recent_things()) {
    if (referents.since(referents[id]) > 1) break;
    candidates.push_back(id);
  }
  EntityId chosen = 0;
  int best = 0;
  int second = 0;
  for (const EntityId id : candidates) {
    const int score = salience(referents, pronoun, id);
    second = std::max(second, std::min(best, score));
    if (score <= best) continue;
    best = score;
    chosen = id;
  }
  if (best < 2) return std::nullopt;
  // An "it" that is an object often refers to a whole clause, so it is never firm.
  const bool is_clear = best >= kSalient && best - second >= 3 && !pronoun.is_quoted &&
                        (pronoun.role == Role::kSubject || pronoun.role == Role::kPossessor);
  const float probability = is_clear ? 0.92F : best - second >= 2 ? 0.65F : 0.5F;
  return EntityMatch{chosen, std::min(probability, referents[chosen].last.probability)};
}

}  // namespace thence
