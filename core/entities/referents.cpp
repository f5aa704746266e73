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
    const bool is_surname = mention.is_name() && mention.name().size == 1 && referent.person > 0;
    if (!is_surname || mention.person > 0)
      referent.person = weighed(referent.person, mention.person);
    // A surname says nothing of sex.
    if (std::abs(mention.female) == kCertain || mention.name().size > 1) {
      referent.female = weighed(referent.female, mention.female);
    }
  } else if (probability >= kLikely) {
    referent.person = weighed(referent.person, mention.person * 2 / 3);
    referent.female = weighed(referent.female, mention.female * 2 / 3);
  }
}

void set_fullest(Referent& referent, const MentionTraits& mention) {
  referent.fullest = mention.phrase;
  referent.fullest_is_pronoun = mention.form == Mention::Form::kPronoun;
  referent.fullest_is_definite = mention.determiner == Determiner::kDefinite;
}

void add_up_to(std::uint8_t& count, std::uint32_t added, std::uint32_t most) {
  count = static_cast<std::uint8_t>(std::min(count + added, most));
}

std::uint64_t packed(IndexKey key) {
  return std::uint64_t{key.owner ? *key.owner + 1 : 0} << 32 | key.words;
}

// The key of the one entity that a pronoun last referred to. No IndexKey is packed to it.
std::uint64_t packed(Pronoun pronoun) { return ~static_cast<std::uint64_t>(pronoun); }

}  // namespace

Referents::Referents(const Bookmarks& bookmarks)
    : bookmarks_(bookmarks), referents_(bookmarks), index_(bookmarks), narration_(bookmarks) {}

void Referents::begin(Bookmark chunk, const Trace& trace, const Focus& focus) {
  referents_.begin(chunk, trace.referents);
  index_.begin(chunk, trace.index);
  narration_.begin(chunk, trace.narration);
  focus_ = focus;
  comparisons_.clear();
}

std::span<const Bookmark> Referents::commit(Trace& trace, std::vector<EntityId>& revised) {
  stale_.clear();
  const auto invalidate = [&](std::uint64_t /*key*/, std::optional<Bookmark> next) {
    if (next) stale_.push_back(*next);
  };
  referents_.commit(trace.referents, [&](std::uint64_t id, std::optional<Bookmark> next) {
    invalidate(id, next);
    if (!next) revised.push_back(static_cast<EntityId>(id));
  });
  for (const std::uint64_t id : trace.referents) opened_[id] = nullptr;
  index_.commit(trace.index, invalidate);
  narration_.commit(trace.narration, invalidate);
  trace.focus = focus_;
  trace.comparisons = comparisons_;
  return stale_;
}

void Referents::merge(Bookmark from, const Trace& given, Bookmark into, Trace& trace) {
  referents_.merge(from, given.referents, into, trace.referents);
  index_.merge(from, given.index, into, trace.index);
  narration_.merge(from, given.narration, into, trace.narration);
}

const Referent& Referents::open(EntityId id) const { return *(opened_[id] = &referents_.read(id)); }

Referent& Referents::change(EntityId id) {
  Referent& referent = referents_.write(id);
  opened_[id] = &referent;
  return referent;
}

void Referents::find(IndexKey key, RecentEntities& found) const {
  for (const EntityId id : index_.read(packed(key))) found.push_back(id);
}

void Referents::index_under(IndexKey key, EntityId id) {
  index_.write(packed(key)).move_to_front(id);
}

std::optional<EntityId> Referents::last_called(Pronoun pronoun) const {
  const IndexEntry& entry = index_.read(packed(pronoun));
  return entry.size() > 0 ? std::optional(entry[0]) : std::nullopt;
}

bool Referents::is_within(std::uint32_t distance, std::uint32_t limit) const {
  const bool within = distance <= limit;
  const std::uint32_t margin = (within ? limit - distance : distance - limit - 1) / 2;
  if (distance > kRecentSentences)
    comparisons_.push_back({distance, std::min(margin, kWidestMargin)});
  return within;
}

std::uint32_t Referents::paragraphs_since(const Referent& referent) const {
  const SentenceId last = bookmarks_[referent.last.sentence];
  return static_cast<std::uint32_t>(std::ranges::count_if(
      focus_.paragraph_starts,
      [&](std::optional<Bookmark> start) { return start && bookmarks_[*start] > last; }));
}

void Referents::update_narrator(const SentenceTraits& traits) {
  if (traits.names_two_parties || (traits.greets && !focus_.in_letter_head)) {
    Narration& narration = narration_.write(0);
    narration = {.diarist = narration.in_letter ? narration.diarist : narration.narrator,
                 .in_letter = true};
    focus_.in_letter_head = true;
    return;
  }
  focus_.in_letter_head = focus_.in_letter_head && traits.is_heading;
  if (!traits.is_heading || focus_.in_letter_head) return;
  if (narration_.read(0).in_letter) {
    Narration& narration = narration_.write(0);
    narration = {.narrator = narration.diarist};
    return;
  }
  // A chapter whose heading is a person's name may have its own narrator. A possessive, as in
  // "Miller's Ford", does not count.
  const auto first = std::ranges::find_if(
      traits.mentions, [](const MentionTraits& each) { return each.is_name() && each.person > 0; });
  if (first != traits.mentions.end() && (first->role != GrammaticalRole::kPossessor ||
                                         first + 1 == traits.mentions.end() || !first[1].is_name()))
    narration_.write(0).narrator.reset();
}

void Referents::enter(Bookmark sentence, const SentenceTraits& traits) {
  bookmark_ = sentence;
  sentence_ = bookmarks_[sentence];
  opens_paragraph_ = traits.opens_paragraph;
  auto& starts = focus_.paragraph_starts;
  if (traits.opens_paragraph) starts = {sentence, starts[0], starts[1]};
  focus_.people.next_sentence();
  focus_.things.next_sentence();
  update_narrator(traits);
  if (traits.is_heading) {
    focus_.sentences_in_section = 0;
    focus_.subject = focus_.article;
    focus_.topicality = focus_.article_topicality;
  } else {
    add_up_to(focus_.sentences_in_section, 1, 2);
    add_up_to(focus_.sentences_in_body, 1, 2);
  }
}

void Referents::introduce(EntityId id, const MentionTraits& mention) {
  if (id >= opened_.size()) opened_.resize(id + 1);
  Referent& referent = change(id);
  set_fullest(referent, mention);
  referent.person = mention.person;
  referent.female = mention.female;
  referent.is_only_heading = mention.is_heading;
  referent.is_narrator = mention.pronoun == Pronoun::kI;
  referent.last.sentence = bookmark_;
  if (referent.is_narrator) narration_.write(0).narrator = id;
}

void Referents::index_name(const NameKey& name, EntityId id) {
  for (const NameKey::Word& word : name.words()) {
    if (!word.is_initial && word.hash != name.spelling) index_under({word.hash}, id);
  }
  for (const std::uint32_t key : {name.nickname, name.acronym}) {
    if (key != 0) index_under({key}, id);
  }
}

void Referents::learn_name(Referent& referent, EntityMatch match, const MentionTraits& mention,
                           bool is_alias) {
  const NameKey& name = mention.name();
  auto& names = referent.names;
  if (referent.short_forms[0] != name.spelling) {
    referent.short_forms = {name.spelling, referent.short_forms[0]};
  }
  index_under({name.spelling}, match.entity);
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
    set_fullest(referent, mention);
  } else if (!std::ranges::any_of(names, covers) && (is_alias || !match.is_same_name)) {
    names[names[1].key == nullptr ? 1 : 2] = {&name, match.probability};
  } else {
    // Index the surname again, since a lookup returns only the latest of those who share it.
    if (name.size > 1 && referent.person > 0) index_under({name.last()}, match.entity);
    return;
  }
  index_name(name, match.entity);
}

void Referents::update_subject(EntityId id, const MentionTraits& mention) {
  Referent& referent = change(id);
  const bool is_title = mention.is_heading && focus_.sentences_in_body == 0 && !focus_.article;
  const bool is_full_name = mention.is_name() && mention.name().size > 1 && referent.person >= 4;
  const bool leads = mention.is_main_subject() && !mention.is_quoted && !referent.is_narrator;
  const bool is_born = mention.birth.kind != StatedBirth::Kind::kNone;
  const bool is_relative = mention.is_kin || mention.is_named_kin;
  // Whether this starts a new biography. A collection of them has no title, or has a heading for
  // each.
  const bool opens_life = leads && is_born &&
                          !(is_relative && focus_.subject && id != focus_.subject) &&
                          (id == focus_.subject || focus_.topicality != Topicality::kTitled ||
                           (*this)[*focus_.subject].person < 0 ||
                           (is_full_name && opens_paragraph_ && !focus_.has_title));
  const bool opens_text = leads && focus_.sentences_in_body == 1 && !focus_.subject;
  if (!is_title && !opens_life && !opens_text && !(mention.is_heading && is_full_name)) return;

  if (mention.is_heading || !focus_.article) referent.may_have_lead = referent.lives_told() == 0;
  focus_.subject = id;
  focus_.topicality = opens_text && !is_born ? Topicality::kOpening : Topicality::kTitled;
  focus_.has_title = focus_.has_title || is_title;
  const bool opens_article = opens_life && (opens_section() || !focus_.has_title);
  if (!focus_.article || opens_article) {
    focus_.has_several_articles =
        focus_.has_several_articles ||
        (focus_.article != id && focus_.article_topicality == Topicality::kTitled);
    focus_.article = id;
    focus_.article_topicality = focus_.topicality;
  }
}

void Referents::set_last_mention(Referent& referent, MentionIndex index,
                                 const MentionTraits& mention, float probability) const {
  add_up_to(referent.mentions, 1, Referent::kManyMentions);
  referent.salience = salience(referent) + (mention.is_main_subject()                   ? 64
                                            : mention.role == GrammaticalRole::kSubject ? 40
                                                                                        : 24);
  const std::uint32_t distance = since(referent);
  for (SentenceGap* gap :
       {&referent.as_subject, &referent.as_main_subject, &referent.as_pronoun, &referent.as_noun})
    add_up_to(*gap, distance, Referent::kLongAgo);
  if (distance > 0) referent.subject_clause = 0;
  referent.last = {
      .sentence = bookmark_,
      .probability = probability,
      .index = index,
      .form = mention.form,
      .role = mention.role,
      .clause_type = mention.clause_type,
      .clause = mention.clause,
      .determiner = mention.determiner,
      .name_size = mention.name().size,
      .is_conjunct = mention.is_conjunct,
      .is_quoted = mention.is_quoted,
      .is_speaker = mention.is_speaker,
      .is_bracketed = mention.is_bracketed,
      .is_kin = mention.is_kin,
      .is_named_kin = mention.is_named_kin,
      .is_described = mention.description.has_value(),
      .is_subject_of_birth =
          mention.is_main_subject() && mention.birth.kind == StatedBirth::Kind::kClause,
  };
}

void Referents::note(EntityMatch match, MentionIndex index, const MentionTraits& mention,
                     bool is_linked) {
  const EntityId id = match.entity;
  Referent& referent = change(id);
  if (referent.mentions > 0) weigh_evidence(referent, mention, match.probability);
  if (!is_linked) set_last_mention(referent, index, mention, match.probability);
  if (referent.is_identified_by(mention)) referent.as_noun = 0;
  if (mention.is_name()) {
    learn_name(referent, match, mention, is_linked);
  } else if (mention.form == Mention::Form::kPronoun) {
    referent.pronoun = mention.pronoun;
    referent.as_pronoun = 0;
    add_up_to(referent.pronouns, 1, Referent::kManyPronouns);
    if (mention.pronoun != Pronoun::kI && mention.pronoun != Pronoun::kIt)
      (index_.write(packed(mention.pronoun)) = {}).push_back(id);
  }
  if (mention.birth.kind > referent.birth.kind) referent.birth = mention.birth;
  referent.is_only_heading = referent.is_only_heading && mention.is_heading;
  if (mention.role == GrammaticalRole::kSubject) {
    referent.as_subject = 0;
    referent.has_been_subject = true;
    referent.subject_clause = mention.clause;
    if (mention.is_main_subject()) referent.as_main_subject = 0;
  }
  const bool only_describes = mention.role == GrammaticalRole::kPredicate && !mention.is_name();
  focus_.people.keep(id);
  focus_.things.keep(id);
  if (is_linked || referent.is_narrator || only_describes) return;
  // A name that looks like a thing's is still a candidate person if it is a subject.
  const bool acts = mention.is_name() && mention.role == GrammaticalRole::kSubject;
  if (referent.person > (acts ? -8 : -4)) focus_.people.add(id);
  if (referent.person < 4) focus_.things.add(id);
  if (mention.is_heading || mention.is_main_subject()) update_subject(id, mention);
  if (mention.birth.kind == StatedBirth::Kind::kClause) add_up_to(referent.births_told, 1, 2);
  if (mention.dies) add_up_to(referent.deaths_told, 1, 2);
}

}  // namespace thence
