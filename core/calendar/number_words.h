// The English words for whole numbers below 100, with lookups in both directions. The time grammar,
// the facts and the messages all read this one table.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace thence {

struct NumberWord {
  int value;
  std::string_view cardinal;
  std::string_view ordinal;
};

// The numbers that are written as one word, in increasing order.
inline constexpr auto kNumberWords = std::to_array<NumberWord>({
    {1, "one", "first"},
    {2, "two", "second"},
    {3, "three", "third"},
    {4, "four", "fourth"},
    {5, "five", "fifth"},
    {6, "six", "sixth"},
    {7, "seven", "seventh"},
    {8, "eight", "eighth"},
    {9, "nine", "ninth"},
    {10, "ten", "tenth"},
    {11, "eleven", "eleventh"},
    {12, "twelve", "twelfth"},
    {13, "thirteen", "thirteenth"},
    {14, "fourteen", "fourteenth"},
    {15, "fifteen", "fifteenth"},
    {16, "sixteen", "sixteenth"},
    {17, "seventeen", "seventeenth"},
    {18, "eighteen", "eighteenth"},
    {19, "nineteen", "nineteenth"},
    {20, "twenty", "twentieth"},
    {30, "thirty", "thirtieth"},
    {40, "forty", "fortieth"},
    {50, "fifty", "fiftieth"},
    {60, "sixty", "sixtieth"},
    {70, "seventy", "seventieth"},
    {80, "eighty", "eightieth"},
    {90, "ninety", "ninetieth"},
});

// The entry whose cardinal or ordinal is this lower-case word, or null.
constexpr const NumberWord* find_number_word(std::string_view word) {
  const auto found = std::ranges::find_if(kNumberWords, [&](const NumberWord& each) {
    return each.cardinal == word || each.ordinal == word;
  });
  return found == kNumberWords.end() ? nullptr : &*found;
}

// "twelve", "forty-two". The value must be from 1 to 99.
std::string cardinal_in_words(int value);
// "twelfth", "forty-second". The value must be from 1 to 99.
std::string ordinal_in_words(int value);

}  // namespace thence
