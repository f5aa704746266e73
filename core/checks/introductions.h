// Where each name is first used in a document.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/splice.h"
#include "then/passage.h"

namespace thence::checks {

// Stands for a folded word, and outlives its sentence.
using NameKey = std::size_t;
inline NameKey key_of(std::string_view word) { return std::hash<std::string_view>()(word); }

// The document is read only once a name is asked for.
class Introductions {
 public:
  explicit Introductions(const Passage& passage) : passage_(passage) {}

  std::optional<Place> find(std::string_view word);

  // Follows an edit, and adds to `names` those that were or are first used in `near`, which holds
  // the new sentences.
  void follow(Splice sentences, SentenceRange near, std::vector<NameKey>& names);

 private:
  struct Entry {
    NameKey name = 0;
    // No earlier sentence has the name. Where an edit took it away, `find` looks on from here.
    SentenceId from = 0;
  };

  void note(SentenceRange);
  void read_all();

  const Passage& passage_;
  std::vector<Entry> entries_;
  std::unordered_map<NameKey, std::uint32_t> places_;  // In `entries_`.
  std::optional<std::size_t> entries_when_read_;
};

}  // namespace thence::checks
