#include "entities/description_matching.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/words.h"

namespace thence {
namespace {

constexpr std::uint32_t kNear = 3;  // Sentences.
constexpr std::uint32_t kFar = 40;
constexpr std::uint32_t kFarthest = 10 * kFar;
static_assert(kFar <= kRecentSentences && 2 * kFarthest + 1 <= Referents::kFarthestCompared);

// An entity, or else the hash of a word such as "our".
struct Owner {
  std::optional<EntityId> entity;
  std::uint32_t word = 0;

  bool is_known() const { return entity || word != 0; }
};

IndexKey key_of(std::uint32_t noun, std::uint32_t modifiers, Owner owner = {}) {
  return {hash_step(hash_step(hash_step(noun, 1), modifiers), owner.word), owner.entity};
}

Owner owner_of(const MentionTraits& mention, const std::optional<Join>& possessor) {
  if (possessor) return {possessor->entity};
  return {.word = mention.is_quoted ? 0 : mention.plural_possessor};
}

// Whether the noun can refer back to any named organisation, as "the firm" does.
bool is_general_noun(std::uint32_t noun) {
  static constexpr std::array kNouns{
      hash_text("company"),      hash_text("firm"),        hash_text("business"),
      hash_text("corporation"),  hash_text("club"),        hash_text("band"),
      hash_text("group"),        hash_text("institution"), hash_text("organization"),
      hash_text("organisation"), hash_text("charity"),     hash_text("team")};
  return std::ranges::count(kNouns, noun) > 0;
}

std::optional<EntityMatch> match_possessed(const Referents& referents, const MentionTraits& mention,
                                           const std::optional<Join>& possessor) {
  const Owner whose = owner_of(mention, possessor);
  if (!whose.is_known()) return std::nullopt;
  RecentEntities found;
  referents.find(key_of(mention.noun, mention.modifiers, whose), found);
  if (found.size() == 0) return std::nullopt;
  const Referent& referent = referents[found[0]];
  const std::uint32_t distance = referents.since(referent);
  const bool is_born_again = mention.birth.kind != StatedBirth::Kind::kNone &&
                             referent.birth.kind != StatedBirth::Kind::kNone;
  if (is_born_again && !mention.is_unique_kin) return std::nullopt;

  float probability = distance <= kNear ? 0.9F : 0.7F;
  if (mention.is_kin) probability = distance <= kFar ? 0.95F : 0.8F;
  if (found.size() > 1) probability = 0.65F;
  if (mention.is_unique_kin) probability = 0.99F;
  // "Our" means the writer throughout the text, but a distant "their" could be anybody.
  if (!possessor && whose.word != hash_text("our") && distance > kNear) probability = 0.5F;
  return EntityMatch{found[0], std::min(probability, possessor ? possessor->probability : 1)};
}

std::optional<EntityMatch> match_same_noun(const Referents& referents,
                                           const MentionTraits& mention) {
  RecentEntities found;
  referents.find(key_of(mention.noun, mention.modifiers), found);
  std::optional<EntityId> best;
  std::uint32_t nearest = -1U;
  std::uint32_t next = -1U;
  for (const EntityId id : found) {
    const Referent& referent = referents[id];
    if (referent.person * mention.person < -24) continue;
    // The text's subject always counts as recently mentioned.
    const bool is_subject = referents.topicality(id) != Topicality::kNone;
    const std::uint32_t distance = std::min(referents.since(referent), is_subject ? kNear : -1U);
    next = std::min(next, std::max(nearest, distance));
    if (distance >= nearest) continue;
    nearest = distance;
    best = id;
  }
  if (!best || !referents.is_within(nearest, mention.person > 0 ? kFar : kFarthest))
    return std::nullopt;
  const bool has_rival = next != -1U && referents.is_within(next, 2 * nearest + 1);
  const bool is_near = nearest <= (mention.person > 0 ? kNear : kFar) && !mention.is_kin;
  return EntityMatch{*best, has_rival ? 0.6F : is_near ? 0.93F : 0.75F};
}

// "Acme Tools was founded in 1920. The company…"
std::optional<EntityMatch> match_named_thing(const Referents& referents,
                                             const MentionTraits& mention) {
  const bool is_general = is_general_noun(mention.noun);
  const bool may_rename =
      mention.is_main_subject() &&
      is_one_of(mention.field, {NounField::kGroup, NounField::kLocation, NounField::kArtifact});
  if (mention.modifiers != 0 || (!is_general && !may_rename)) return std::nullopt;
  const auto is_named_thing = [&](EntityId id) {
    return referents[id].is_named() && referents[id].person < (is_general ? 4 : 0);
  };
  const std::optional<EntityId> subject = referents.subject();
  const bool has_subject = subject && is_named_thing(*subject);
  for (const EntityId id : referents.recent_things()) {
    const std::uint32_t distance = referents.since(referents[id], referents[id].as_subject);
    if (!is_named_thing(id) || distance > (is_general ? kNear : 1)) continue;
    const bool is_clear = is_general && (!has_subject || subject == id);
    return EntityMatch{id, is_clear ? 0.92F : 0.6F};
  }
  if (!is_general) return std::nullopt;
  if (has_subject) return EntityMatch{*subject, 0.9F};
  for (const EntityId id : referents.recent_things()) {
    const Referent& referent = referents[id];
    if (is_named_thing(id) && referents.since(referent) <= 1 &&
        referent.last.role == GrammaticalRole::kObject) {
      return EntityMatch{id, 0.8F};
    }
  }
  return std::nullopt;
}

// The narrator, if the name is a word of kinship that they use: "Dad".
std::optional<EntityId> narrator_calling(const Referents& referents, const MentionTraits& name) {
  return name.noun == 0 || name.is_quoted ? std::nullopt : referents.narrator();
}

}  // namespace

std::optional<EntityMatch> match_description(const Referents& referents,
                                             const MentionTraits& mention,
                                             const std::optional<Join>& possessor) {
  if (mention.determiner == Determiner::kPossessor) {
    return match_possessed(referents, mention, possessor);
  }
  if (mention.determiner != Determiner::kDefinite) return std::nullopt;
  const std::optional<EntityMatch> same = match_same_noun(referents, mention);
  if (mention.person > 0 || (same && referents.since(referents[same->entity]) <= 1)) return same;
  const std::optional<EntityMatch> named = match_named_thing(referents, mention);
  if (!same || !named) return same ? same : named;
  if (same->entity == named->entity) return same->probability > named->probability ? same : named;
  return named->probability >= kFirm ? EntityMatch{named->entity, 0.75F} : same;
}

std::optional<EntityMatch> match_narrators_kin(const Referents& referents,
                                               const MentionTraits& mention) {
  const std::optional<EntityId> narrator = narrator_calling(referents, mention);
  if (!narrator) return std::nullopt;
  RecentEntities found;
  referents.find(key_of(mention.noun, 0, {narrator}), found);
  if (found.size() == 0) return std::nullopt;
  return EntityMatch{found[0], mention.is_unique_kin ? 0.95F : 0.8F};
}

void index_description(Referents& referents, EntityId id, const MentionTraits& mention,
                       const std::optional<Join>& possessor) {
  if (mention.is_name()) {
    const bool is_thing = referents[id].person < 0;
    // "The Harwick Museum" is "the museum", and "King Olaf" "the king".
    const std::uint32_t title =
        mention.name().title == hash_text("dr") ? hash_text("doctor") : mention.name().title;
    const std::uint32_t noun = is_thing ? mention.name().noun : title;
    if (noun != 0) referents.index_under(key_of(noun, 0), id);
    if (const auto narrator = narrator_calling(referents, mention))
      referents.index_under(key_of(mention.noun, 0, {narrator}), id);
    return;
  }
  if (mention.determiner == Determiner::kQuantifier) return;
  referents.index_under(key_of(mention.noun, 0), id);
  if (mention.modifiers != 0) referents.index_under(key_of(mention.noun, mention.modifiers), id);
  const Owner whose = owner_of(mention, possessor);
  if (!whose.is_known()) return;
  referents.index_under(key_of(mention.noun, 0, whose), id);
  if (mention.modifiers != 0) {
    referents.index_under(key_of(mention.noun, mention.modifiers, whose), id);
  }
}

void index_parent(Referents& referents, EntityId child, const MentionTraits& mention,
                  EntityId parent) {
  const bool is_child = mention.noun == hash_text("son") || mention.noun == hash_text("daughter");
  const Odds female = referents[parent].female;
  if (!is_child || child == parent || std::abs(female) < 6) return;
  referents.index_under(key_of(hash_text(female > 0 ? "mother" : "father"), 0, {child}), parent);
}

}  // namespace thence
