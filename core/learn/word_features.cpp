#include "learn/word_features.h"

#include <algorithm>
#include <string>

#include "base/hash.h"
#include "base/words.h"

namespace thence {
namespace {

std::string form_of(std::string_view word) {
  std::string form(word);
  for (char& c : form) c = is_ascii_digit(c) ? '0' : ascii_lower(c);
  // The first two digits tell a likely year from a quantity.
  if (form == "0000") form.replace(0, 2, word.substr(0, 2));
  return form;
}

// Xxx for "London" and dddd for "1974": runs are cut to two, or four for digits.
std::string shape_of(std::string_view word) {
  std::string shape;
  std::size_t run = 0;
  for (char c : word) {
    if (is_ascii_lower(c) || static_cast<unsigned char>(c) >= 0x80) {
      c = 'x';
    } else if (is_ascii_upper(c)) {
      c = 'X';
    } else if (is_ascii_digit(c)) {
      c = 'd';
    }
    run = !shape.empty() && shape.back() == c ? run + 1 : 1;
    if (run <= (c == 'd' ? 4U : 2U)) shape += c;
  }
  return shape;
}

}  // namespace

WordFeatures word_features(std::string_view word) {
  const std::string whole = form_of(word);
  const std::string shape = shape_of(word);
  const std::string_view form = whole;
  const auto ending = [&](std::size_t n) {
    return form.substr(form.size() - std::min(n, form.size()));
  };
  const std::string_view parts[] = {form, form, ending(2), ending(4), form.substr(0, 3), shape};
  WordFeatures features{};
  for (std::uint32_t n = 0; n < features.size(); ++n) {
    features[n] = hash_text(parts[n], hash_step(kHashSeed, n));
  }
  return features;
}

}  // namespace thence
