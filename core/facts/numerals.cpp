#include "facts/numerals.h"

#include <algorithm>
#include <charconv>

#include "base/words.h"
#include "calendar/english_names.h"
#include "calendar/number_words.h"

namespace thence {
namespace {

bool is_ordinal_suffix(std::string_view text) { return is_one_of(text, {"st", "nd", "rd", "th"}); }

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
  const NumberWord* first = find_number_word(word);
  if (!first) return std::nullopt;
  // "One-and-thirty".
  if (const NumberWord* tens = find_number_word(sentence.folded(at + 4));
      tens && tens->value >= 20 && first->value < 10 && word == first->cardinal &&
      sentence.folded(at + 1) == "-" && sentence.folded(at + 2) == "and")
    return Numeral{
        tens->value + first->value, {at, at + 5}, sentence.folded(at + 4) == tens->ordinal};
  const TokenId next = at + (sentence.folded(at + 1) == "-" ? 2 : 1);
  const NumberWord* units = first->value >= 20 ? find_number_word(sentence.folded(next)) : nullptr;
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
  const std::string words =
      in_case_of(model, as_ordinal ? ordinal_in_words(value) : cardinal_in_words(value));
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
