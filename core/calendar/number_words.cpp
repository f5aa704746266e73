#include "calendar/number_words.h"

namespace thence {
namespace {

const NumberWord& entry_for(int value) {
  return *std::ranges::find(kNumberWords, value, &NumberWord::value);
}

// Only the last word takes the form: "forty-second".
std::string in_words(int value, std::string_view NumberWord::* form) {
  const int last = value > 20 && value % 10 != 0 ? value % 10 : value;
  std::string words = last == value ? "" : std::string(entry_for(value - last).cardinal) + "-";
  return words += entry_for(last).*form;
}

}  // namespace

std::string cardinal_in_words(int value) { return in_words(value, &NumberWord::cardinal); }
std::string ordinal_in_words(int value) { return in_words(value, &NumberWord::ordinal); }

}  // namespace thence
