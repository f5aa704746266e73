// An edit that leaves its sentences' traits unchanged changes no link. After any other edit, the
// mentions from there to the end are resolved again. That pass reads no parse, and reuses the
// ranker's cached answers.
#include "entities/entities.h"

#include <array>
#include <utility>

#include "entities/known_people.h"
#include "entities/resolver.h"

namespace thence {

std::string_view name(EntityKind kind) {
  return std::array{"person", "thing", "event"}[static_cast<std::size_t>(kind)];
}

namespace {

// The resolver's state at the last edit, from which a later edit can resume. It points into the
// sentences, so copying it gives an empty checkpoint.
struct Checkpoint {
  Checkpoint() = default;
  Checkpoint(const Checkpoint& /*other*/) {}
  Checkpoint& operator=(const Checkpoint& other) {
    if (this != &other) *this = Checkpoint();
    return *this;
  }
  Checkpoint& operator=(Checkpoint&&) = default;

  SentenceId sentence = 0;
  Referents before;                             // The state before `sentence`.
  Resolver resolver;                            // Kept to reuse its allocations.
  std::vector<const MentionTraits*> listed_by;  // The `fullest` of each entity.
};

}  // namespace

struct Entities::State {
  std::vector<ResolvedSentence> sentences;
  std::vector<Entity> entities;
  std::vector<MentionIndex> introductions;  // For each entity, its first mention's index.
  std::optional<EntityId> topic;
  KnownPeople known_people;
  std::vector<std::optional<EntityId>> known;  // One for each of `known_people`.
  Checkpoint checkpoint;
  std::vector<SentenceId> changed;

  // Reads the traits of the replaced sentences. Returns whether any have changed.
  bool read(const Passage&, const FactsOf&, Splice);
  void resolve_from(SentenceId);
  // Rebuilds `entities`. The first `kept` of them were introduced before the checkpoint.
  void list(const Referents&, std::size_t kept);
  void find_known_people(const Referents&);
};

bool Entities::State::read(const Passage& passage, const FactsOf& facts, Splice splice) {
  std::vector<ResolvedSentence> fresh(splice.new_end - splice.start);
  for (SentenceId id = splice.start; id < splice.new_end; ++id) {
    fresh[id - splice.start].traits = read_traits(passage.sentences()[id], facts(id).mentions);
    known_people.rename(passage.parse(id), facts(id).mentions, fresh[id - splice.start].traits);
  }
  const std::span old = std::span(sentences).subspan(splice.start, splice.old_end - splice.start);
  if (std::ranges::equal(fresh, old, {}, &ResolvedSentence::traits, &ResolvedSentence::traits)) {
    return false;
  }
  splice.apply(sentences, std::move(fresh));
  return true;
}

void Entities::State::resolve_from(SentenceId first) {
  if (first < checkpoint.sentence) {
    checkpoint.sentence = 0;
    checkpoint.before = Referents();
  }
  Resolver& resolver = checkpoint.resolver;
  resolver.restore(checkpoint.before);
  if (checkpoint.sentence < first) {
    for (SentenceId& id = checkpoint.sentence; id < first; ++id)
      resolver.resolve(id, sentences[id]);
    checkpoint.before = resolver.referents();
  }
  for (SentenceId id = first; id < sentences.size(); ++id) resolver.resolve(id, sentences[id]);
  list(resolver.referents(), std::min(checkpoint.before.all().size(), checkpoint.listed_by.size()));
}

void Entities::State::list(const Referents& referents, std::size_t kept) {
  const std::size_t count = referents.all().size();
  entities.resize(count);
  introductions.resize(count);
  checkpoint.listed_by.resize(count);
  for (EntityId id = 0; id < count; ++id) {
    const Referent& referent = referents[id];
    Entity& entity = entities[id];
    entity.kind = referent.person > 0 ? EntityKind::kPerson : EntityKind::kThing;
    entity.named = referent.is_named();
    const MentionTraits* const before = std::exchange(checkpoint.listed_by[id], referent.fullest);
    if (id < kept && before == referent.fullest) continue;
    entity.name = referent.fullest->text;
    const MentionPlace place = referent.introduced;
    entity.introduced = {place.sentence, sentences[place.sentence].heads[place.index]};
    introductions[id] = place.index;
  }
  topic = referents.topic();
  find_known_people(referents);
}

// A known person is the first entity that has their whole name, or else the only one that has a
// part of it.
void Entities::State::find_known_people(const Referents& referents) {
  known.assign(known_people.size(), std::nullopt);
  for (std::size_t n = 0; n < known_people.size(); ++n) {
    const NameKey& key = known_people.key(n);
    int partial = 0;
    for (EntityId id = 0; id < entities.size() && key.size > 0; ++id) {
      if (entities[id].kind != EntityKind::kPerson || !entities[id].named) continue;
      const NameKey& name = referents[id].fullest->name;
      if (name.size == 0 || !(key.includes(name) || name.includes(key))) continue;
      known[n] = id;
      partial = name.includes(key) ? 0 : partial + 1;
      if (partial == 0) break;
    }
    if (partial > 1) known[n].reset();
  }
}

Entities::Entities() : state_(std::make_unique<State>()) {}
Entities::Entities(const Entities& other) : state_(std::make_unique<State>(*other.state_)) {}
Entities& Entities::operator=(const Entities& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}
Entities::~Entities() = default;

void Entities::update(const Passage& passage, const FactsOf& facts, Splice sentences,
                      std::span<const KnownPerson> people) {
  State& state = *state_;
  if (state.known_people.size() != people.size()) state.known_people = KnownPeople(people);
  const bool has_changed = state.read(passage, facts, sentences);
  for (SentenceId id = sentences.start; id < sentences.new_end; ++id) {
    std::vector<TokenId>& heads = state.sentences[id].heads;
    heads.clear();
    for (const Mention& mention : facts(id).mentions) heads.push_back(mention.head);
  }
  state.changed.clear();
  for (SentenceId id = 0; has_changed && id < state.sentences.size(); ++id) {
    if (id < sentences.start || id >= sentences.new_end) state.changed.push_back(id);
  }
  if (has_changed) return state.resolve_from(sentences.start);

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

EntityKey Entities::key_of(EntityId id) const { return EntityKey{id}; }

std::span<const SentenceId> Entities::changed() const { return state_->changed; }

std::optional<EntityId> Entities::topic() const { return state_->topic; }

std::optional<EntityId> Entities::known(std::size_t index) const {
  return index < state_->known.size() ? state_->known[index] : std::nullopt;
}

}  // namespace thence
