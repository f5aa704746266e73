// Turns the resolver's results into lists in reading order. The resolver's ids are stable, and are
// called slots here. An entity's key is its slot together with the number of the update that made
// it.
#include "entities/entities.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "entities/known_people.h"
#include "entities/multi_splice.h"
#include "entities/resolution.h"

namespace thence {

std::string_view name(EntityKind kind) {
  return std::array{"person", "thing", "event"}[static_cast<std::size_t>(kind)];
}

namespace {

using Slot = std::uint32_t;
constexpr EntityId kUnlisted = ResolvedMention::kNoEntity;

Slot slot_of(EntityKey key) { return static_cast<Slot>(key); }

// All that the accessors read.
struct Listing {
  std::vector<Entity> entities;
  std::vector<EntityKey> keys;
  std::vector<std::optional<Join>> joins;
  std::vector<std::uint32_t> first_joins{0};  // For each sentence, and for the end.
  std::optional<EntityId> topic;
  std::vector<std::optional<EntityId>> known;
  std::vector<SentenceId> changed;
  std::uint64_t updates = 0;

  std::span<std::optional<Join>> joins_of(SentenceId id) {
    return {joins.data() + first_joins[id], joins.data() + first_joins[id + 1]};
  }
  // The first entity that is introduced in this sentence or later.
  EntityId first_entity(SentenceId id) const {
    const auto sentence_of = [](const Entity& entity) { return entity.introduced.sentence; };
    return static_cast<EntityId>(std::ranges::lower_bound(entities, id, {}, sentence_of) -
                                 entities.begin());
  }
};

// Brings a listing up to date with each edit.
class Lister {
 public:
  Lister(Listing& listing, std::span<const KnownPerson> people)
      : listing_(listing), known_people_(people) {}

  void update(const Passage&, const FactsOf&, Splice);

 private:
  struct Listed {
    EntityId id = kUnlisted;
    MentionIndex introduction = 0;  // The index of its first mention.
  };

  Splice replace_sentences(const Passage&, const FactsOf&, Splice);
  bool is_listed(SentenceId, std::span<const std::optional<Join>>) const;
  void list_entities(std::span<const Resolution::Run>, Splice, std::vector<Slot>& reordered);
  void renumber(EntityId first, std::span<const EntityKey> old_keys, SentenceId first_sentence);
  void place(EntityId, SentenceId, const FactsOf&);
  bool describe(Slot);
  void add_sentences_of(Slot);

  Listing& listing_;
  KnownPeople known_people_;
  Resolution resolution_;
  std::vector<Listed> listed_;  // By slot.
};

// Returns the part of the splice whose traits have changed. Its joins are left empty.
Splice Lister::replace_sentences(const Passage& passage, const FactsOf& facts, Splice whole) {
  std::vector<SentenceTraits> traits;
  traits.reserve(whole.new_end - whole.start);
  for (SentenceId id = whole.start; id < whole.new_end; ++id) {
    traits.push_back(read_traits(passage.sentences()[id], facts(id), resolution_.phrases()));
    known_people_.rename(passage.parse(id), facts(id).mentions, traits.back(),
                         resolution_.phrases());
  }
  const Splice splice = resolution_.replace(whole, std::move(traits));

  std::vector<std::uint32_t>& firsts = listing_.first_joins;
  Splice joins{firsts[splice.start], firsts[splice.old_end], firsts[splice.start]};
  std::vector<std::uint32_t> fresh;
  for (SentenceId id = splice.start; id < splice.new_end; ++id) {
    fresh.push_back(joins.new_end);
    joins.new_end += static_cast<std::uint32_t>(facts(id).mentions.size());
  }
  joins.apply(listing_.joins, std::vector<std::optional<Join>>(joins.new_end - joins.start));
  splice.apply(firsts, std::move(fresh));
  if (joins.moves_the_rest()) {
    const std::uint32_t growth = joins.new_end - joins.old_end;
    for (std::uint32_t& first : std::span(firsts).subspan(splice.new_end)) first += growth;
  }
  return splice;
}

// Whether the listing has these joins, which lead to slots.
bool Lister::is_listed(SentenceId id, std::span<const std::optional<Join>> joins) const {
  const auto is_same = [&](const std::optional<Join>& old, const std::optional<Join>& join) {
    if (!old || !join) return !old && !join;
    return slot_of(listing_.keys[old->entity]) == join->entity && old->basis == join->basis &&
           old->probability == join->probability;
  };
  return std::ranges::equal(listing_.joins_of(id), joins, is_same);
}

// Replaces the entities that each run introduced. Those that it still introduces keep their keys.
void Lister::list_entities(std::span<const Resolution::Run> runs, Splice sentences,
                           std::vector<Slot>& reordered) {
  MultiSplice<Entity> entities;
  MultiSplice<EntityKey> keys;
  std::optional<EntityId> first_moved;
  SentenceId first_sentence = 0;
  listed_.resize(resolution_.id_count());
  for (const auto& [before, introductions] : runs) {
    const EntityId start = listing_.first_entity(before.start);
    const EntityId end = listing_.first_entity(before.end);
    entities.replace(start, end);
    keys.replace(start, end);
    bool moves = introductions.size() != end - start;
    std::vector<EntityId> kept;
    EntityId id = start;
    for (const auto [slot, place] : introductions) {
      const EntityId old = listed_[slot].id;
      const bool is_new = old == kUnlisted;
      entities.add(is_new ? Entity() : std::move(listing_.entities[old]));
      keys.add(is_new ? EntityKey{listing_.updates << 32 | slot} : listing_.keys[old]);
      if (!is_new) kept.push_back(old);
      moves = moves || (!is_new && old != id);
      ++id;
    }
    if (!std::ranges::is_sorted(kept)) {
      for (const EntityId old : kept) reordered.push_back(slot_of(listing_.keys[old]));
    }
    if (moves && !first_moved) {
      first_moved = start;
      first_sentence = std::min(before.start, sentences.moved(before.start));
    }
    for (id = start; id < end; ++id) listed_[slot_of(listing_.keys[id])].id = kUnlisted;
    id = start;
    for (const auto [slot, place] : introductions) {
      listed_[slot].id = id++;
      listed_[slot].introduction = place.index;
    }
  }

  if (sentences.moves_the_rest()) {
    for (Entity& entity :
         std::span(listing_.entities).subspan(listing_.first_entity(sentences.old_end)))
      sentences.move(entity.introduced.sentence);
  }
  std::vector<EntityKey> old_keys;
  if (first_moved) old_keys.assign(listing_.keys.begin() + *first_moved, listing_.keys.end());
  std::move(entities).apply(listing_.entities);
  std::move(keys).apply(listing_.keys);
  if (first_moved) renumber(*first_moved, old_keys, first_sentence);
}

// `old_keys` are those that the entities had from `first` on.
void Lister::renumber(EntityId first, std::span<const EntityKey> old_keys,
                      SentenceId first_sentence) {
  for (EntityId id = first; id < listing_.keys.size(); ++id)
    listed_[slot_of(listing_.keys[id])].id = id;
  std::vector<EntityId> ids(first + old_keys.size());
  std::iota(ids.begin(), ids.begin() + first, 0);
  for (std::size_t n = 0; n < old_keys.size(); ++n)
    ids[first + n] = listed_[slot_of(old_keys[n])].id;
  for (std::optional<Join>& join :
       std::span(listing_.joins).subspan(listing_.first_joins[first_sentence])) {
    if (join) join->entity = ids[join->entity];
  }
}

void Lister::place(EntityId id, SentenceId sentence, const FactsOf& facts) {
  const MentionIndex mention = listed_[slot_of(listing_.keys[id])].introduction;
  listing_.entities[id].introduced = {sentence, facts(sentence).mentions[mention].head};
}

// Returns whether it has changed the description of an entity that was there before.
bool Lister::describe(Slot slot) {
  const Referent* referent = resolution_.find(slot);
  const bool is_person = referent != nullptr && referent->person > 0;
  known_people_.set_name(slot, is_person ? referent->names[0].key : nullptr);
  if (referent == nullptr) return false;
  const EntityId id = listed_[slot].id;
  Entity& entity = listing_.entities[id];
  const EntityKind kind = is_person ? EntityKind::kPerson : EntityKind::kThing;
  if (entity.kind == kind && entity.named == referent->is_named() &&
      entity.name == referent->fullest->text)
    return false;
  entity.kind = kind;
  entity.named = referent->is_named();
  entity.name = referent->fullest->text;
  return static_cast<std::uint64_t>(listing_.keys[id]) >> 32 != listing_.updates;
}

void Lister::add_sentences_of(Slot slot) {
  const auto leads_to_it = [&](const std::optional<Join>& join) {
    return join && join->entity == listed_[slot].id;
  };
  for (const SentenceRange range : resolution_.ranges_mentioning(slot)) {
    for (SentenceId id = range.start; id < range.end; ++id) {
      if (std::ranges::any_of(listing_.joins_of(id), leads_to_it)) listing_.changed.push_back(id);
    }
  }
}

void Lister::update(const Passage& passage, const FactsOf& facts, Splice whole) {
  std::vector<SentenceId>& changed = listing_.changed;
  changed.clear();
  ++listing_.updates;
  const Splice splice = replace_sentences(passage, facts, whole);

  std::vector<std::optional<Join>> joins;
  const auto [runs, revised] =
      resolution_.resolve([&](SentenceId id, std::span<const std::optional<Join>> resolved) {
        if (is_listed(id, resolved)) return;
        changed.push_back(id);
        joins.insert(joins.end(), resolved.begin(), resolved.end());
      });
  std::vector<Slot> altered;
  list_entities(runs, splice, altered);
  auto next = joins.begin();
  for (const SentenceId id : changed) {
    for (std::optional<Join>& join : listing_.joins_of(id)) {
      join = *next++;
      if (join) join->entity = listed_[join->entity].id;
    }
  }

  for (const Resolution::Run& run : runs) {
    for (const auto [slot, at] : run.introductions) place(listed_[slot].id, at.sentence, facts);
  }
  // The words may have moved even where the traits are as they were.
  const EntityId end = listing_.first_entity(whole.new_end);
  for (EntityId id = listing_.first_entity(whole.start); id < end; ++id)
    place(id, listing_.entities[id].introduced.sentence, facts);

  for (const Slot slot : revised) {
    if (describe(slot)) altered.push_back(slot);
  }
  for (const Slot slot : altered) add_sentences_of(slot);
  std::erase_if(changed, [&](SentenceId id) { return whole.start <= id && id < whole.new_end; });
  std::ranges::sort(changed);
  changed.erase(std::ranges::unique(changed).begin(), changed.end());

  const auto id_of = [&](Slot slot) { return listed_[slot].id; };
  const std::optional<Slot> topic = resolution_.topic();
  listing_.topic = topic ? std::optional(id_of(*topic)) : std::nullopt;
  listing_.known = known_people_.entities(id_of);
}

}  // namespace

struct Entities::State {
  Listing listing;
  // A copy has none, since copies are made to be read. Updating one resolves the whole document.
  std::unique_ptr<Lister> lister;
};

Entities::Entities() : state_(std::make_unique<State>()) {}
Entities::Entities(const Entities& other) : Entities() { *this = other; }
Entities& Entities::operator=(const Entities& other) {
  if (this != &other) *state_ = {other.state_->listing};
  return *this;
}
Entities::~Entities() = default;

void Entities::update(const Passage& passage, const FactsOf& facts, Splice sentences,
                      std::span<const KnownPerson> people) {
  auto& [listing, lister] = *state_;
  if (lister) return lister->update(passage, facts, sentences);
  listing = {.updates = listing.updates};
  lister = std::make_unique<Lister>(listing, people);
  lister->update(passage, facts, Splice::of(0, 0, passage.size()));
  for (SentenceId id = 0; id < passage.size(); ++id) {
    if (id < sentences.start || id >= sentences.new_end) listing.changed.push_back(id);
  }
}

std::span<const Entity> Entities::all() const { return state_->listing.entities; }

std::span<const std::optional<Join>> Entities::joins(SentenceId id) const {
  return state_->listing.joins_of(id);
}

EntityKey Entities::key_of(EntityId id) const { return state_->listing.keys[id]; }

std::span<const SentenceId> Entities::changed() const { return state_->listing.changed; }

std::optional<EntityId> Entities::topic() const { return state_->listing.topic; }

std::optional<EntityId> Entities::known(std::size_t index) const {
  const std::vector<std::optional<EntityId>>& known = state_->listing.known;
  return index < known.size() ? known[index] : std::nullopt;
}

}  // namespace thence
