// Which mentions are the same person or thing. It answers only where the text leaves little doubt,
// because a wrong answer would set two innocent facts against each other. Each question reads a
// bounded stretch of text, and no state is kept.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "facts/occurrences.h"
#include "then/passage.h"

namespace thence {

struct Referent {
  Place mention;                        // Where it is named or described.
  std::vector<std::string_view> words;  // Folded, without titles: "ada", "lovelace". Never empty.
  std::string_view qualifier;           // "her" of "her father", "kent" of "Duke of Kent".
  bool named = false;
  bool is_new = false;  // "A pupil" is nobody who was mentioned before.
};

// What a name, a noun or a pronoun stands for. Nothing for a plural, or where two could be meant.
std::optional<Referent> referent_of(const Passage&, Place);
std::optional<Referent> referent_of_subject(const Passage&, SentenceId, ClauseId);

// "Ada Lovelace" is "Lovelace" and "Ada", but not "Ralph Lovelace".
bool is_same(const Referent&, const Referent&);

// Whether someone else of this name is mentioned just before: a relative, for a bare surname.
bool has_namesake(const Passage&, const Referent& mention, const Referent& known);

}  // namespace thence
