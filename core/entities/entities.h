// Who is who in a document: the person or thing that each mention refers to.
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

enum class EntityKind : std::uint8_t { kPerson, kThing, kEvent };

std::string_view name(EntityKind);

struct Entity {
  EntityKind kind = EntityKind::kPerson;
  std::string name;  // As written at its fullest: "Owen Pryce", "his father", "the firm".
  bool named = false;
  Place introduced;  // The head of its first mention, or of the name in apposition to that.
};

// The entity that a mention refers to.
struct Join {
  EntityId entity = 0;
  // Stated for the first mention and the same full name, derived for another firm join. It is no
  // firmer than the joins that it rests on.
  Basis basis = Basis::kStated;
  // That the join, and all that it rests on, is right.
  float probability = 1;
};

class Entities {
 public:
  Entities();
  Entities(const Entities&);
  Entities& operator=(const Entities&);
  ~Entities();

  // Follows a change to the sentences. The result equals that of a fresh start. The known people
  // are the same at each call.
  void update(const Passage&, const FactsOf&, Splice sentences, std::span<const KnownPerson> = {});

  // In the order of the sentences that introduce them.
  std::span<const Entity> all() const;
  // One for each of the sentence's mentions. None where it is not known who is meant.
  std::span<const std::optional<Join>> joins(SentenceId) const;
  // Whom or what the document is about, if it has one such subject.
  std::optional<EntityId> topic() const;
  // Who the known person with this index is, if the text mentions them.
  std::optional<EntityId> known(std::size_t) const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace thence
