#include "entities/entities.h"

namespace thence {

struct Entities::State {};

Entities::Entities() : state_(std::make_unique<State>()) {}
Entities::Entities(const Entities& other) : state_(std::make_unique<State>(*other.state_)) {}
Entities& Entities::operator=(const Entities& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}
Entities::~Entities() = default;

void Entities::update(const Passage&, const FactsOf&, Splice) {}
std::span<const Entity> Entities::all() const { return {}; }
std::span<const std::optional<Join>> Entities::joins(SentenceId) const { return {}; }
std::optional<EntityId> Entities::topic() const { return {}; }

}  // namespace thence
