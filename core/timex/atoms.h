// Splits a sentence into the "atoms" that the time grammar matches: runs of digits, runs of letters
// and single punctuation marks. They are finer than tokens, because the grammar needs the parts of
// "17/Aug/2022".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/sentence.h"

namespace thence::grammar {

struct Atom {
  enum class Kind : std::uint8_t { kDigits, kWord, kMark };

  // In lower case, with any dash as "-", and without the last full stop of "Nov." or "p.m.".
  std::string_view text;
  Span span;
  TokenId token = 0;
  Kind kind = Kind::kMark;
  bool attached = false;  // There is no space between it and the previous atom.
  bool capitalised = false;

  bool is_digits() const { return kind == Kind::kDigits; }
  bool is_word() const { return kind == Kind::kWord; }
};

class Atoms {
 public:
  explicit Atoms(const Sentence&);
  // Not copyable, since the atoms point into `lowered_`.
  Atoms(const Atoms&) = delete;
  Atoms& operator=(const Atoms&) = delete;

  std::uint32_t size() const { return static_cast<std::uint32_t>(atoms_.size()); }
  // Returns an empty atom outside the sentence, so that `[at - 1]` is safe at its start.
  const Atom& operator[](std::uint32_t at) const { return at < size() ? atoms_[at] : outside_; }

 private:
  std::string lowered_;
  std::vector<Atom> atoms_;
  Atom outside_;
};

using AtomRange = BasicRange<Atom>;

}  // namespace thence::grammar
