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

std::vector<ParsedSentence> read_sentences(std::span<const std::string_view> texts) {
  const std::size_t count = texts.size();
  std::vector<Sentence> sentences(count);
  std::vector<std::vector<WordFeatures>> words(count);
  for (std::size_t n = 0; n < count; ++n) {
    sentences[n] = tokenize(texts[n]);
    words[n] = features_of(sentences[n]);
  }
  std::vector<ParsedSentence> batch(count);
  std::vector<Matrix> vectors(count);
  for (std::size_t n = 0; n < count; ++n) {
    vectors[n] = encode_words(words[n]);
    batch[n].readings = read_thens(sentences[n], words[n], vectors[n]);
  }
  for (std::size_t n = 0; n < count; ++n)
    batch[n].parse = parse_sentence(std::move(sentences[n]), vectors[n]);
  for (ParsedSentence& parsed : batch) {
    parsed.times = find_times(parsed.parse);
    parsed.times.shrink_to_fit();
    parsed.cousins = find_cousins(parsed.parse);
  }
  for (std::size_t n = 0; n < count; ++n) {
    ParsedSentence& parsed = batch[n];
    parsed.facts = read_facts(parsed.parse, parsed.times, vectors[n]);
    parsed.vectors = WordVectors(vectors[n], words_with_vectors(parsed));
  }
  return batch;
}

}  // namespace thence
