// The people whom the writer has listed in the settings. A mention that matches one of their
// aliases is treated as a mention of their name.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "calendar/known_person.h"
#include "entities/entities.h"
#include "entities/traits.h"

namespace thence {

class KnownPeople {
 public:
  explicit KnownPeople(std::span<const KnownPerson>);

  void rename(const Parse&, std::span<const Mention>, SentenceTraits&, PhrasePool&) const;
  // Records the name that an entity has, by its stable id. Null if it is no named person.
  void set_name(std::uint32_t entity, const NameKey*);
  // For each known person, the first entity that has their whole name, or else the only one that
  // has a part of it. `id_of` turns a stable id into a position.
  std::vector<std::optional<EntityId>> entities(
      const std::function<EntityId(std::uint32_t)>& id_of) const;

 private:
  struct Member {
    std::string name;
    NameKey key;
    std::map<std::uint32_t, bool> bearers;  // For each, whether it has the whole name.
  };

  std::vector<Member> members_;
  std::unordered_map<std::string, std::size_t> by_words_;
};

}  // namespace thence
