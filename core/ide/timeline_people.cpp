#include "ide/timeline_people.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/words.h"
#include "ide/descriptions.h"

namespace thence::ide {
namespace {

constexpr std::size_t kMostMainPeople = 5;
// A main person is in at least two rows, plus one for every this many rows of the most frequent
// person.
constexpr std::uint32_t kRowsOfFirst = 15;

bool is_narrator(const Entity& entity) {
  return is_one_of(lower_case(entity.name), {"i", "me", "my", "myself", "mine"});
}

// Prefers the name by which a person is introduced, since an entity's name is its longest, which
// may come from "the Ada Quill Memorial Prize".
std::string name_of(const Analysis& analysis, const Entity& entity) {
  if (!entity.named) return "the narrator";
  const Parse& parse = analysis.parse(entity.introduced.sentence);
  const Mention* first =
      analysis.facts(entity.introduced.sentence).mention_at(entity.introduced.token);
  if (!first || first->tokens.size() < 2) return readable(entity.name);
  const std::string introduced(slice(parse.text, parse.span(first->tokens)));
  return readable(entity.name.starts_with(introduced + " ") ? introduced : entity.name);
}

void add_aliases(const Analysis& analysis, std::map<EntityId, TimelinePerson>& people) {
  std::map<std::pair<EntityId, std::string_view>, int> uses;
  for (SentenceId id = 0; id < analysis.sentences.size(); ++id) {
    const Parse& parse = analysis.parse(id);
    const auto joins = analysis.entities.joins(id);
    for (std::size_t n = 0; n < joins.size(); ++n) {
      const Mention& mention = analysis.facts(id).mentions[n];
      if (joins[n] && mention.form == Mention::Form::kName && people.contains(joins[n]->entity))
        ++uses[{joins[n]->entity, slice(parse.text, parse.span(mention.tokens))}];
    }
  }
  std::vector<std::tuple<int, EntityId, std::string_view>> by_use;
  by_use.reserve(uses.size());
  for (const auto& [key, count] : uses) by_use.emplace_back(-count, key.first, key.second);
  std::ranges::sort(by_use);
  for (const auto& [count, id, alias] : by_use) people[id].aliases.push_back(readable(alias));
}

}  // namespace

std::vector<TimelinePerson> people_of(const Analysis& analysis,
                                      std::span<const TimelineEntry> entries) {
  std::map<EntityId, TimelinePerson> by_id;
  for (const TimelineEntry& entry : entries) {
    for (const EntityId id : entry.people) {
      const Entity& entity = analysis.entities.all()[id];
      if (entity.named || is_narrator(entity)) by_id[id].listed += entry.is_listed() ? 1 : 0;
    }
  }
  add_aliases(analysis, by_id);
  std::vector<TimelinePerson> people;
  for (auto& [id, person] : by_id) {
    const Entity& entity = analysis.entities.all()[id];
    person.id = id;
    person.name = name_of(analysis, entity);
    person.born = place_birth(analysis, id);
    person.died = place_death(analysis, id);
    people.push_back(std::move(person));
  }
  std::ranges::stable_sort(people, std::greater(), &TimelinePerson::listed);
  for (std::size_t i = 0; i < std::min(people.size(), kMostMainPeople); ++i) {
    people[i].is_main = people[i].listed >= 2 + people[0].listed / kRowsOfFirst;
  }
  return people;
}

std::optional<AgeRange> age_in(const Analysis& analysis, const TimelineEntry& entry,
                               const TimelinePerson& person) {
  if (!entry.time || !entry.time->date || !person.born) return std::nullopt;
  const Interval date = *entry.time->date;
  Moment last = date.end - 1;
  if (person.died) last = std::min(last, *person.died->latest);
  if (last < date.start) return std::nullopt;
  const auto age = possible_ages(*person.born, date.start, last, entry.time->basis);
  if (!age) return std::nullopt;
  // A stated age beats a computed range: someone who sails "at 30", in 1880 or 1881, is not "29 to
  // 31".
  const Event& event = analysis.events[entry.event];
  if (event.clause && age->least < age->most) {
    const auto stated = age_at(analysis, {event.range, event.place, {person.id}});
    if (stated && stated->least == stated->most && age->least <= stated->least &&
        stated->most <= age->most && entry.time->source == EventTime::Source::kChronology)
      return stated;
  }
  return age;
}

}  // namespace thence::ide
