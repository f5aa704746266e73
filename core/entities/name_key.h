// A name as hashes of its words, and how two names compare.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "syntax/parse.h"

namespace thence {

struct NameKey {
  static constexpr std::size_t kMaxWords = 5;

  struct Word {
    std::uint32_t hash = 0;
    char letter = 0;
    bool is_initial = false;

    friend bool operator==(const Word&, const Word&) = default;
  };

  // Without titles, particles and numerals.
  std::array<Word, kMaxWords> slots;
  std::uint8_t size = 0;
  bool is_junior = false;
  // Each of these is 0 where the name has none.
  std::uint32_t title = 0;
  std::uint32_t nickname = 0;
  std::uint32_t numeral = 0;
  std::uint32_t place = 0;     // "of Aragon", "in Leith".
  std::uint32_t spelling = 0;  // All of it, without "Inc." or "Ltd".
  std::uint32_t acronym = 0;   // The hash of its initials, comparable with `spelling`.
  std::uint32_t noun = 0;      // The lemma of the head noun of a thing's name: "museum".

  std::span<const Word> words() const { return {slots.data(), size}; }
  std::uint32_t first() const { return slots[0].hash; }
  std::uint32_t last() const { return slots[size - 1U].hash; }
  bool has(std::uint32_t word) const;
  // Whether all the other's words are among its own, in order. An initial stands for a word.
  bool includes(const NameKey& other) const;

  friend bool operator==(const NameKey&, const NameKey&) = default;
};

NameKey name_key(const Parse&, TokenRange name);

}  // namespace thence
