#include "entities/event_links.h"

#include <algorithm>
#include <vector>

#include "entities/events/event_index.h"
#include "entities/events/event_partner.h"

namespace thence {

struct EventLinks::State {
  EventIndex index;
  std::vector<EventPartner> partners;  // Sorted by `from`.
  std::vector<EventLink> links;
};

namespace {

PlacedOccurrence place_of(const PlacedEvent& event) { return {event.sentence, event.mention->id}; }

EventLink link_of(const EventIndex& index, const EventPartner& partner) {
  EventLink link{partner.kind, place_of(index[partner.to]), place_of(index[partner.from]),
                 partner.basis, partner.probability};
  if (partner.kind == EventLink::Kind::kSame ? link.second < link.first : partner.from_is_first)
    std::swap(link.first, link.second);
  return link;
}

// Links a noun to the verb that dates it. In "caught fire in 1985", a link to "fire" reaches the
// date only through "caught".
void link_to_host(const PlacedEvent& event, std::vector<EventLink>& links) {
  constexpr float kIntroducedByHost = 0.9F;
  const EventMention& mention = *event.mention;
  if (!mention.host) return;
  const bool is_term = mention.form == EventMention::Form::kName;
  links.push_back({EventLink::Kind::kSame,
                   {event.sentence, std::min(mention.id, *mention.host)},
                   {event.sentence, std::max(mention.id, *mention.host)},
                   is_term ? Basis::kStated : Basis::kGuessed,
                   is_term ? 1 : kIntroducedByHost});
}

}  // namespace

EventLinks::EventLinks() : state_(std::make_unique<State>()) {}
EventLinks::EventLinks(const EventLinks& other) : state_(std::make_unique<State>(*other.state_)) {}
EventLinks& EventLinks::operator=(const EventLinks& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}
EventLinks::~EventLinks() = default;

void EventLinks::update(const Passage& passage, const FactsOf& facts, const Entities& entities,
                        Splice sentences, SentenceRange /*reworded*/) {
  auto& [index, partners, links] = *state_;
  const auto [ids, affected] = index.update(passage, facts, entities, sentences);

  std::vector<EventPartner> updated;
  updated.reserve(partners.size());
  auto next = affected.begin();
  const auto redo_up_to = [&](EventMentionId last) {
    for (; next != affected.end() && *next <= last; ++next)
      find_partners({passage, facts, index}, *next, updated);
  };
  for (EventPartner partner : partners) {
    if (ids.replaces(partner.from)) continue;
    ids.move(partner.from);
    ids.move(partner.to);
    redo_up_to(partner.from);
    if (next == affected.begin() || *(next - 1) != partner.from) updated.push_back(partner);
  }
  redo_up_to(static_cast<EventMentionId>(index.mentions().size()));
  partners = std::move(updated);

  links.clear();
  for (const EventPartner& partner : partners) {
    links.push_back(link_of(index, partner));
    link_to_host(index[partner.from], links);
    link_to_host(index[partner.to], links);
  }
  const auto order = [](const EventLink& link) {
    return std::tuple(std::max(link.first, link.second), std::min(link.first, link.second),
                      link.kind);
  };
  std::ranges::stable_sort(links, {}, order);
  links.erase(std::ranges::unique(links, {}, order).begin(), links.end());
}

std::span<const EventLink> EventLinks::all() const { return state_->links; }

}  // namespace thence
