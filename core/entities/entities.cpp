// An edit that leaves the traits of its sentences as they were changes no join. Any other is
// followed by a pass over all the mentions, which reads no parse and reuses the ranker's answers.
#include "entities/entities.h"

#include <array>

#include "entities/resolver.h"

namespace thence {

std::string_view name(EntityKind kind) {
  return std::array{"person", "thing", "event"}[static_cast<std::size_t>(kind)];
}

struct Entities::State {
  std::vector<ResolvedSentence> sentences;
  std::vector<Entity> entities;
  std::vector<MentionIndex> introductions;  // Of each entity, in its sentence.
  std::optional<EntityId> topic;
  std::size_t mentions = 0;

  // Says whether any traits have changed.
  bool read(const Passage&, const FactsOf&, Splice);
  void resolve();
};

bool Entities::State::read(const Passage& passage, const FactsOf& facts, Splice splice) {
  std::vector<ResolvedSentence> fresh(splice.new_end - splice.start);
  for (SentenceId id = splice.start; id < splice.new_end; ++id) {
    fresh[id - splice.start].traits = read_traits(passage.sentences()[id], facts(id).mentions);
  }
  const std::span old = std::span(sentences).subspan(splice.start, splice.old_end - splice.start);
  if (std::ranges::equal(fresh, old, {}, &ResolvedSentence::traits, &ResolvedSentence::traits)) {
    return false;
  }
  for (const ResolvedSentence& each : old) mentions -= each.traits.mentions.size();
  for (const ResolvedSentence& each : fresh) mentions += each.traits.mentions.size();
  splice.apply(sentences, std::move(fresh));
  return true;
}

void Entities::State::resolve() {
  Resolver resolver(mentions);
  for (SentenceId id = 0; id < sentences.size(); ++id) resolver.resolve(id, sentences[id]);
  const std::vector<Referent>& referents = resolver.referents().all();
  entities.resize(referents.size());
  introductions.resize(referents.size());
  for (EntityId id = 0; id < referents.size(); ++id) {
    const Referent& referent = referents[id];
    Entity& entity = entities[id];
    entity.kind = referent.person > 0 ? EntityKind::kPerson : EntityKind::kThing;
    entity.name = referent.fullest->text;
    entity.named = referent.is_named();
    const MentionPlace place = referent.introduced;
    entity.introduced = {place.sentence, sentences[place.sentence].heads[place.index]};
    introductions[id] = place.index;
  }
  topic = resolver.referents().topic();
}

Entities::Entities() : state_(std::make_unique<State>()) {}
Entities::Entities(const Entities& other) : state_(std::make_unique<State>(*other.state_)) {}
Entities& Entities::operator=(const Entities& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}
Entities::~Entities() = default;

void Entities::update(const Passage& passage, const FactsOf& facts, Splice sentences) {
  State& state = *state_;
  const bool has_changed = state.read(passage, facts, sentences);
  for (SentenceId id = sentences.start; id < sentences.new_end; ++id) {
    std::vector<TokenId>& heads = state.sentences[id].heads;
    heads.clear();
    for (const Mention& mention : facts(id).mentions) heads.push_back(mention.head);
  }
  if (has_changed) return state.resolve();

  const auto sentence_of = [](const Entity& entity) { return entity.introduced.sentence; };
  const Splice ids = splice_by_key(state.entities, sentences, sentence_of, 0);
  for (EntityId id = ids.start; id < ids.old_end; ++id) {
    Place& place = state.entities[id].introduced;
    place.token = state.sentences[place.sentence].heads[state.introductions[id]];
  }
}

std::span<const Entity> Entities::all() const { return state_->entities; }

std::span<const std::optional<Join>> Entities::joins(SentenceId id) const {
  return state_->sentences[id].joins;
}

std::optional<EntityId> Entities::topic() const { return state_->topic; }

}  // namespace thence
