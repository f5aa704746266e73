#include "entities/events/event_partner.h"

#include <algorithm>

#include "entities/events/event_sieves.h"

namespace thence {

namespace {

// Whose birth, death or founding the mention tells, as in EventContext, or 0.
std::uint32_t milestone_of(const EventText& text, const PlacedEvent& event) {
  const bool is_milestone =
      std::ranges::any_of(text.facts(event.sentence).facts, [&](const Fact& fact) {
        return fact.kind == Fact::Kind::kMilestone && fact.from == Point::start(event.mention->id);
      });
  if (!is_milestone) return 0;
  return event.mention->object.form == Participant::Form::kAbsent ? event.context.subject
                                                                  : event.context.object;
}

}  // namespace

bool may_question(const EventText& text, EventLink::Kind kind, EventMentionId id,
                  EventMentionId other) {
  const PlacedEvent& first = text.index[std::min(id, other)];
  const PlacedEvent& second = text.index[std::max(id, other)];
  const std::uint32_t first_life = milestone_of(text, first);
  const std::uint32_t second_life = milestone_of(text, second);
  if (first_life != 0 && first_life == second_life) return false;
  // "The 2000 census" and "the 2010 census" are told apart by their years.
  const auto is_labelled = [](const PlacedEvent& event) {
    return event.mention->dating == EventMention::Dating::kLabel && event.context.date.days() > 1;
  };
  if (is_labelled(first) && is_labelled(second)) return false;
  if (kind == EventLink::Kind::kSame)
    return first.sentence != second.sentence || first.mention->is_definition;
  if ((first_life != 0 && first_life == second.context.subject) ||
      (second_life != 0 && second_life == first.context.subject))
    return false;
  // The later mention asks, since it alone sees the run of dates that leads up to it.
  return other < id;
}

void find_partners(const EventText& text, EventMentionId id, std::vector<EventPartner>& into) {
  if (const auto recalled = recalled_by_wording(text.index, id)) {
    if (may_question(text, EventLink::Kind::kSame, id, recalled->id))
      into.push_back({.from = id,
                      .to = recalled->id,
                      .basis = recalled->basis,
                      .probability = recalled->probability});
  }
}

}  // namespace thence
