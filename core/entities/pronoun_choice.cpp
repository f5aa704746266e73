#include "entities/pronoun_choice.h"

#include <bit>

#include "models/models.h"

namespace thence {
namespace {

constexpr std::uint32_t kReach = 40;  // Sentences.
// The ranker's dense inputs are unused, and no layer is narrower.
constexpr std::size_t kDenseWidth = kBlock;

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

Binding binding_of(const Referents& referents, const Referent& person, const MentionTraits& pronoun,
                   MentionIndex index) {
  if (referents.since(person) > 0) return kEarlier;
  if (person.last_place.index > index) return kLater;
  if (referents.since(person.last_as_subject) == 0 && person.subject_clause == pronoun.clause) {
    return kOwnSubject;
  }
  return person.last->clause == pronoun.clause ? kSameClause : kOtherClause;
}

int agreement(const Referent& person, const MentionTraits& pronoun) {
  return pronoun.pronoun == Pronoun::kShe ? person.female : -person.female;
}

CandidateView view_of(const Referents& referents, EntityId id, const MentionTraits& pronoun,
                      MentionIndex index) {
  const Referent& person = referents[id];
  const MentionTraits& last = *person.last;
  const float sureness = person.last_probability;
  return {
      .sentences = scale(referents.since(person), 6),
      .paragraphs = scale(referents.paragraph() - person.last_paragraph, 3),
      .since_subject = scale(referents.since(person.last_as_subject), 5),
      .since_main_subject = scale(referents.since(person.last_as_main_subject), 5),
      .since_pronoun = scale(referents.since(person.last_as_pronoun), 5),
      .since_noun = scale(referents.since(person.last_noun_place.sentence), 6),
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
      .is_named = byte(person.is_named() ? 2 : person.fullest->form != Mention::Form::kPronoun),
      .person = byte((std::min<int>(person.person, 8) + kCertain) / 4),
      .sex_agrees = byte((agreement(person, pronoun) + kCertain + 2) / 4),
      .pronoun_agrees = byte(person.pronoun == Pronoun::kNone    ? 1
                             : person.pronoun == pronoun.pronoun ? 2
                                                                 : 0),
      .topicality = byte(referents.topicality(id)),
      .mentions = scale(person.mentions, 6),
      .pronouns = scale(person.pronouns, 4),
  };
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
  features.add("sex and pronoun", c.sex_agrees, pronoun.pronoun, c.is_named);
  features.add("topic", c.topicality, pronoun.genre);
  features.add("mentions", c.mentions, c.rank_by_mentions);
  features.add("pronouns", c.pronouns);
}

}  // namespace

std::uint64_t PronounQuestion::hash() const {
  const auto mix = [](std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
  };
  std::uint64_t hash = size;
  for (const auto part : std::bit_cast<std::array<std::uint32_t, 3>>(pronoun)) {
    hash = mix(hash, part);
  }
  for (const CandidateView& view : std::span(views).first(size)) {
    for (const auto part : std::bit_cast<std::array<std::uint64_t, 3>>(view)) {
      hash = mix(hash, part);
    }
  }
  return hash | 1;
}

PronounQuestion pronoun_question(const Referents& referents, const SentenceTraits& sentence,
                                 MentionIndex index) {
  const MentionTraits& pronoun = sentence.mentions[index];
  const std::optional<EntityId> subject = referents.subject();
  const auto may_be = [&](EntityId id) {
    return agreement(referents[id], pronoun) > -kCertain && referents[id].person > -8;
  };
  const bool has_subject = subject && may_be(*subject);
  const bool is_life = has_subject && referents[*subject].person > 0 &&
                       referents.topicality(*subject) == Topicality::kTitled;
  PronounQuestion question{.pronoun = {.governor = pronoun.governor,
                                       .pronoun = byte(pronoun.pronoun),
                                       .role = byte(pronoun.role),
                                       .clause_type = byte(pronoun.clause_type),
                                       .is_reflexive = byte(pronoun.is_reflexive),
                                       .is_quoted = byte(pronoun.is_quoted),
                                       .is_speaker = byte(pronoun.is_speaker),
                                       .position = byte(2 * std::min<int>(index, 2) +
                                                        (sentence.opens_paragraph ? 1 : 0)),
                                       .genre = byte(is_life)}};

  auto& candidates = question.candidates;
  bool awaits_subject = has_subject;
  for (const EntityId id : referents.recent_people()) {
    const std::size_t room = candidates.size() - question.size;
    if (room == 0 || referents.since(referents[id]) > kReach) break;
    if (!may_be(id) || (awaits_subject && room == 1 && id != subject)) continue;
    // A passing noun is forgotten sooner than a name.
    const Referent& person = referents[id];
    if (!person.is_named() && person.mentions == 1 && referents.since(person) > 4) continue;
    awaits_subject = awaits_subject && id != subject;
    candidates[question.size++] = id;
  }
  if (awaits_subject) candidates[question.size++] = *subject;

  for (std::size_t n = 0; n < question.size; ++n) {
    question.views[n] = view_of(referents, candidates[n], pronoun, index);
    const auto is_ahead = [&](EntityId other) {
      return referents[other].mentions > referents[candidates[n]].mentions &&
             agreement(referents[other], pronoun) >= 0;
    };
    const auto ahead = std::ranges::count_if(std::span(candidates).first(question.size), is_ahead);
    question.views[n].rank_by_mentions = byte(std::min<std::ptrdiff_t>(ahead, 2));
  }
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
  choice.options[0].add("new");
  choice.options[0].add("new with", question.size);

  int agreeing = 0;  // How many nearer candidates are of the right sex, or may be.
  for (std::size_t n = 0; n < question.size; ++n) {
    const CandidateView& view = question.views[n];
    Features& features = choice.options[n + 1];
    describe(pronoun, view, features);
    features.add("rank", n);
    features.add("agreeing", std::min(agreeing, 3), view.is_named);
    if (view.sex_agrees >= 3 && view.person >= 3) ++agreeing;
  }
  return choice;
}

PronounAnswer answer(const PronounQuestion& question) {
  static const Ranker ranker(people_weights(), "pronoun");
  const std::vector<float> shares = option_shares(ranker.score(pronoun_choice(question)));
  const std::size_t best =
      static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
  return {question.hash(), shares[best], byte(best)};
}

}  // namespace thence
