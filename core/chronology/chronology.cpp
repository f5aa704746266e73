#include "chronology/chronology.h"

namespace thence {

struct Chronology::State {};

Chronology::Chronology() : state_(std::make_unique<State>()) {}
Chronology::Chronology(const Chronology& other) : state_(std::make_unique<State>(*other.state_)) {}
Chronology& Chronology::operator=(const Chronology& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}
Chronology::~Chronology() = default;

void Chronology::update(const Text&, Splice) {}

}  // namespace thence
