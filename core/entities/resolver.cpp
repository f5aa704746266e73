#include "entities/resolver.h"

#include <algorithm>
#include <utility>

#include "entities/description_matching.h"
#include "entities/name_matching.h"
#include "entities/relatives.h"
#include "entities/thing_pronouns.h"

namespace thence {
namespace {

constexpr float kEven = 0.5F;
constexpr float kDoubtful = 0.8F;

Basis basis_of(const EntityMatch& match) {
  if (match.probability < kFirm) return Basis::kGuessed;
  return match.is_same_name ? Basis::kStated : Basis::kDerived;
}

}  // namespace

std::span<const std::optional<Join>> Resolver::resolve(ResolvedSentence& sentence,
                                                       std::vector<Introduction>& introductions) {
  const std::size_t count = sentence.traits.mentions.size();
  sentence_ = &sentence;
  introductions_ = &introductions;
  joins_.assign(count, std::nullopt);
  visited_.reset();
  introduces_.reset();
  for (ResolvedMention& mention : sentence.mentions) uncount(mention);
  referents_.enter(sentence.bookmark, sentence.traits);
  if (sentence.traits.weds_couple) index_last_couple(referents_);
  for (std::size_t n = 0; n < count; ++n) {
    const std::optional<Join> own = join(static_cast<MentionIndex>(n));
    const std::optional<MentionIndex> spouse = sentence.traits.mentions[n].spouse;
    const std::optional<Join> other = own && spouse ? join(*spouse) : std::nullopt;
    if (other) index_spouses(referents_, own->entity, other->entity);
    if (!introduces_[n]) release_id(sentence.mentions[n]);
  }
  return joins_;
}

void Resolver::forget(ResolvedSentence& sentence) {
  for (ResolvedMention& mention : sentence.mentions) {
    uncount(mention);
    release_id(mention);
  }
}

void Resolver::uncount(ResolvedMention& mention) {
  const EntityId id = std::exchange(mention.counted, ResolvedMention::kNoEntity);
  if (id != ResolvedMention::kNoEntity) --mention_counts_[id];
}

void Resolver::release_id(ResolvedMention& mention) {
  const EntityId id = std::exchange(mention.introduced, ResolvedMention::kNoEntity);
  if (id != ResolvedMention::kNoEntity) ids_.release(id);
}

EntityId Resolver::introduce(MentionIndex index) {
  EntityId& id = sentence_->mentions[index].introduced;
  if (id == ResolvedMention::kNoEntity) id = ids_.take();
  mention_counts_.resize(ids_.size());
  introduces_[index] = true;
  introductions_->push_back({id, {referents_.sentence(), index}});
  referents_.introduce(id, sentence_->traits.mentions[index]);
  return id;
}

void Resolver::note(EntityMatch match, MentionIndex index, bool is_linked) {
  const MentionTraits& mention = sentence_->traits.mentions[index];
  referents_.note(match, index, mention, is_linked);
  if (!is_linked) {
    sentence_->mentions[index].counted = match.entity;
    ++mention_counts_[match.entity];
  }
  if (observer_.on_noun &&
      (introduces_[index] || referents_[match.entity].is_identified_by(mention)))
    observer_.on_noun({referents_.sentence(), index}, match.entity);
}

std::optional<Join> Resolver::possessor_of(const MentionTraits& mention) {
  return mention.possessor ? join(*mention.possessor) : std::nullopt;
}

// The subject of a birth that the description belongs to. The parser seldom sees the apposition in
// "She was born in York, the daughter of Tom Ellis".
std::optional<Join> Resolver::born_subject(MentionIndex description) const {
  const std::vector<MentionTraits>& mentions = sentence_->traits.mentions;
  const bool is_of = mentions[description].possessor > description;
  for (MentionIndex n = 0; is_of && n < description; ++n) {
    if (mentions[n].is_main_subject() && mentions[n].birth.kind == StatedBirth::Kind::kClause)
      return joins_[n];
  }
  return std::nullopt;
}

std::optional<EntityMatch> Resolver::find_name(const MentionTraits& mention) {
  const MentionTraits* description =
      mention.description ? &sentence_->traits.mentions[*mention.description] : nullptr;
  if (description == nullptr || !description->is_kin) {
    const std::optional<EntityMatch> match = match_name(referents_, mention, std::nullopt);
    return match ? match : match_narrators_kin(referents_, mention);
  }
  const std::optional<Join> possessor = possessor_of(*description);
  // In "they had a son, John Smith" the parent is whom the text is about.
  std::optional<EntityId> relative = possessor ? possessor->entity : referents_.subject();
  if (!possessor && mention.is_main_subject() && description->plural_possessor == 0) {
    relative.reset();
  }
  if (const auto match = match_name(referents_, mention, relative)) return match;
  // "His father was a smith. … His father, Karl,"
  const std::optional<EntityMatch> known = match_description(referents_, *description, possessor);
  const bool gains_name =
      known && known->probability >= kFirm && !referents_[known->entity].is_named();
  return gains_name ? known : std::nullopt;
}

std::optional<EntityMatch> Resolver::find_he_or_she(MentionIndex index) {
  const std::vector<MentionTraits>& mentions = sentence_->traits.mentions;
  // In "In his youth, Reed…" the pronoun refers forward, so resolve the subject first.
  const auto subject = std::ranges::find_if(mentions, &MentionTraits::is_main_subject);
  if (subject != mentions.end() && subject->is_name() && subject - mentions.begin() > index) {
    join(static_cast<MentionIndex>(subject - mentions.begin()));
  }
  // Nobody is his own teacher or son.
  std::optional<EntityId> excluded;
  if (const std::optional<MentionIndex> owned = mentions[index].possessed) {
    const std::optional<MentionIndex> same = mentions[*owned].same_as;
    const std::optional<Join> join = same ? joins_[*same] : std::nullopt;
    if (join && !mentions[index].is_reflexive) excluded = join->entity;
  }
  const std::optional<EntityMatch> match = ask_ranker(index, excluded);
  if (!match || !mentions[index].is_main_subject()) return match;
  // After "His son Tom was born in 1930", "he" may be either, but Tom is the safer guess.
  for (const EntityId id : referents_.recent_people()) {
    const Referent& person = referents_[id];
    if (referents_.since(person) > 1) break;
    const bool was_just_born =
        person.last.is_subject_of_birth && referents_.paragraphs_since(person) == 0;
    if (was_just_born && id != match->entity && person.female * mentions[index].female > 0) {
      return EntityMatch{id, kEven};
    }
  }
  return match;
}

std::optional<EntityMatch> Resolver::guess_at_description(MentionIndex index) {
  const MentionTraits& mention = sentence_->traits.mentions[index];
  if (mention.determiner != Determiner::kDefinite || mention.person < 4 ||
      mention.role == GrammaticalRole::kPredicate) {
    return std::nullopt;
  }
  // "The old man" may be someone already known by name, but "the midwife" seldom is.
  const std::optional<EntityMatch> match = ask_ranker(index, std::nullopt);
  if (!match || match->probability < kEven) return std::nullopt;
  return EntityMatch{match->entity, std::min(match->probability, kDoubtful)};
}

std::optional<EntityMatch> Resolver::ask_ranker(MentionIndex index,
                                                std::optional<EntityId> excluded) {
  const PronounQuestion question = pronoun_question(referents_, sentence_->traits, index, excluded);
  if (observer_.on_question)
    observer_.on_question({referents_.sentence(), index}, question, referents_);
  PronounAnswer& cached = sentence_->mentions[index].answer;
  if (cached.question != question.hash()) cached = answer(question);
  if (cached.option == 0) return std::nullopt;

  const std::size_t chosen = cached.option - 1U;
  const EntityId id = question.candidates[chosen];
  const Referent& person = referents_[id];
  float probability = std::max(cached.probability, question.is_unrivalled(chosen) ? kFirm : 0);
  // The ranker's probability allows for a chain of pronouns, but not for a doubtful link of a noun.
  if (person.last.form != Mention::Form::kPronoun) {
    probability = std::min(probability, person.last.probability);
  }
  if (question.is_contested(chosen)) probability = std::min(probability, kDoubtful);
  return EntityMatch{id, probability};
}

std::optional<Join> Resolver::join(MentionIndex index) {
  std::optional<Join>& result = joins_[index];
  if (visited_[index]) return result;
  visited_[index] = true;

  const MentionTraits& mention = sentence_->traits.mentions[index];
  const std::optional<Join> possessor = possessor_of(mention);
  const std::optional<Join> link = mention.same_as ? join(*mention.same_as) : std::nullopt;
  std::optional<EntityMatch> match;
  // Not indexed, or the next "her husband" would seem certain.
  std::optional<EntityMatch> inferred;
  if (link) {
    match = {link->entity, link->probability};
  } else if (mention.is_name()) {
    // "Ann Lee, 80, and Ann Lee, 21" are two people.
    const MentionTraits* before = index > 0 ? &sentence_->traits.mentions[index - 1] : nullptr;
    const bool is_namesake = mention.is_conjunct && before && before->is_name() &&
                             before->name() == mention.name() && mention.name().size > 1;
    if (!is_namesake) match = find_name(mention);
  } else if (mention.form == Mention::Form::kDescription) {
    match = match_description(referents_, mention, possessor);
    if (!match) match = inferred = match_relative(referents_, mention, possessor);
    if (!match) match = guess_at_description(index);
  } else if (mention.pronoun == Pronoun::kIt) {
    match = match_it(referents_, mention);
    if (!match) return result;
  } else if (mention.pronoun == Pronoun::kI) {
    if (mention.is_quoted) {
      // A quoted "I" is resolved only if its own sentence names the speaker.
      const std::vector<MentionTraits>& all = sentence_->traits.mentions;
      const auto speaker = std::ranges::find_if(all, [](const MentionTraits& each) {
        return each.is_speaker && !each.is_quoted && each.person > 0;
      });
      const auto said_by = speaker == all.end()
                               ? std::nullopt
                               : join(static_cast<MentionIndex>(speaker - all.begin()));
      if (said_by)
        result = {said_by->entity, Basis::kGuessed, std::min(said_by->probability, 0.85F)};
      return result;
    }
    if (const auto narrator = referents_.narrator()) match = {*narrator, 0.97F};
  } else {
    match = find_he_or_she(index);
  }
  if (!match) match = {introduce(index), 1, true};

  note(*match, index, link.has_value());
  if (mention.form != Mention::Form::kPronoun && !inferred) {
    index_description(referents_, match->entity, mention, possessor);
    index_relative(referents_, match->entity, mention, possessor);
  }
  if (possessor && possessor->basis != Basis::kGuessed) {
    const std::optional<Join> child = link ? link : born_subject(index);
    if (child && child->basis != Basis::kGuessed)
      index_parent(referents_, child->entity, mention, possessor->entity);
  }
  result = Join{match->entity, basis_of(*match), match->probability};
  return result;
}

}  // namespace thence
