#include "analysis/sentence_facts.h"

#include "syntax/parser.h"

namespace thence {

SentenceFacts read_sentence(std::string_view text) {
  Sentence sentence = tokenize(text);
  const std::vector<WordFeatures> words = features_of(sentence);
  const Matrix vectors = encode_words(words);
  SentenceFacts facts{.parse = parse_sentence(std::move(sentence), vectors),
                      .vectors = WordVectors(vectors)};
  facts.times = find_times(facts.parse);
  facts.readings = read_thens(facts.parse, words, vectors);
  return facts;
}

}  // namespace thence
