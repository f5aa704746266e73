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

// Whether the conflict's other facts could hold if the birth or death of the mention of `join` were
// in the window. The mention's limits rule out most windows without solving.
bool would_fit(const Conflict& conflict, const PlacedFact& join, const Limits& limits,
               const std::optional<Extent>& window) {
  if (!window || (limits.earliest && window->most < *limits.earliest) ||
      (limits.latest && window->least > *limits.latest))
    return false;
  std::vector<Constraint> constraints = constraints_without(conflict, join);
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

std::vector<Limits> limits_of_mentions(const Conflict& conflict) {
  std::vector<Limits> limits(conflict.facts.size());
  for (std::size_t n = 0; n < limits.size(); ++n) {
    const PlacedFact& join = conflict.facts[n];
    if (join.kind == Fact::Kind::kJoin)
      limits[n] = limits_without(conflict, join, join.constraint.to);
  }
  return limits;
}

NamesakeTest::Person NamesakeTest::person(EntityId id) const {
  constexpr Moment kLifetime = Moment{100} * 365 * kSecondsInDay;
  const auto known = [&](Point::Kind kind) -> std::optional<Extent> {
    const Bounds bounds =
        components_.bounds_of(store_.find(graph_.text().entities.key_of(id), kind));
    if (!bounds.earliest || !bounds.latest) return std::nullopt;
    return Extent{Unit::kSecond, *bounds.earliest, *bounds.latest};
  };
  Person result{id, known(Point::Kind::kBirth), known(Point::Kind::kDeath)};
  // If their death is undated, allow for a whole lifetime after their birth.
  if (!result.death && result.birth)
    result.death = Extent{Unit::kSecond, result.birth->least, result.birth->most + kLifetime};
  return result;
}

const std::vector<NamesakeTest::Person>& NamesakeTest::people_named(std::string_view folded_word) {
  const auto [found, is_new] = by_word_.try_emplace(folded_word);
  if (is_new) {
    const NoteKey key = name_key(NoteKey::Kind::kWordOfName, folded_word);
    for (const EntityId id : people_under(graph_, key, kMostNamesakes))
      found->second.push_back(person(id));
  }
  return found->second;
}

bool NamesakeTest::stands(Conflict& conflict, std::span<const Limits> limits) {
  const std::optional<EntityId> topic = graph_.topic();
  for (std::size_t n = 0; n < conflict.facts.size(); ++n) {
    PlacedFact& fact = conflict.facts[n];
    const Place place{fact.sentence, fact.to.point.index};
    const Join* join = fact.kind == Fact::Kind::kJoin ? graph_.join_at(place) : nullptr;
    const Mention* mention = join ? graph_.facts(place.sentence).mention_at(place.token) : nullptr;
    if (!mention || (join->entity == topic && join->basis != Basis::kGuessed) ||
        graph_.entity(join->entity).introduced == place)
      continue;
    const auto fits = [&](const Person& other) {
      const bool is_birth = fact.to.point.kind == Point::Kind::kBirth;
      return would_fit(conflict, fact, limits[n], is_birth ? other.birth : other.death);
    };
    if (mention->form == Mention::Form::kPronoun && topic && fits(person(*topic))) return false;
    if (mention->form != Mention::Form::kName || join->basis == Basis::kStated) continue;
    for (const Person& other :
         people_named(graph_.parse(place.sentence).folded(mention->tokens.end - 1))) {
      if (other.id == join->entity || !fits(other)) continue;
      if (other.id == topic || !conflict.firm) return false;
      conflict.firm = false;
      fact.basis = Basis::kGuessed;
      break;
    }
  }
  return true;
}

}  // namespace thence
