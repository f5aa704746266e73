#include "timeline/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/words.h"
#include "text/sentence.h"

namespace thence {
namespace {

using Json = nlohmann::json;
using Words = std::set<std::string>;

constexpr std::size_t kMostNamed = 8;

const std::string& text_of(const Json& json) { return json.get_ref<const std::string&>(); }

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

bool has_name(const Json& person, const Words& wanted) {
  const auto holds = [&](const Json& name) {
    return std::ranges::includes(words_of(text_of(name)), wanted);
  };
  const Json& aliases = person["aliases"];
  return !wanted.empty() &&
         (holds(person["name"]) || std::any_of(aliases.begin(), aliases.end(), holds));
}

std::string names_of(const std::vector<const Json*>& people) {
  std::string names;
  for (std::size_t i = 0; i < std::min(people.size(), kMostNamed); ++i) {
    names += (i > 0 ? ", " : "") + text_of((*people[i])["name"]);
  }
  return people.size() > kMostNamed
             ? fmt::format("{} and {} more", names, people.size() - kMostNamed)
             : names;
}

// A surname means the person whom the text is mostly about, as it does in the text.
Result<std::vector<const Json*>> find_person(const Json& timeline, std::string_view name) {
  const Words wanted = words_of(name);
  std::vector<const Json*> everyone;
  std::vector<const Json*> found;
  for (const Json& person : timeline["people"]) {
    everyone.push_back(&person);
    if (has_name(person, wanted)) found.push_back(&person);
  }
  if (found.empty()) {
    return Error{fmt::format(
        "--person: no event is of \"{}\"; {}", name,
        everyone.empty() ? "the text names no people" : "its people are " + names_of(everyone))};
  }
  std::map<std::string, std::size_t> events;
  for (const Json& event : timeline["events"]) {
    for (const Json& id : event["people"]) ++events[text_of(id)];
  }
  const auto events_of = [&](const Json* person) { return events[text_of((*person)["id"])]; };
  std::ranges::stable_sort(found, std::greater(), events_of);
  // One name may belong to several entities, if the text introduces it more than once.
  const auto people_named = [&](const Words& words) {
    std::vector<const Json*> named = found;
    std::erase_if(named,
                  [&](const Json* each) { return words_of(text_of((*each)["name"])) != words; });
    return named;
  };
  const auto total = [&](const std::vector<const Json*>& people) {
    std::size_t sum = 0;
    for (const Json* person : people) sum += events_of(person);
    return sum;
  };
  const auto exact = people_named(wanted);
  if (wanted.size() > 1 && !exact.empty()) return exact;
  const auto first = people_named(words_of(text_of((*found.front())["name"])));
  if (total(first) > 2 * (total(found) - total(first))) return first;
  if (!exact.empty()) return exact;
  return Error{
      fmt::format("--person: \"{}\" fits {}; give more of the name", name, names_of(found))};
}

template <typename Test>
void keep_if(Json& list, const Test& test) {
  std::erase_if(list.get_ref<Json::array_t&>(), [&](const Json& each) { return !test(each); });
}

void keep_conflicts_of_events(Json& timeline) {
  std::set<std::string_view> kept;
  for (const Json& event : timeline["events"]) kept.insert(text_of(event["id"]));
  keep_if(timeline["conflicts"], [&](const Json& conflict) {
    const Json& ids = conflict["events"];
    return std::any_of(ids.begin(), ids.end(),
                       [&](const Json& id) { return kept.contains(text_of(id)); });
  });
}

}  // namespace

Result<std::string> keep_person(Json& timeline, std::string_view name) {
  const auto people = find_person(timeline, name);
  if (!people) return people.error();
  std::set<std::string> ids;
  for (const Json* person : *people) ids.insert(text_of((*person)["id"]));
  keep_if(timeline["events"], [&](const Json& event) {
    const Json& own = event["people"];
    return std::any_of(own.begin(), own.end(),
                       [&](const Json& id) { return ids.contains(text_of(id)); });
  });
  keep_conflicts_of_events(timeline);
  return text_of((*people->front())["name"]);
}

void keep_events(Json& timeline, std::span<const std::string> ids) {
  const std::set<std::string_view> wanted(ids.begin(), ids.end());
  keep_if(timeline["events"],
          [&](const Json& event) { return wanted.contains(text_of(event["id"])); });
  keep_conflicts_of_events(timeline);
}

void keep_rows(Json& timeline, bool all) {
  keep_if(timeline["events"], [&](const Json& event) {
    return all ? event["repeats"].is_null() : event["listed"] == true;
  });
}

}  // namespace thence
