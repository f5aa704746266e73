#include "entities/name_matching.h"

#include <algorithm>

#include "base/hash.h"

namespace thence {
namespace {

// How well a name fits an entity. Of several that fit, the highest rank wins.
struct Fit {
  int rank = 0;
  float probability = 0;
  bool is_same = false;
};

constexpr int kClearLead = 20;
constexpr int kGeneration = 12;  // In years. Closer births are taken for one birth, mistyped.

bool differ(std::uint32_t a, std::uint32_t b) { return a != 0 && b != 0 && a != b; }

bool is_another_birth(const StatedBirth& told, const StatedBirth& known) {
  const bool share_death = told.death_year != 0 && told.death_year == known.death_year;
  return told.year != 0 && known.year != 0 && std::abs(told.year - known.year) >= kGeneration &&
         !share_death;
}

// "Mrs Reed" is not "Miss Reed", but "Captain Reed" may be "Mr Reed".
bool is_marital(std::uint32_t title) {
  return title == hash_text("mrs") || title == hash_text("miss") || title == hash_text("lady");
}

bool rules_out_person(const MentionTraits& mention, const Referent& referent) {
  const NameKey& name = mention.name();
  const bool is_of_other_sex = std::abs(mention.female) == kCertain
                                   ? mention.female * referent.female <= -kCertain * 4
                                   : name.size > 1 && mention.female * referent.female <= -72;
  return is_of_other_sex || differ(name.numeral, referent.numeral) ||
         differ(name.place, referent.place) ||
         (name.is_junior && referent.numeral == 0 && !referent.is_only_heading) ||
         (differ(name.title, referent.title) && is_marital(referent.title) &&
          (is_marital(name.title) || (name.size == 1 && std::abs(mention.female) != kCertain))) ||
         ((mention.birth.kind == StatedBirth::Kind::kBrackets || mention.is_named_kin) &&
          is_another_birth(mention.birth, referent.birth));
}

// Whether the mention is a newborn child who has the first name of someone already known.
bool is_named_after(const MentionTraits& mention, const Referent& referent) {
  const bool is_born = mention.birth.kind == StatedBirth::Kind::kClause &&
                       mention.name().size == 1 && mention.is_named_kin;
  const bool is_same_birth = mention.birth.year != 0 && referent.birth.year != 0 &&
                             !is_another_birth(mention.birth, referent.birth);
  return is_born && !is_same_birth &&
         (referent.birth.kind != StatedBirth::Kind::kNone || referent.names[0].key->size > 1 ||
          referent.numeral != 0);
}

// A life is told once, so a birth in another year after both its ends is a namesake's. Only the
// subject of a biography has it told twice, in the lead and in the body.
bool begins_another_life(const Referents& referents, const MentionTraits& mention, EntityId id) {
  const Referent& referent = referents[id];
  const bool has_lead =
      referent.may_have_lead && (referents.subject() == id || referents.article() == id);
  return mention.birth.kind == StatedBirth::Kind::kClause &&
         differ(mention.birth.year, referent.birth.year) &&
         referent.lives_told() >= (has_lead ? 2 : 1);
}

Fit fit_of_longer_name(const MentionTraits& mention, const NameKey& known,
                       const Referent& referent) {
  const NameKey& name = mention.name();
  if (referent.is_only_heading) return {70, 0.98F};
  const bool is_born = mention.birth.kind != StatedBirth::Kind::kNone;
  if (is_another_birth(mention.birth, referent.birth)) return {};
  if (known.size == 1) {
    // A newborn or a named relative gets a new entity, since a guessed link would make all its
    // facts guesses.
    const bool is_newcomer = is_born || mention.is_named_kin;
    // "Mr Reed" and "Tom Reed" may well be father and son.
    if (known.title != 0 && known.title != name.title) {
      return is_newcomer || known.title == hash_text("mrs") ? Fit{} : Fit{10, 0.75F};
    }
    if (referent.names[0].key != &known) return {};
    // Many share a first name.
    return name.last() == known.last() ? Fit{15, 0.9F} : is_newcomer ? Fit{} : Fit{12, 0.75F};
  }
  if (name.first() != known.first() && name.nickname != known.first()) return {};
  // "John F. Kennedy" is John Kennedy, but "John Quincy Adams" is not John Adams.
  const bool adds_initial = name.slots[1].is_initial || name.last() != known.last();
  return mention.birth.kind == StatedBirth::Kind::kClause || adds_initial ? Fit{25, 0.92F} : Fit{};
}

Fit fit_of_person(const MentionTraits& mention, const NameKey& known, const Referent& referent) {
  const NameKey& name = mention.name();
  if (known.includes(name)) {
    if (name.size >= known.size) return {name.size > 1 ? 100 : 50, 0.99F, true};
    const bool has_surname = name.last() == known.last();
    const bool has_first_name = name.first() == known.first() || name.first() == known.nickname;
    if (name.size > 1) return has_surname && has_first_name ? Fit{80, 0.98F} : Fit{60, 0.94F};
    if (has_surname) return {45, 0.97F};
    return has_first_name ? Fit{45, name.numeral == referent.numeral ? 0.95F : 0.92F}
                          : Fit{20, 0.8F};
  }
  return name.includes(known) ? fit_of_longer_name(mention, known, referent) : Fit{};
}

Fit fit_of_thing(const MentionTraits& mention, const NameKey& known, const Referent& referent) {
  const NameKey& name = mention.name();
  if (differ(name.place, referent.place) || differ(name.numeral, known.numeral)) return {};
  if (name.spelling == known.spelling) return {100, 0.99F, true};
  if (name.spelling == known.acronym) return {60, 0.95F};
  if (referent.is_only_heading && name.includes(known)) return {40, 0.9F};
  if (!known.includes(name) || name.numeral != known.numeral) return {};
  // "The Society" shortens "the Harwick Choral Society", and "Harwick" does not.
  if (mention.determiner == Determiner::kDefinite && name.last() == known.last()) {
    return name.size < known.size || name.place == 0 ? Fit{40, 0.92F} : Fit{};
  }
  // "Acme" shortens "Acme Tools".
  const bool acts =
      mention.role == GrammaticalRole::kSubject || mention.role == GrammaticalRole::kPossessor;
  if (!acts || mention.person > 4 || name.first() != known.first() || name.size == known.size)
    return {};
  const bool is_body = !referent.fullest_is_definite && referent.has_been_subject;
  return {30, is_body ? 0.9F : 0.7F};
}

Fit fit_of(const Referents& referents, const MentionTraits& mention, EntityId id) {
  const Referent& referent = referents[id];
  const NameKey& name = mention.name();
  const bool is_subject = referents.subject() == id;
  // A margin in favour of a person, since one sentence often cannot show that a bare surname is a
  // person's.
  const int doubt = mention.determiner == Determiner::kDefinite ? 0 : is_subject ? 12 : 6;
  const bool as_person = referent.person >= 0
                             ? mention.person + doubt >= 0 || mention.person + referent.person > 0
                             : mention.person + referent.person > 0;
  if (referent.person >= 0 &&
      (rules_out_person(mention, referent) || is_named_after(mention, referent) ||
       begins_another_life(referents, mention, id)))
    return {};

  Fit best;
  for (const auto [known, probability] : referent.names) {
    if (known == nullptr) break;
    Fit fit;
    // What would be a title before a person's name is part of a thing's: "the African Savings
    // Bank".
    if (referent.person < 0 && name.title != 0 && name.title != known->title) continue;
    if (as_person) {
      fit = fit_of_person(mention, *known, referent);
    } else if (referent.person < 0 || name.spelling == known->spelling) {
      fit = fit_of_thing(mention, *known, referent);
    }
    fit.probability = std::min(fit.probability, probability);
    if (fit.rank > best.rank) best = fit;
  }
  if (best.rank == 0) return best;

  const std::uint32_t distance = referents.since(referent);
  best.rank += distance <= 1 ? 10 : distance <= 10 ? 5 : 0;
  best.rank += static_cast<int>(std::min<std::uint32_t>(referent.mentions, 10));
  if (std::ranges::count(referent.short_forms, name.spelling) > 0) best.rank += 25;
  if (name.numeral != 0 && name.numeral == referent.numeral) best.rank += 50;
  if (name.title != 0 && name.title == referent.title) best.rank += 15;
  if (is_subject) {
    // In a biography, the bare surname means its subject, though relatives share it.
    const bool is_titled = referents.topicality(id) == Topicality::kTitled;
    const NameKey& own = *referent.names[0].key;
    const bool is_first_name = own.size > 1 && name.last() != own.last();
    best.rank += name.size > 1 || name.numeral != 0 || !as_person ? 5
                 : is_first_name                                  ? 15
                 : is_titled                                      ? 60
                                                                  : 35;
  }
  // "Andronikos III Palaiologos" has its numeral among its words.
  const bool has_numeral = referent.numeral != 0 || referent.names[0].key->has(name.numeral);
  if (name.numeral != 0 && !has_numeral && !referent.is_only_heading) {
    best.probability = std::min(best.probability, 0.7F);
  }
  // Two different births, both stated in clauses, are as likely to be two namesakes as a mistake.
  if (name.size > 1 && referent.birth.kind == StatedBirth::Kind::kClause &&
      is_another_birth(mention.birth, referent.birth)) {
    best.probability = std::min(best.probability, 0.6F);
  }
  return best;
}

// Matches the first sentence of an article to its title, which may give the name less fully or
// differently: "Bill Clinton", and then "William Jefferson Clinton (born 1946)".
std::optional<EntityMatch> match_heading(const Referents& referents, const MentionTraits& mention) {
  const std::optional<EntityId> subject = referents.subject();
  if (!subject || !referents.opens_section() || !referents[*subject].is_only_heading) return {};
  const Referent& referent = referents[*subject];
  const NameKey& title = *referent.names[0].key;
  const bool has_life = mention.birth.kind == StatedBirth::Kind::kBrackets;
  if (!has_life && mention.role != GrammaticalRole::kSubject) return {};
  if (differ(mention.name().numeral, title.numeral)) return {};
  const bool shares_word =
      mention.name().has(title.last()) || (has_life && mention.name().has(title.first()));
  const bool is_like =
      has_life ? shares_word || (referent.person >= 4 && mention.is_main_subject())
               : mention.name().includes(title) || (shares_word && mention.name().size > 2 &&
                                                    mention.person > 0 && !mention.is_named_kin);
  return is_like ? std::optional(EntityMatch{*subject, 0.98F}) : std::nullopt;
}

}  // namespace

std::optional<EntityMatch> match_name(const Referents& referents, const MentionTraits& mention,
                                      std::optional<EntityId> relative) {
  if (const auto match = match_heading(referents, mention); match && match->entity != relative) {
    return match;
  }
  if (mention.determiner == Determiner::kIndefinite) return std::nullopt;
  const NameKey& name = mention.name();
  RecentEntities candidates;
  if (referents.subject()) candidates.push_back(*referents.subject());
  referents.find({name.spelling}, candidates);
  if (name.last() != name.spelling) referents.find({name.last()}, candidates);
  if (name.size > 1) referents.find({name.first()}, candidates);

  std::optional<EntityMatch> match;
  int best = 0;
  int second = 0;
  for (const EntityId id : candidates) {
    if (id == relative || !referents[id].is_named()) continue;
    const Fit fit = fit_of(referents, mention, id);
    second = std::max(second, std::min(best, fit.rank));
    if (fit.rank <= best) continue;
    best = fit.rank;
    match = {id, fit.probability, fit.is_same};
  }
  if (second > 0 && best - second < kClearLead) match = {match->entity, 0.7F};
  return match;
}

}  // namespace thence
