#include "facts/numerals.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/words.h"
#include "calendar/names.h"

namespace thence {
namespace {

struct NumberWord {
  int value;
  std::string_view cardinal;
  std::string_view ordinal;
};

constexpr auto kWords = std::to_array<NumberWord>({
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

const NumberWord* number_word(std::string_view word) {
  const auto found = std::ranges::find_if(kWords, [&](const NumberWord& each) {
    return each.cardinal == word || each.ordinal == word;
  });
  return found == kWords.end() ? nullptr : &*found;
}

bool is_ordinal_suffix(std::string_view text) { return is_one_of(text, {"st", "nd", "rd", "th"}); }

// From 1 to 99.
std::string spelt(int value, bool as_ordinal) {
  const int last = value > 20 && value % 10 != 0 ? value % 10 : value;
  const auto word_for = [](int n) { return std::ranges::find(kWords, n, &NumberWord::value); };
  const std::string tens = last == value ? "" : std::string(word_for(value - last)->cardinal) + "-";
  return tens + std::string(as_ordinal ? word_for(last)->ordinal : word_for(last)->cardinal);
}

}  // namespace

std::optional<Numeral> numeral_at(const Sentence& sentence, TokenId at) {
  const std::string_view word = sentence.folded(at);
  if (word.empty()) return std::nullopt;
  if (is_ascii_digit(word.front())) {
    int value = 0;
    const auto digits =
        std::from_chars(word.data(), word.data() + word.size(), value).ptr - word.data();
    const std::string_view suffix = word.substr(digits);
    if (digits > 3 || (!suffix.empty() && !is_ordinal_suffix(suffix))) return std::nullopt;
    return Numeral{value, {at, at + 1}, !suffix.empty()};
  }
  const NumberWord* first = number_word(word);
  if (!first) return std::nullopt;
  // "One-and-thirty".
  if (const NumberWord* tens = number_word(sentence.folded(at + 4));
      tens && tens->value >= 20 && first->value < 10 && word == first->cardinal &&
      sentence.folded(at + 1) == "-" && sentence.folded(at + 2) == "and")
    return Numeral{
        tens->value + first->value, {at, at + 5}, sentence.folded(at + 4) == tens->ordinal};
  const TokenId next = at + (sentence.folded(at + 1) == "-" ? 2 : 1);
  const NumberWord* units = first->value >= 20 ? number_word(sentence.folded(next)) : nullptr;
  if (word == first->cardinal && units && units->value < 10) {
    return Numeral{
        first->value + units->value, {at, next + 1}, sentence.folded(next) == units->ordinal};
  }
  return Numeral{first->value, {at, at + 1}, word == first->ordinal};
}

std::string numeral_like(std::string_view model, int value) {
  const std::string folded = fold(model);
  const bool as_ordinal = folded.size() > 2 && folded != "thousand" &&
                          is_ordinal_suffix(std::string_view(folded).substr(folded.size() - 2));
  if (is_ascii_digit(model.front()) || value < 1 || value > 99) {
    const std::string digits =
        as_ordinal ? in_case_of(model, ordinal(value)) : std::to_string(value);
    return model.front() == '0' && value < 10 ? "0" + digits : digits;
  }
  const std::string words = in_case_of(model, spelt(value, as_ordinal));
  return model.ends_with(')') ? words + " (" + std::to_string(value) + ")" : words;
}

std::string in_case_of(std::string_view model, std::string_view word) {
  const auto capitals = std::ranges::count_if(model, is_ascii_upper);
  const bool all = capitals > 1 && std::ranges::none_of(model, is_ascii_lower);
  const bool first = !model.empty() && is_ascii_upper(model.front());
  std::string result;
  for (const char c : word) {
    const bool raise = all || (first && result.empty());
    result += raise ? ascii_upper(c) : ascii_lower(c);
  }
  return result;
}

}  // namespace thence
