// The distinct wordings of a document's mentions. Each is stored once, so two are equal if their
// addresses are, and a sentence that is typed again gets the addresses that it had.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "entities/name_key.h"

namespace thence {

struct MentionPhrase {
  std::string text;
  NameKey name;  // Empty unless the mention is a name.

  friend bool operator==(const MentionPhrase&, const MentionPhrase&) = default;
};

class PhrasePool {
 public:
  // The result lasts until each call of `add` for it has been matched by one of `release`.
  const MentionPhrase* add(std::string_view text, const NameKey& name = {}) {
    auto& [phrase, holders] = *holders_.try_emplace({std::string(text), name}).first;
    ++holders;
    return &phrase;
  }
  void release(const MentionPhrase* phrase) {
    const auto found = holders_.find(*phrase);
    if (--found->second == 0) holders_.erase(found);
  }

 private:
  struct Hash {
    std::size_t operator()(const MentionPhrase& phrase) const {
      return std::hash<std::string>()(phrase.text) + phrase.name.place;
    }
  };

  std::unordered_map<MentionPhrase, std::uint32_t, Hash> holders_;
};

}  // namespace thence
