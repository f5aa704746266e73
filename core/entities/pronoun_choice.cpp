#include "entities/pronoun_choice.h"

#include <bit>

#include "models/models.h"

namespace thence {
namespace {

// The ranker's dense inputs are unused, so this is the narrowest width that a layer can have.
constexpr std::size_t kDenseWidth = kBlock;

constexpr Odds kLikelySex = 6;
// The bucket of even odds.
constexpr std::uint8_t kNeutral = 3;

enum Binding : std::uint8_t { kEarlier, kOtherClause, kSameClause, kOwnSubject, kLater };

template <typename Value>
constexpr std::uint8_t byte(Value value) {
  return static_cast<std::uint8_t>(value);
}

// 0, 1, 2, 3–4, 5–8, and so on up to `most`.
constexpr std::uint8_t scale(std::uint32_t count, int most) {
  return byte(
      std::min<int>(count == 0 ? 0 : static_cast<int>(std::bit_width(count - 1)) + 1, most));
}

// A referent counts as far as the ranker's last buckets.
static_assert(scale(Referent::kLongAgo, 6) == 6 && scale(Referent::kManyMentions, 6) == 6 &&
              scale(Referent::kManyPronouns, 4) == 4);

Binding binding_of(const Referents& referents, const Referent& person, const MentionTraits& pronoun,
                   MentionIndex index) {
  if (referents.since(person) > 0) return kEarlier;
  if (person.last.index > index) return kLater;
  if (referents.since(person, person.as_subject) == 0 && person.subject_clause == pronoun.clause) {
    return kOwnSubject;
  }
  return person.last.clause == pronoun.clause ? kSameClause : kOtherClause;
}

int agreement(const Referent& person, const MentionTraits& pronoun) {
  return person.female * pronoun.female / kCertain;
}

std::uint8_t possessed_by(const SentenceTraits& sentence, const MentionTraits& pronoun) {
  if (!pronoun.possessed) return 0;
  const MentionTraits& owned = sentence.mentions[*pronoun.possessed];
  return byte((owned.is_kin ? 1 : 0) + (owned.is_main_subject() ? 2 : 0));
}

CandidateView view_of(const Referents& referents, EntityId id, const MentionTraits& pronoun,
                      MentionIndex index) {
  const Referent& person = referents[id];
  const LastMention& last = person.last;
  const float sureness = person.last.probability;
  return {
      .sentences = scale(referents.since(person), 6),
      .paragraphs = scale(referents.paragraphs_since(person), 3),
      .since_subject = scale(referents.since(person, person.as_subject), 5),
      .since_main_subject = scale(referents.since(person, person.as_main_subject), 5),
      .since_pronoun = scale(referents.since(person, person.as_pronoun), 5),
      .since_noun = scale(referents.since(person, person.as_noun), 6),
      .form = byte(last.form),
      .role = byte(last.role),
      .clause_type = byte(last.clause_type),
      .determiner = byte(last.determiner),
      .is_conjunct = byte(last.is_conjunct),
      .is_quoted = byte(last.is_quoted),
      .is_speaker = byte(last.is_speaker),
      .is_kin = byte(last.is_kin),
      .sureness = byte(sureness >= kFirm  ? 2
                       : sureness >= 0.7F ? 1
                                          : 0),
      .binding = binding_of(referents, person, pronoun, index),
      .is_named = byte(person.is_named() ? 2 : !person.fullest_is_pronoun),
      .person = byte((std::min<int>(person.person, 8) + kCertain) / 4),
      .sex_agrees = byte((agreement(person, pronoun) + kCertain + 2) / 4),
      .pronoun_agrees = byte(person.pronoun == Pronoun::kNone    ? 1
                             : person.pronoun == pronoun.pronoun ? 2
                                                                 : 0),
      .topicality = byte(referents.topicality(id)),
      .mentions = scale(person.mentions, 6),
      .pronouns = scale(person.pronouns, 4),
      .salience = scale(referents.salience(person) / 6, 7),
      .was_last_called = byte(referents.last_called(pronoun.pronoun) == id),
      .is_bracketed = byte(last.is_bracketed && !pronoun.is_bracketed),
      .mentions_between = byte(referents.since(person) > 0 || person.last.index > index
                                   ? 0
                                   : scale(index - person.last.index, 4)),
      .is_clause_later = byte(referents.since(person) == 0 && last.clause > pronoun.clause),
      .name_size = byte(std::min<int>(last.name_size, 2)),
      .is_described = byte(last.is_named_kin ? 2 : last.is_described),
  };
}

// Sets each candidate's ranks: how many others, not of the wrong sex, have more mentions or more
// salience.
void rank(std::span<CandidateView> views) {
  for (CandidateView& view : views) {
    for (const CandidateView& other : views) {
      if (other.sex_agrees < kNeutral) continue;
      if (other.mentions > view.mentions && view.rank_by_mentions < 2) ++view.rank_by_mentions;
      if (other.salience > view.salience && view.rank_by_salience < 2) ++view.rank_by_salience;
    }
  }
}

void describe(const PronounView& pronoun, const CandidateView& c, Features& features) {
  features.add("sentences", c.sentences, c.paragraphs);
  features.add("subject", c.since_subject);
  features.add("main subject", c.since_main_subject, pronoun.role);
  features.add("pronoun", c.since_pronoun, c.pronoun_agrees);
  features.add("noun", c.since_noun, c.is_named);
  features.add("role", c.role, std::min<int>(c.sentences, 2));
  features.add("roles", c.role, pronoun.role);
  features.add("clause", c.clause_type, c.role == 0);
  features.add("form", c.form, c.determiner, c.is_kin);
  features.add("named", c.is_named, c.form);
  features.add("conjunct", c.is_conjunct);
  features.add("quoted", c.is_quoted, pronoun.is_quoted, c.is_speaker);
  features.add("speakers", c.is_speaker, pronoun.is_speaker, std::min<int>(c.paragraphs, 2));
  features.add("sureness", c.sureness, c.form);
  features.add("binding", c.binding, pronoun.role, pronoun.is_reflexive);
  features.add("person", c.person);
  features.add("sex", c.sex_agrees);
  // No feature tells "he" from "she", or a bare surname would be taken for a man's.
  features.add("sex and name", c.sex_agrees, c.is_named);
  features.add("topic", c.topicality, pronoun.genre);
  features.add("mentions", c.mentions, c.rank_by_mentions);
  features.add("pronouns", c.pronouns);
  features.add("salience", c.salience);
  features.add("rank by salience", c.rank_by_salience, c.was_last_called);
  features.add("bracketed", c.is_bracketed);
  features.add("between", c.mentions_between, pronoun.follows_and, pronoun.role == 0);
  features.add("clause later", c.is_clause_later, c.binding);
  features.add("introduction", c.name_size, c.is_described);
  features.add("possessed", pronoun.possessed, c.topicality);
  features.add("topic and role", c.topicality, pronoun.role, pronoun.clause_type);
  features.add("description", pronoun.noun != 0, c.is_named, c.binding);
}

}  // namespace

bool PronounQuestion::is_contested(std::size_t candidate) const {
  const CandidateView& chosen = views[candidate];
  const auto intervenes = [&](const CandidateView& other) {
    return other.sentences < chosen.sentences && other.paragraphs == 0 &&
           other.sex_agrees >= kNeutral && other.person > kNeutral &&
           (other.role == byte(GrammaticalRole::kSubject) ||
            other.role == byte(GrammaticalRole::kObject));
  };
  return chosen.sex_agrees < kNeutral - 1 ||
         (chosen.sentences > 1 && std::ranges::any_of(std::span(views).first(size), intervenes));
}

bool PronounQuestion::is_unrivalled(std::size_t candidate) const {
  const CandidateView& chosen = views[candidate];
  const auto is_rival = [&](const CandidateView& other) {
    return &other != &chosen && other.sex_agrees >= kNeutral &&
           (other.sentences <= scale(8, 6) || other.topicality != 0);
  };
  return pronoun.noun == 0 && chosen.sentences <= 1 && chosen.since_subject <= 1 &&
         chosen.sureness == 2 && chosen.sex_agrees >= kNeutral && chosen.person > kNeutral &&
         std::ranges::none_of(std::span(views).first(size), is_rival);
}

std::uint64_t PronounQuestion::hash() const {
  const auto mix = [](std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
  };
  std::uint64_t hash = size;
  for (const auto part : std::bit_cast<std::array<std::uint64_t, 2>>(pronoun)) {
    hash = mix(hash, part);
  }
  for (const CandidateView& view : std::span(views).first(size)) {
    for (const auto part : std::bit_cast<std::array<std::uint64_t, 4>>(view)) {
      hash = mix(hash, part);
    }
  }
  return hash | 1;
}

PronounQuestion pronoun_question(const Referents& referents, const SentenceTraits& sentence,
                                 MentionIndex index, std::optional<EntityId> excluded) {
  const MentionTraits& pronoun = sentence.mentions[index];
  const std::optional<EntityId> subject = referents.subject();
  // The sex that a given name suggests may be wrong, so it excludes a candidate only if a better
  // one is near.
  const auto fits_and_is_near = [&](EntityId id) {
    return referents.since(referents[id]) <= 1 && agreement(referents[id], pronoun) >= kLikelySex;
  };
  const RecentEntities& recent = referents.recent_people();
  const auto* const near_end = recent.begin() + std::min<std::size_t>(recent.size(), 3);
  const int least =
      std::any_of(recent.begin(), near_end, fits_and_is_near) ? -kLikelySex : -kCertain;
  const auto may_be = [&](EntityId id) {
    return id != excluded && agreement(referents[id], pronoun) > least && referents[id].person > -8;
  };
  const bool has_subject = subject && may_be(*subject);
  const bool is_life = has_subject && referents[*subject].person > 0 &&
                       referents.topicality(*subject) == Topicality::kTitled;
  PronounQuestion question{.pronoun = {.noun = pronoun.noun,

                                       .role = byte(pronoun.role),
                                       .clause_type = byte(pronoun.clause_type),
                                       .is_reflexive = byte(pronoun.is_reflexive),
                                       .is_quoted = byte(pronoun.is_quoted),
                                       .is_speaker = byte(pronoun.is_speaker),
                                       .position = byte(2 * std::min<int>(index, 2) +
                                                        (sentence.opens_paragraph ? 1 : 0)),
                                       .possessed = possessed_by(sentence, pronoun),
                                       .follows_and = byte(pronoun.follows_and),
                                       .has_modifiers = byte(pronoun.modifiers != 0),
                                       .has_sex = byte(pronoun.female != 0),
                                       .genre = byte(is_life)}};

  auto& candidates = question.candidates;
  bool awaits_subject = has_subject;
  for (const EntityId id : recent) {
    const std::size_t room = candidates.size() - question.size;
    if (room == 0 || referents.since(referents[id]) > kRecentSentences) break;
    if (!may_be(id) || (awaits_subject && room == 1 && id != subject)) continue;
    // Someone who was mentioned once, and not by name, drops out after four sentences.
    const Referent& person = referents[id];
    if (!person.is_named() && person.mentions == 1 && referents.since(person) > 4) continue;
    awaits_subject = awaits_subject && id != subject;
    candidates[question.size++] = id;
  }
  if (awaits_subject) candidates[question.size++] = *subject;

  for (std::size_t n = 0; n < question.size; ++n) {
    question.views[n] = view_of(referents, candidates[n], pronoun, index);
  }
  rank(std::span(question.views).first(question.size));
  return question;
}

Choice pronoun_choice(const PronounQuestion& question) {
  const PronounView& pronoun = question.pronoun;
  Choice choice{.common_vector = Matrix(1, kDenseWidth),
                .options = std::vector<Features>(question.size + 1)};
  choice.common.add("role", pronoun.role, pronoun.clause_type);
  choice.common.add("position", pronoun.position);
  choice.common.add("quoted", pronoun.is_quoted, pronoun.is_speaker);
  choice.common.add("genre", pronoun.genre);
  choice.common.add("possessed", pronoun.possessed, pronoun.follows_and);
  choice.common.add("description", pronoun.noun != 0, pronoun.has_modifiers, pronoun.has_sex);
  choice.options[0].add("new", pronoun.noun != 0, pronoun.has_modifiers, pronoun.has_sex);
  choice.options[0].add("new noun", pronoun.noun);
  choice.options[0].add("new with", question.size);

  int agreeing = 0;  // How many nearer candidates are of the right sex, or may be.
  for (std::size_t n = 0; n < question.size; ++n) {
    const CandidateView& view = question.views[n];
    Features& features = choice.options[n + 1];
    describe(pronoun, view, features);
    features.add("rank", n);
    features.add("agreeing", std::min(agreeing, 3), view.is_named);
    if (view.sex_agrees >= kNeutral && view.person >= kNeutral) ++agreeing;
  }
  return choice;
}

PronounAnswer answer(const PronounQuestion& question) {
  static const Ranker ranker(people_weights(), "pronoun");
  const std::vector<float> shares = option_probabilities(ranker.score(pronoun_choice(question)));
  const std::size_t best =
      static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
  return {question.hash(), shares[best], byte(best)};
}

}  // namespace thence
