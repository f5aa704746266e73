#include "timeline/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/words.h"
#include "text/sentence.h"

namespace thence {
namespace {

using Words = std::set<std::string>;

constexpr std::size_t kMostNamed = 8;

Words words_of(std::string_view name) {
  Words words;
  const std::string folded = fold(name);
  for (std::string_view rest = folded; !rest.empty();) {
    std::string_view word = take_until(rest, ' ');
    while (word.ends_with('.') || word.ends_with(',')) word.remove_suffix(1);
    if (!word.empty()) words.emplace(word);
  }
  return words;
}

bool has_name(const PersonRow& person, const Words& wanted) {
  const auto holds = [&](std::string_view name) {
    return std::ranges::includes(words_of(name), wanted);
  };
  return !wanted.empty() && (holds(person.name) || std::ranges::any_of(person.aliases, holds));
}

std::string names_of(const std::vector<const PersonRow*>& people) {
  std::string names;
  for (std::size_t i = 0; i < std::min(people.size(), kMostNamed); ++i) {
    names += (i > 0 ? ", " : "") + people[i]->name;
  }
  return people.size() > kMostNamed
             ? fmt::format("{} and {} more", names, people.size() - kMostNamed)
             : names;
}

// A surname means the person whom the text is mostly about, as it does in the text.
Result<std::vector<const PersonRow*>> find_person(const TimelineData& timeline,
                                                  std::string_view name) {
  const Words wanted = words_of(name);
  std::vector<const PersonRow*> everyone;
  std::vector<const PersonRow*> found;
  for (const PersonRow& person : timeline.people) {
    everyone.push_back(&person);
    if (has_name(person, wanted)) found.push_back(&person);
  }
  if (found.empty()) {
    return Error{fmt::format(
        "--person: no events for \"{}\"; {}", name,
        everyone.empty() ? "the text names no people" : "its people are " + names_of(everyone))};
  }
  std::map<EntityId, std::size_t> events;
  for (const TimelineRow& row : timeline.in_order()) {
    for (const EntityId id : row.people) ++events[id];
  }
  const auto events_of = [&](const PersonRow* person) { return events[person->id]; };
  std::ranges::stable_sort(found, std::greater(), events_of);
  // One name may belong to several entities, if the text introduces it more than once.
  const auto people_named = [&](const Words& words) {
    std::vector<const PersonRow*> named = found;
    std::erase_if(named, [&](const PersonRow* each) { return words_of(each->name) != words; });
    return named;
  };
  const auto total = [&](const std::vector<const PersonRow*>& people) {
    std::size_t sum = 0;
    for (const PersonRow* person : people) sum += events_of(person);
    return sum;
  };
  const auto exact = people_named(wanted);
  if (wanted.size() > 1 && !exact.empty()) return exact;
  const auto first = people_named(words_of(found.front()->name));
  if (total(first) > 2 * (total(found) - total(first))) return first;
  if (!exact.empty()) return exact;
  return Error{
      fmt::format("--person: \"{}\" fits {}; give more of the name", name, names_of(found))};
}

template <typename Test>
void keep_if(TimelineData& timeline, const Test& test) {
  std::erase_if(timeline.order, [&](std::uint32_t n) { return !test(timeline.rows[n]); });
}

void keep_conflicts_of_events(TimelineData& timeline) {
  std::set<RowId> kept;
  for (const TimelineRow& row : timeline.in_order()) kept.insert(row.id);
  std::erase_if(timeline.conflicts, [&](const TimelineConflict& conflict) {
    return std::ranges::none_of(conflict.events, [&](RowId id) { return kept.contains(id); });
  });
}

}  // namespace

Result<std::string> keep_person(TimelineData& timeline, std::string_view name) {
  const auto people = find_person(timeline, name);
  if (!people) return people.error();
  std::set<EntityId> ids;
  for (const PersonRow* person : *people) ids.insert(person->id);
  keep_if(timeline, [&](const TimelineRow& row) {
    return std::ranges::any_of(row.people, [&](EntityId id) { return ids.contains(id); });
  });
  keep_conflicts_of_events(timeline);
  return people->front()->name;
}

void keep_events(TimelineData& timeline, std::span<const std::string> ids) {
  const std::set<std::string_view> wanted(ids.begin(), ids.end());
  keep_if(timeline, [&](const TimelineRow& row) { return wanted.contains(to_string(row.id)); });
  keep_conflicts_of_events(timeline);
}

void keep_rows(TimelineData& timeline, bool all) {
  keep_if(timeline, [&](const TimelineRow& row) { return all ? !row.repeats : row.is_listed(); });
}

}  // namespace thence
