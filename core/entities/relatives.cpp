#include "entities/relatives.h"

#include "base/hash.h"
#include "base/words.h"

namespace thence {
namespace {

constexpr float kInferred = 0.8F;
constexpr float kOneOfSeveral = 0.55F;

constexpr IndexKey kWed{hash_text("+wed")};

IndexKey spouse_key(EntityId id) { return {hash_text("+spouse"), id}; }
IndexKey parent_key(EntityId id) { return {hash_text("+parent"), id}; }

bool is_noun(const MentionTraits& mention, std::initializer_list<std::string_view> nouns) {
  return std::ranges::any_of(
      nouns, [&](std::string_view noun) { return hash_text(noun) == mention.noun; });
}

// The latest entity under the key that is not of the wrong sex.
std::optional<EntityMatch> find_latest(const Referents& referents, IndexKey key, bool is_female) {
  RecentEntities found;
  referents.find(key, found);
  std::optional<EntityMatch> match;
  for (const EntityId id : found) {
    if (is_female ? referents[id].female < 0 : referents[id].female > 0) continue;
    if (match)
      return EntityMatch{match->entity, key.words == kWed.words ? kInferred : kOneOfSeveral};
    match = {id, kInferred};
  }
  return match;
}

}  // namespace

void index_spouses(Referents& referents, EntityId first, EntityId second) {
  if (first == second) return;
  referents.index_under(spouse_key(first), second);
  referents.index_under(spouse_key(second), first);
  referents.index_under(kWed, first);
  referents.index_under(kWed, second);
}

void index_last_couple(Referents& referents) {
  std::optional<EntityId> man;
  std::optional<EntityId> woman;
  for (const EntityId id : referents.recent_people()) {
    const Referent& person = referents[id];
    std::optional<EntityId>& last = person.female > 0 ? woman : man;
    if (!last && person.is_named() && person.person > 0 && std::abs(person.female) >= 4) last = id;
  }
  if (man && woman) index_spouses(referents, *man, *woman);
}

void index_relative(Referents& referents, EntityId id, const MentionTraits& mention,
                    const std::optional<Join>& possessor) {
  if (possessor && is_noun(mention, {"husband", "wife"}))
    index_spouses(referents, id, possessor->entity);
  if (mention.plural_possessor != hash_text("their") ||
      !is_noun(mention, {"son", "daughter", "child"}))
    return;
  for (const bool is_female : {false, true}) {
    if (const auto parent = find_latest(referents, kWed, is_female))
      referents.index_under(parent_key(id), parent->entity);
  }
}

std::optional<EntityMatch> match_relative(const Referents& referents, const MentionTraits& mention,
                                          const std::optional<Join>& possessor) {
  const bool is_female = is_noun(mention, {"wife", "mother", "bride", "widow"});
  if (possessor) {
    const bool is_spouse = is_noun(mention, {"husband", "wife", "widow", "widower", "bride"});
    if (!is_spouse && !mention.is_unique_kin) return std::nullopt;
    auto match = find_latest(
        referents, is_spouse ? spouse_key(possessor->entity) : parent_key(possessor->entity),
        is_female);
    if (match) match->probability = std::min(match->probability, possessor->probability);
    return mention.modifiers == 0 ? match : std::nullopt;
  }
  if (mention.determiner != Determiner::kDefinite || mention.role == GrammaticalRole::kPredicate)
    return std::nullopt;
  if (is_noun(mention, {"bride", "groom", "bridegroom"}))
    return find_latest(referents, kWed, is_female);
  if (!is_noun(mention, {"widow", "widower"})) return std::nullopt;
  for (const EntityId id : referents.recent_people()) {
    if (const auto match = find_latest(referents, spouse_key(id), is_female)) return match;
  }
  return std::nullopt;
}

}  // namespace thence
