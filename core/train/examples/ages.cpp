#include "examples.h"
#include "facts/age_phrase.h"
#include "syntax/parser.h"

namespace thence {

Json age_example(const Json& row) {
  Sentence sentence = tokenize(row.at("text").get<std::string>());
  const Matrix vectors = encode_words(features_of(sentence));
  const Parse parse = parse_sentence(std::move(sentence), vectors);
  const SentenceFacts facts{.mentions = find_mentions(parse, find_times(parse), vectors)};
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (parse.tokens[id].span.start != row.at("start")) continue;
    const auto numeral = numeral_at(parse, id);
    const auto choice = numeral ? age_choice(parse, facts, vectors, *numeral) : std::nullopt;
    if (choice) return json_of(*choice);
  }
  return nullptr;
}

}  // namespace thence
