#include "then/readings.h"

#include "base/words.h"
#include "models/models.h"
#include "syntax/parser.h"

namespace thence {
namespace {

// Each blanked word costs a pass of the encoder. In a sentence with more of them than this, each
// pass covers only a narrow window.
constexpr std::size_t kMostWholePasses = 8;
constexpr std::size_t kNarrowReach = 8;

Matrix row_of(const Matrix& vectors, std::size_t token) {
  Matrix row(1, vectors.width());
  std::ranges::copy(vectors[token], row[0].begin());
  return row;
}

float than_probability(std::span<const WordFeatures> words, TokenId token, bool capital,
                       std::size_t reach) {
  static const Perceptron head(encoder_weights(), "choice");
  const std::size_t first = token - std::min<std::size_t>(token, reach);
  const auto near = words.subspan(first, std::min(words.size(), token + reach + 1) - first);
  std::vector<WordFeatures> blanked(near.begin(), near.end());
  blanked[token - first] = word_features(capital ? "Th_n" : "th_n");
  Matrix scores = head(row_of(encode_words(blanked), token - first));
  softmax(scores[0]);
  return scores[0][1];
}

}  // namespace

std::vector<ThenReading> read_thens(const Sentence& sentence, std::span<const WordFeatures> words,
                                    const Matrix& vectors) {
  static const Perceptron classes(encoder_weights(), "then");
  std::vector<ThenReading> readings;
  for (TokenId id = 0; id < sentence.size(); ++id) {
    if (is_one_of(sentence.folded(id), {"then", "than"})) readings.push_back({.token = id});
  }
  const std::size_t reach = readings.size() > kMostWholePasses ? kNarrowReach : words.size();
  for (ThenReading& reading : readings) {
    const std::string_view written = sentence.written(reading.token);
    const bool capital = is_ascii_upper(written[0]) && !is_ascii_upper(written[1]);
    reading.than_probability = than_probability(words, reading.token, capital, reach);
    if (sentence.folded(reading.token) == "then") {
      const Matrix scores = classes(row_of(vectors, reading.token));
      std::ranges::copy(scores[0], reading.scores.begin());
    }
  }
  return readings;
}

}  // namespace thence
