// The people whom the writer has listed in the settings. A mention that matches one of their
// aliases is treated as a mention of their name.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "calendar/known_person.h"
#include "entities/traits.h"

namespace thence {

class KnownPeople {
 public:
  KnownPeople() = default;
  explicit KnownPeople(std::span<const KnownPerson>);

  std::size_t size() const { return members_.size(); }
  const NameKey& key(std::size_t index) const { return members_[index].key; }
  void rename(const Parse&, std::span<const Mention>, SentenceTraits&) const;

 private:
  struct Member {
    std::string name;
    NameKey key;
  };

  std::vector<Member> members_;
  std::unordered_map<std::string, std::size_t> by_words_;
};

}  // namespace thence
