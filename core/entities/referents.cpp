#include "entities/referents.h"

#include <algorithm>

namespace thence {
namespace {

constexpr float kLikely = 0.75F;

// Further evidence moves the odds, but only a title or a word such as "son" makes them certain.
Odds weighed(Odds known, int evidence) {
  if (std::abs(known) == kCertain) return known;
  if (std::abs(evidence) == kCertain) return static_cast<Odds>(evidence);
  return static_cast<Odds>(std::clamp(known + evidence / 2, 2 - kCertain, kCertain - 2));
}

void weigh_evidence(Referent& referent, const MentionTraits& mention, float probability) {
  if (mention.form != Mention::Form::kPronoun) {
    if (probability < kLikely) return;
    // One sentence often cannot show that a bare surname is a person's, so such a mention never
    // counts against a person.
    const bool is_surname = mention.is_name() && mention.name.size == 1 && referent.person > 0;
    if (!is_surname || mention.person > 0)
      referent.person = weighed(referent.person, mention.person);
    // A surname says nothing of sex.
    if (std::abs(mention.female) == kCertain || mention.name.size > 1) {
      referent.female = weighed(referent.female, mention.female);
    }
  } else if (probability >= kLikely) {
    referent.person = weighed(referent.person, mention.person * 2 / 3);
    referent.female = weighed(referent.female, mention.female * 2 / 3);
  }
}

}  // namespace

std::optional<EntityId> Referents::topic() const {
  if (!article_ || has_several_articles_) return std::nullopt;
  const bool is_sustained = article_topicality_ == Topicality::kTitled ||
                            std::ranges::none_of(all_, [&](const Referent& other) {
                              return other.mentions > all_[*article_].mentions;
                            });
  return is_sustained && all_[*article_].mentions > 1 ? article_ : std::nullopt;
}

void Referents::update_narrator(const SentenceTraits& traits) {
  if (traits.names_two_parties || (traits.greets && letter_ != Letter::kHead)) {
    if (letter_ == Letter::kNone) diarist_ = narrator_;
    letter_ = Letter::kHead;
    narrator_.reset();
    return;
  }
  if (!traits.is_heading) {
    if (letter_ == Letter::kHead) letter_ = Letter::kBody;
    return;
  }
  if (letter_ != Letter::kNone) {
    if (letter_ == Letter::kHead) return;
    letter_ = Letter::kNone;
    narrator_ = diarist_;
    return;
  }
  // A chapter whose heading is a person's name may have its own narrator. A possessive, as in
  // "Miller's Ford", does not count.
  const auto first = std::ranges::find_if(
      traits.mentions, [](const MentionTraits& each) { return each.is_name() && each.person > 0; });
  if (first != traits.mentions.end() && (first->role != GrammaticalRole::kPossessor ||
                                         first + 1 == traits.mentions.end() || !first[1].is_name()))
    narrator_.reset();
}

void Referents::enter(SentenceId id, const SentenceTraits& traits) {
  sentence_ = id;
  opens_paragraph_ = traits.opens_paragraph;
  if (traits.opens_paragraph) ++paragraph_;
  update_narrator(traits);
  if (traits.is_heading) {
    sentences_in_section_ = 0;
    subject_ = article_;
    topicality_ = article_topicality_;
  } else {
    ++sentences_in_section_;
    ++sentences_in_body_;
  }
}

EntityId Referents::introduce(MentionIndex index, const MentionTraits& mention) {
  const auto id = static_cast<EntityId>(all_.size());
  Referent& referent = all_.emplace_back();
  referent.fullest = &mention;
  referent.person = mention.person;
  referent.female = mention.female;
  referent.is_only_heading = mention.is_heading;
  referent.is_narrator = mention.pronoun == Pronoun::kI;
  referent.introduced = referent.last_noun_place = {sentence_, index};
  if (referent.is_narrator) narrator_ = id;
  return id;
}

void Referents::index_name(const NameKey& name, EntityId id) {
  for (const NameKey::Word& word : name.words()) {
    if (!word.is_initial && word.hash != name.spelling) index_.add(word.hash, id);
  }
  for (const std::uint32_t key : {name.nickname, name.acronym}) {
    if (key != 0) index_.add(key, id);
  }
}

void Referents::learn_name(EntityMatch match, const MentionTraits& mention, bool is_alias) {
  Referent& referent = all_[match.entity];
  const NameKey& name = mention.name;
  auto& names = referent.names;
  if (referent.short_forms[0] != name.spelling) {
    referent.short_forms = {name.spelling, referent.short_forms[0]};
  }
  index_.add(name.spelling, match.entity);
  const bool is_firm = match.probability >= kFirm;
  if (is_firm) {
    if (name.title != 0) referent.title = name.title;
    if (referent.numeral == 0) referent.numeral = name.numeral;
    if (referent.place == 0) referent.place = name.place;
  }

  const NameKey* known = names[0].key;
  const auto covers = [&](const KnownName& each) {
    return each.key != nullptr && each.key->size >= name.size && each.key->includes(name);
  };
  if (known == nullptr ||
      (is_firm && (name.size > known->size || referent.is_only_heading) && name.includes(*known))) {
    names[0] = {&name};
    referent.fullest = &mention;
  } else if (!std::ranges::any_of(names, covers) && (is_alias || !match.is_same_name)) {
    names[names[1].key == nullptr ? 1 : 2] = {&name, match.probability};
  } else {
    // Index the surname again, since a lookup returns only the latest of those who share it.
    if (name.size > 1 && referent.person > 0) index_.add(name.last(), match.entity);
    return;
  }
  index_name(name, match.entity);
}

void Referents::update_subject(EntityId id, const MentionTraits& mention) {
  const Referent& referent = all_[id];
  const bool is_title = mention.is_heading && sentences_in_body_ == 0 && !article_;
  const bool is_full_name = mention.is_name() && mention.name.size > 1 && referent.person >= 4;
  const bool leads = mention.is_main_subject() && !mention.is_quoted && !referent.is_narrator;
  const bool is_born = mention.birth.kind != StatedBirth::Kind::kNone;
  const bool is_relative = mention.is_kin || mention.is_named_kin;
  // Whether this starts a new biography. A collection of them has no title, or has a heading for
  // each.
  const bool opens_life =
      leads && is_born && !(is_relative && subject_ && id != subject_) &&
      (id == subject_ || topicality_ != Topicality::kTitled || all_[*subject_].person < 0 ||
       (is_full_name && opens_paragraph_ && !has_title_));
  const bool opens_text = leads && sentences_in_body_ == 1 && !subject_;
  if (!is_title && !opens_life && !opens_text && !(mention.is_heading && is_full_name)) return;

  subject_ = id;
  topicality_ = opens_text && !is_born ? Topicality::kOpening : Topicality::kTitled;
  has_title_ = has_title_ || is_title;
  const bool opens_article = opens_life && (opens_section() || !has_title_);
  if (!article_ || opens_article) {
    has_several_articles_ =
        has_several_articles_ || (article_ != id && article_topicality_ == Topicality::kTitled);
    article_ = id;
    article_topicality_ = topicality_;
  }
}

void Referents::note(EntityMatch match, MentionIndex index, const MentionTraits& mention,
                     bool is_linked) {
  const EntityId id = match.entity;
  Referent& referent = all_[id];
  const MentionPlace place{sentence_, index};
  if (referent.mentions > 0) weigh_evidence(referent, mention, match.probability);
  if (mention.is_name()) {
    learn_name(match, mention, is_linked);
    referent.last_noun_place = place;
  } else if (mention.form == Mention::Form::kPronoun) {
    referent.pronoun = mention.pronoun;
    last_called_[static_cast<std::size_t>(mention.pronoun)] = id;
    referent.last_as_pronoun = sentence_;
    ++referent.pronouns;
  } else if (!referent.is_named()) {
    referent.last_noun_place = place;
  }
  if (mention.birth.kind > referent.birth.kind) referent.birth = mention.birth;
  referent.is_only_heading = referent.is_only_heading && mention.is_heading;
  if (mention.role == GrammaticalRole::kSubject) {
    referent.last_as_subject = sentence_;
    referent.subject_clause = mention.clause;
    if (mention.is_main_subject()) referent.last_as_main_subject = sentence_;
  }
  if (is_linked && referent.mentions > 0) return;

  ++referent.mentions;
  referent.salience = salience(referent) + (mention.is_main_subject()                   ? 64
                                            : mention.role == GrammaticalRole::kSubject ? 40
                                                                                        : 24);
  referent.last = &mention;
  referent.last_place = place;
  referent.last_paragraph = paragraph_;
  referent.last_probability = match.probability;
  const bool only_describes = mention.role == GrammaticalRole::kPredicate && !mention.is_name();
  if (referent.is_narrator || only_describes) return;
  // A name that looks like a thing's is still a candidate person if it is a subject.
  const bool acts = mention.is_name() && mention.role == GrammaticalRole::kSubject;
  if (referent.person > (acts ? -8 : -4)) people_.move_to_front(id);
  if (referent.person < 4) things_.move_to_front(id);
  if (mention.is_heading || mention.is_main_subject()) update_subject(id, mention);
}

}  // namespace thence
