#include "chronology/namesakes.h"

#include <algorithm>
#include <ranges>

#include "base/words.h"
#include "chronology/life_notes.h"
#include "facts/person_words.h"

namespace thence {
namespace {

// At most this many people of one name are tried, the latest ones.
constexpr std::uint32_t kMostNamesakes = 16;

std::string_view first_name_of(const Entity& entity) {
  if (!entity.named || entity.kind != EntityKind::kPerson) return {};
  std::string_view name = entity.name;
  std::string_view word = take_until(name, ' ');
  while (!name.empty() && title_sex(fold(word))) word = take_until(name, ' ');
  return word;
}

NoteKey name_key(NoteKey::Kind kind, std::string_view word) {
  return {kind, std::hash<std::string_view>()(word)};
}

// The latest few people who are noted under the key, in the order of their introduction.
std::vector<EntityId> people_under(const FactGraph& graph, NoteKey key, std::uint32_t most) {
  std::vector<EntityId> people;
  for (const Note& note : graph.notes(key, Lookup::last(most)))
    people.push_back(graph.joins(note.first.sentence)[note.number]->entity);
  return people;
}

// Whether the conflict's other facts could hold if the mention of `join` referred to `other`.
bool would_fit(const FactGraph& graph, const FactStore& store, const Components& components,
               const Conflict& conflict, const PlacedFact& join, EntityId other) {
  constexpr Moment kLifetime = Moment{100} * 365 * kSecondsInDay;
  const auto known = [&](Point::Kind kind) -> std::optional<Extent> {
    const Bounds bounds =
        components.bounds_of(store.find(graph.text().entities.key_of(other), kind));
    if (!bounds.earliest || !bounds.latest) return std::nullopt;
    return Extent{Unit::kSecond, *bounds.earliest, *bounds.latest};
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

}  // namespace

void note_names(FactGraph& graph, SentenceId id) {
  for (const std::uint32_t mention : introductions(graph, id)) {
    const EntityId person = graph.joins(id)[mention]->entity;
    const Entity& entity = graph.entity(person);
    if (!entity.named || !has_life(graph, person)) continue;
    const Note note{.first = {id}, .number = mention};
    if (const std::string_view first_name = first_name_of(entity); !first_name.empty())
      graph.file(name_key(NoteKey::Kind::kFirstName, first_name), note);
    for (std::string_view name = entity.name; !name.empty();)
      graph.file(name_key(NoteKey::Kind::kWordOfName, fold(take_until(name, ' '))), note);
  }
}

std::vector<EntityId> namesakes_of(const FactGraph& graph, EntityId id) {
  constexpr std::uint32_t kMostTried = 4;
  const std::string_view first_name = first_name_of(graph.entity(id));
  if (first_name.empty()) return {};
  std::vector<EntityId> others =
      people_under(graph, name_key(NoteKey::Kind::kFirstName, first_name), kMostTried + 1);
  std::erase(others, id);
  std::ranges::reverse(others);
  if (others.size() > kMostTried) others.pop_back();
  return others;
}

bool survives_namesakes(const FactGraph& graph, const FactStore& store,
                        const Components& components, Conflict& conflict) {
  const std::optional<EntityId> topic = graph.topic();
  for (PlacedFact& fact : conflict.facts) {
    const Place place{fact.sentence, fact.to.point.index};
    const Join* join = fact.kind == Fact::Kind::kJoin ? graph.join_at(place) : nullptr;
    const Mention* mention = join ? graph.facts(place.sentence).mention_at(place.token) : nullptr;
    if (!mention || (join->entity == topic && join->basis != Basis::kGuessed) ||
        graph.entity(join->entity).introduced == place)
      continue;
    if (mention->form == Mention::Form::kPronoun && topic &&
        would_fit(graph, store, components, conflict, fact, *topic))
      return false;
    if (mention->form != Mention::Form::kName || join->basis == Basis::kStated) continue;
    const NoteKey key = name_key(NoteKey::Kind::kWordOfName,
                                 graph.parse(place.sentence).folded(mention->tokens.end - 1));
    for (const EntityId other : people_under(graph, key, kMostNamesakes)) {
      if (other == join->entity || !would_fit(graph, store, components, conflict, fact, other))
        continue;
      if (other == topic || !conflict.firm) return false;
      conflict.firm = false;
      fact.basis = Basis::kGuessed;
      break;
    }
  }
  return true;
}

}  // namespace thence
