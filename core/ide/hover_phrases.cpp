#include "ide/hover_phrases.h"

#include <cstdlib>

#include "base/capitalized.h"
#include "calendar/english_names.h"
#include "ide/descriptions.h"

namespace thence::ide {

Run strong(std::string text) { return {capitalized(std::move(text)), Run::Style::kStrong}; }
std::string in_quotes(std::string_view text) { return "“" + head_of(text, kQuotationBytes) + "”"; }
std::string percent(float share) { return std::to_string(static_cast<int>(share * 100)) + "%"; }

std::string guess_mark(Basis basis) { return basis == Basis::kGuessed ? " (a guess)" : ""; }
std::string full_stop(Basis basis) { return guess_mark(basis) + "."; }

std::string word_at(const Analysis& analysis, Place place) {
  return in_quotes(analysis.parse(place.sentence).written(place.token));
}

std::string phrase_of(const Analysis& analysis, const Time& time) {
  const Parse& parse = analysis.parse(time.sentence);
  Span span = time.expression->span;
  const TokenId first = time.expression->tokens.start;
  if (first > 0 && parse.words[first - 1].pos == Pos::kAdp) {
    span.start = parse.tokens[first - 1].span.start;
  }
  return in_quotes(slice(parse.text, span));
}

std::string how_far(SentenceId here, SentenceId there) {
  if (here == there) return " in this sentence";
  const int count = static_cast<int>(here) - static_cast<int>(there);
  return " " + describe_number(std::abs(count)) +
         (std::abs(count) == 1 ? " sentence" : " sentences") + (count > 0 ? " back" : " on");
}

std::string pointer_to(const Analysis& analysis, const Time& time, SentenceId from) {
  return phrase_of(analysis, time) + how_far(from, time.sentence);
}

std::string anchor_of(const Analysis& analysis, const Event& event) {
  const std::string word = word_at(analysis, event.place);
  if (event.anchor == Anchor::kNone) {
    return word + " has no anchor: it is supposed, general or denied.";
  }
  if (is_undated_story(analysis, event)) return word + " happens " + when(analysis, event) + ".";
  return word + " is anchored " + std::string(name(event.anchor)) + " " +
         reference_of(analysis, event) + full_stop(event.basis);
}

}  // namespace thence::ide
