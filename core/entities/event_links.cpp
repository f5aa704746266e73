#include "entities/event_links.h"

namespace thence {

struct EventLinks::State {};

EventLinks::EventLinks() : state_(std::make_unique<State>()) {}
EventLinks::EventLinks(const EventLinks& other) : state_(std::make_unique<State>(*other.state_)) {}
EventLinks& EventLinks::operator=(const EventLinks& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}
EventLinks::~EventLinks() = default;

void EventLinks::update(const Passage&, const FactsOf&, const Entities&, Splice) {}
std::span<const EventLink> EventLinks::all() const { return {}; }

}  // namespace thence
