#include "chronology/namesakes.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/words.h"
#include "facts/person_words.h"

namespace thence {
namespace {

// At most this many people of one name are tried, the latest ones.
constexpr std::size_t kMostNamesakes = 16;

// The people with a birth or a death, by each word of their names.
using Index = std::map<std::string, std::vector<EntityId>, std::less<>>;

Index index_people(const FactGraph& graph) {
  Index index;
  const std::span<const Entity> entities = graph.text().entities.all();
  for (EntityId id = 0; id < entities.size(); ++id) {
    if (!entities[id].named ||
        (!graph.nodes.find(id, Point::Kind::kBirth) && !graph.nodes.find(id, Point::Kind::kDeath)))
      continue;
    for (std::string_view name = entities[id].name; !name.empty();)
      index[fold(take_until(name, ' '))].push_back(id);
  }
  return index;
}

// Whether the conflict's other facts could hold if the mention of `join` referred to `other`.
bool would_fit(const FactGraph& graph, std::span<const Bounds> bounds, const Conflict& conflict,
               const PlacedFact& join, EntityId other) {
  constexpr Moment kLifetime = Moment{100} * 365 * kSecondsInDay;
  const auto known = [&](Point::Kind kind) -> std::optional<Extent> {
    const auto node = graph.nodes.find(other, kind);
    if (!node || !bounds[*node].earliest || !bounds[*node].latest) return std::nullopt;
    return Extent{Unit::kSecond, *bounds[*node].earliest, *bounds[*node].latest};
  };
  auto window = known(join.to.point.kind);
  // If their death is undated, allow for a whole lifetime after their birth.
  if (!window && join.to.point.kind == Point::Kind::kDeath) {
    window = known(Point::Kind::kBirth);
    if (window) window->most += kLifetime;
  }
  if (!window) return false;
  std::vector<Constraint> constraints;
  for (const PlacedFact& fact : conflict.facts) {
    if (&fact != &join) constraints.push_back(fact.constraint);
  }
  const NodeId mention = join.constraint.to;
  constraints.push_back({mention, mention, *window, 0, true});
  return can_hold(constraints);
}

// Returns whether the conflict still stands.
bool survives_namesakes(const FactGraph& graph, std::span<const Bounds> bounds, const Index& index,
                        Conflict& conflict) {
  const std::optional<EntityId> topic = graph.text().entities.topic();
  for (PlacedFact& fact : conflict.facts) {
    const Place place{fact.sentence, fact.to.point.index};
    const Join* join = fact.kind == Fact::Kind::kJoin ? graph.join_at(place) : nullptr;
    const Mention* mention = join ? graph.facts(place.sentence).mention_at(place.token) : nullptr;
    if (!mention || (join->entity == topic && join->basis != Basis::kGuessed) ||
        graph.text().entities.all()[join->entity].introduced == place)
      continue;
    if (mention->form == Mention::Form::kPronoun && topic &&
        would_fit(graph, bounds, conflict, fact, *topic))
      return false;
    const auto namesakes = index.find(graph.parse(place.sentence).folded(mention->tokens.end - 1));
    if (mention->form != Mention::Form::kName || join->basis == Basis::kStated ||
        namesakes == index.end())
      continue;
    for (const EntityId other :
         std::span(namesakes->second).last(std::min(namesakes->second.size(), kMostNamesakes))) {
      if (other == join->entity || !would_fit(graph, bounds, conflict, fact, other)) continue;
      if (other == topic || !conflict.firm) return false;
      conflict.firm = false;
      fact.basis = Basis::kGuessed;
      break;
    }
  }
  return true;
}

std::string_view first_name_of(const Entity& entity) {
  if (!entity.named || entity.kind != EntityKind::kPerson) return {};
  std::string_view name = entity.name;
  std::string_view word = take_until(name, ' ');
  while (!name.empty() && title_sex(fold(word))) word = take_until(name, ' ');
  return word;
}

}  // namespace

Namesakes::Namesakes(const Entities& entities, const std::vector<bool>& has_life)
    : entities_(entities) {
  for (EntityId id = 0; id < has_life.size(); ++id) {
    const std::string_view name = has_life[id] ? first_name_of(entities.all()[id]) : "";
    if (!name.empty()) by_first_name_[name].push_back(id);
  }
}

std::vector<EntityId> Namesakes::of(EntityId id) const {
  constexpr std::size_t kMostTried = 4;
  const auto found = by_first_name_.find(first_name_of(entities_.all()[id]));
  std::vector<EntityId> others;
  if (found == by_first_name_.end()) return others;
  for (const EntityId other : found->second | std::views::reverse) {
    if (others.size() == kMostTried) break;
    if (other != id) others.push_back(other);
  }
  return others;
}

void weigh_namesakes(const FactGraph& graph, std::span<const Bounds> bounds,
                     std::vector<Conflict>& conflicts) {
  if (conflicts.empty()) return;
  const Index index = index_people(graph);
  std::vector<Conflict> standing;
  for (Conflict& conflict : conflicts) {
    if (survives_namesakes(graph, bounds, index, conflict)) standing.push_back(std::move(conflict));
  }
  conflicts = std::move(standing);
}

}  // namespace thence
