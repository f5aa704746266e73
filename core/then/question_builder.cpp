#include "then/question_builder.h"

#include <algorithm>

namespace thence {

void QuestionBuilder::start_word(Place word) {
  std::string& text = question_.text;
  const std::span<const PlacedSentence> sentences = passage_.sentences();
  const std::vector<Token>& tokens = passage_.parse(word.sentence).tokens;
  const bool new_line =
      last_ ? sentences[last_->sentence].paragraph != sentences[word.sentence].paragraph
            : !text.empty();
  const bool touches = last_ && last_->sentence == word.sentence && !text.ends_with('*') &&
                       tokens[last_->token].span.end == tokens[word.token].span.start;
  // The model's tokenizer expects a space before a word, even at the start of a line.
  if (!touches) text += new_line ? "\n " : " ";
  words_.emplace_back(word, text.size());
  last_ = word;
}

void QuestionBuilder::add(SentenceId sentence, TokenRange range) {
  const Parse& parse = passage_.parse(sentence);
  for (TokenId id = range.start; id < std::min(range.end, parse.size()); ++id) {
    start_word({sentence, id});
    std::string word = straighten(parse.written(id));
    std::ranges::replace(word, kHiddenWords, '?');
    question_.text += word;
  }
}

void QuestionBuilder::add_before(Place word, TokenId tokens, SentenceId sentences) {
  Place from = word;
  while (from.token < tokens && from.sentence > 0 && word.sentence - from.sentence < sentences) {
    tokens -= from.token;
    --from.sentence;
    from.token = passage_.parse(from.sentence).size();
  }
  from.token -= std::min(from.token, tokens);
  for (; from.sentence < word.sentence; from = {from.sentence + 1, 0}) {
    add(from.sentence, {from.token, kMaxSentenceTokens});
  }
  add(word.sentence, {from.token, word.token});
}

void QuestionBuilder::add_marked(SentenceId sentence, TokenRange range) {
  start_word({sentence, range.start});
  words_.pop_back();
  question_.text += question_.text.ends_with(' ') ? "*" : " *";
  add(sentence, range);
  question_.text += " *";
}

void QuestionBuilder::add_hidden(SentenceId sentence, TokenRange range) {
  start_word({sentence, range.start});
  question_.text += kHiddenWords;
  last_->token = range.end - 1;
}

std::uint32_t QuestionBuilder::offset(Place word) const {
  const auto found = std::ranges::lower_bound(words_, word, {}, [](auto& w) { return w.first; });
  return found != words_.end() && found->first == word ? found->second : kWholePassage;
}

void QuestionBuilder::ask(Head head, std::uint32_t first, std::uint32_t second,
                          std::array<int, 3> features) {
  Query& query = question_.queries.emplace_back(Query{head, {}, first, second});
  std::ranges::transform(features, query.features.begin(), [](int value) {
    return static_cast<std::uint8_t>(std::clamp<int>(value, 0, kFeatureValues - 1));
  });
}

}  // namespace thence
