// Coreference for a whole document: the person or thing that each mention refers to.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/splice.h"
#include "calendar/known_person.h"
#include "facts/fact.h"
#include "then/passage.h"

namespace thence {

using EntityId = std::uint32_t;
// Names an entity across updates. An id is a position, and so changes when an edit adds an entity
// before it. A key is never given to a second entity.
enum class EntityKey : std::uint64_t {};

enum class EntityKind : std::uint8_t { kPerson, kThing, kEvent };

std::string_view name(EntityKind);

struct Entity {
  EntityKind kind = EntityKind::kPerson;
  std::string name;  // Its fullest mention: "Owen Pryce", "his father", "the firm".
  bool named = false;
  Place introduced;  // The head of its first mention, or of the name in apposition to that.
};

// A coreference link: the entity that a mention refers to.
struct Join {
  EntityId entity = 0;
  // Stated for the first mention and for the same full name, and derived for any other firm link.
  // It is never firmer than the links that it depends on.
  Basis basis = Basis::kStated;
  // The probability that this link, and all that it depends on, are right.
  float probability = 1;
};

class Entities {
 public:
  Entities();
  Entities(const Entities&);
  Entities& operator=(const Entities&);
  ~Entities();

  // Updates the entities after some sentences were replaced. The result equals that of a fresh
  // start. The known people must be the same at each call.
  void update(const Passage&, const FactsOf&, Splice sentences, std::span<const KnownPerson> = {});

  // In the order of the sentences that introduce them.
  std::span<const Entity> all() const;
  // One for each of the sentence's mentions. It is empty if the mention is unresolved.
  std::span<const std::optional<Join>> joins(SentenceId) const;
  // Whom or what the document is about, if it has one such subject.
  std::optional<EntityId> topic() const;
  // The entity of the known person with this index, if the text mentions them.
  std::optional<EntityId> known(std::size_t) const;

  EntityKey key_of(EntityId) const;
  // The sentences that the last update did not replace, but in which a link has changed, or the
  // entity that it leads to. Ids and places that were only renumbered are no change. Sorted.
  std::span<const SentenceId> changed() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace thence
