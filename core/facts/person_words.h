// What a word says about people: nouns for them, given names and surnames, from WordNet and lists
// of names (core/train/person_words.py), and the closed classes of pronouns, titles and kinship.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace thence {

enum class Sex : std::uint8_t { kUnknown, kMale, kFemale };

struct PersonWord {
  enum Use : std::uint8_t {
    kNoun = 1,       // One of its common senses is a person: "head", "chair".
    kUsualNoun = 2,  // Its commonest sense is a person: "midwife".
    kMaleNoun = 4,
    kFemaleNoun = 8,
    kMaleName = 16,
    kFemaleName = 32,
    kSurname = 64,
    kPlace = 128,
  };

  std::uint8_t uses = 0;

  bool is(int any) const { return (uses & any) != 0; }
  bool is_given_name() const { return is(kMaleName | kFemaleName); }
};

PersonWord look_up_person_word(std::string_view folded);

enum class Pronoun : std::uint8_t { kNone, kHe, kShe, kIt, kI };

// For any of its forms: "him", "its", "myself".
Pronoun singular_pronoun(std::string_view folded);

// The sex that a title gives, or nothing if the word is no title: "Mrs.", "Sir", "Dr".
std::optional<Sex> title_sex(std::string_view folded);

struct Kin {
  std::string_view noun;  // The plain word: "father" for "dad".
  Sex sex = Sex::kUnknown;
  bool is_unique = false;  // A person has only one, as with a mother.
};

std::optional<Kin> kinship(std::string_view folded);

}  // namespace thence
