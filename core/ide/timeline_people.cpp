#include "ide/timeline_people.h"

#include <algorithm>
#include <tuple>

#include "base/list_difference.h"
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

// `people` has a slot for each entity, which is empty unless the timeline lists them.
void add_aliases(const Analysis& analysis, std::span<const NameCache::Name> names,
                 std::span<TimelinePerson* const> people) {
  std::vector<std::pair<EntityId, const std::string*>> uses;
  for (const NameCache::Name& name : names) {
    const std::optional<Join>& join = analysis.entities.joins(name.sentence)[name.mention];
    if (join && people[join->entity]) uses.emplace_back(join->entity, name.text);
  }
  std::ranges::sort(uses);
  std::vector<std::tuple<EntityId, std::ptrdiff_t, std::string_view>> by_use;
  for (auto use = uses.begin(); use != uses.end();) {
    const auto next =
        std::find_if(use, uses.end(), [&](const auto& other) { return other != *use; });
    by_use.emplace_back(use->first, use - next, *use->second);
    use = next;
  }
  std::ranges::sort(by_use);
  for (const auto& [id, count, alias] : by_use) people[id]->aliases.push_back(readable(alias));
}

}  // namespace

std::span<const NameCache::Name> NameCache::update(const Analysis& analysis) {
  const auto& parsed = analysis.parsed;
  const Splice changed =
      difference_of(sentences_.size(), parsed.size(),
                    [&](std::size_t was, std::size_t is) { return sentences_[was] == parsed[is]; });
  changed.apply(sentences_, {parsed.begin() + changed.start, parsed.begin() + changed.new_end});
  std::vector<Name> fresh;
  for (SentenceId id = changed.start; id < changed.new_end; ++id) {
    const Parse& parse = analysis.parse(id);
    const auto& mentions = analysis.facts(id).mentions;
    for (std::uint32_t n = 0; n < mentions.size(); ++n) {
      if (mentions[n].form != Mention::Form::kName) continue;
      fresh.push_back(
          {id, n, &*texts_.emplace(slice(parse.text, parse.span(mentions[n].tokens))).first});
    }
  }
  const Splice names = splice_by_key(names_, changed, &Name::sentence, fresh.size());
  for (Name& name : std::span(names_).subspan(names.old_end)) changed.move(name.sentence);
  names.apply(names_, std::move(fresh));
  return names_;
}

std::vector<TimelinePerson> people_of(const Analysis& analysis, std::span<const EventRow> entries,
                                      NameCache& names) {
  const std::span<const Entity> entities = analysis.entities.all();
  std::vector<std::optional<std::uint32_t>> listed(entities.size());
  for (const EventRow& entry : entries) {
    for (const EntityId id : entry.people) listed[id] = listed[id].value_or(0) + entry.is_listed();
  }
  std::vector<TimelinePerson> people;
  for (EntityId id = 0; id < entities.size(); ++id) {
    if (!listed[id] || !(entities[id].named || is_narrator(entities[id]))) continue;
    people.push_back({.id = id,
                      .name = name_of(analysis, entities[id]),
                      .born = place_birth(analysis, id),
                      .died = place_death(analysis, id),
                      .listed = *listed[id]});
  }
  std::vector<TimelinePerson*> by_entity(entities.size());
  for (TimelinePerson& person : people) by_entity[person.id] = &person;
  add_aliases(analysis, names.update(analysis), by_entity);
  std::ranges::stable_sort(people, std::greater(), &TimelinePerson::listed);
  for (std::size_t i = 0; i < std::min(people.size(), kMostMainPeople); ++i) {
    people[i].is_main = people[i].listed >= 2 + people[0].listed / kRowsOfFirst;
  }
  return people;
}

std::optional<AgeRange> age_in(const Analysis& analysis, const EventRow& entry,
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
  if (event.clause && age->least < age->most &&
      entry.time->source == EventTime::Source::kChronology) {
    const auto stated = age_at(analysis, {event.range, event.place, {person.id}});
    if (stated && stated->least == stated->most && age->least <= stated->least &&
        stated->most <= age->most)
      return stated;
  }
  return age;
}

}  // namespace thence::ide
