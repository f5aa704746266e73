// Guards against wrong coreference links, each of which can make two correct facts conflict. Before
// a conflict is reported, each of its mentions is tried as another person of the same name.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "chronology/components.h"
#include "chronology/fact_graph.h"

namespace thence {

// Notes the names of the people with a birth, a death or an age whom the sentence introduces.
void note_names(FactGraph&, SentenceId);

// The few most recently introduced others of those, with this person's first name.
std::vector<EntityId> namesakes_of(const FactGraph&, EntityId);

// For each of a conflict's facts that is a coreference link, when the other facts allow the
// mention's birth or death to be.
std::vector<Limits> limits_of_mentions(const Conflict&);

// Tries the conflicts of one version of a document against its namesakes.
class NamesakeTest {
 public:
  NamesakeTest(const FactGraph& graph, const FactStore& store, const Components& components)
      : graph_(graph), store_(store), components_(components) {}

  // A conflict does not stand if it would vanish if a mention meant the document's topic. If it
  // would vanish with another namesake, a firm conflict is made a question, and a question does not
  // stand. `limits` are its `limits_of_mentions`.
  bool stands(Conflict&, std::span<const Limits> limits);

 private:
  struct Person {
    EntityId id = 0;
    std::optional<Extent> birth;
    std::optional<Extent> death;
  };

  Person person(EntityId) const;
  const std::vector<Person>& people_named(std::string_view folded_word);

  const FactGraph& graph_;
  const FactStore& store_;
  const Components& components_;
  std::unordered_map<std::string_view, std::vector<Person>> by_word_;
};

}  // namespace thence
