#include "learn/word_features.h"

#include <algorithm>

#include "base/hash.h"
#include "base/words.h"

namespace thence {
namespace {

// The first two digits of four are kept, to tell a likely year from a quantity.
char form_at(std::string_view word, std::size_t at) {
  if (!is_ascii_digit(word[at])) return ascii_lower(word[at]);
  const bool kept = at < 2 && word.size() == 4 && std::ranges::all_of(word, is_ascii_digit);
  return kept ? word[at] : '0';
}

char shape_of(char c) {
  if (is_ascii_lower(c) || static_cast<unsigned char>(c) >= 0x80) return 'x';
  return is_ascii_upper(c) ? 'X' : is_ascii_digit(c) ? 'd' : c;
}

}  // namespace

WordFeatures word_features(std::string_view word) {
  WordFeatures features{};
  for (std::uint32_t n = 0; n < features.size(); ++n) features[n] = hash_step(kHashSeed, n);
  const auto add_if = [&](bool wanted, std::size_t feature, char c) {
    const std::uint32_t longer = hash_step(features[feature], static_cast<unsigned char>(c));
    features[feature] = wanted ? longer : features[feature];
  };
  std::size_t run = 0;
  char last_shape = 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    const char form = form_at(word, at);
    add_if(true, 0, form);
    add_if(true, 1, form);
    add_if(at + 2 >= word.size(), 2, form);
    add_if(at + 4 >= word.size(), 3, form);
    add_if(at < 3, 4, form);
    // Xxx for "London" and dddd for "1974": runs are cut to two, or four for digits.
    const char shape = shape_of(word[at]);
    run = shape == last_shape ? run + 1 : 1;
    last_shape = shape;
    add_if(run <= (shape == 'd' ? 4U : 2U), 5, shape);
  }
  return features;
}

}  // namespace thence
