#include "document/parsed_sentence.h"

#include "facts/read_facts.h"
#include "syntax/parser.h"

namespace thence {
namespace {

// The words whose vectors a ranker may need, about one in three. Keeping every word's vector would
// take half of a document's memory.
std::vector<TokenId> words_with_vectors(const ParsedSentence& parsed) {
  const Parse& parse = parsed.parse;
  std::vector<char> noted(parse.size());
  // Where the root is a mark, as in "* * *", another word may stand for the sentence.
  if (parse.size() > 0) noted[parse.head_of({0, parse.size()})] = true;
  for (const Clause& clause : parse.clauses) noted[clause.verb] = true;
  for (const TimeExpression& time : parsed.times) noted[parse.head_of(time.tokens)] = true;
  for (const ThenReading& then : parsed.readings) {
    noted[then.token] = noted[parse.words[then.token].head] = true;
  }
  for (const Cousin& cousin : parsed.cousins) noted[cousin.tokens.end - 1] = true;
  for (TokenId id = 0; id < parse.size(); ++id) {
    const Word& word = parse.words[id];
    if (word.event != EventClass::kNone || word.head == id) noted[id] = true;
    // "During the war" names an occasion.
    if (word.relation == Relation::kCase) noted[word.head] = true;
  }
  std::vector<TokenId> words;
  words.reserve(parse.size());
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (noted[id]) words.push_back(id);
  }
  return words;
}

}  // namespace

ParsedSentence read_sentence(std::string_view text) {
  Sentence sentence = tokenize(text);
  const std::vector<WordFeatures> words = features_of(sentence);
  const Matrix vectors = encode_words(words);
  ParsedSentence parsed{.parse = parse_sentence(std::move(sentence), vectors)};
  parsed.times = find_times(parsed.parse);
  parsed.times.shrink_to_fit();
  parsed.readings = read_thens(parsed.parse, words, vectors);
  parsed.cousins = find_cousins(parsed.parse);
  parsed.facts = read_facts(parsed.parse, parsed.times, vectors);
  parsed.vectors = WordVectors(vectors, words_with_vectors(parsed));
  return parsed;
}

}  // namespace thence
