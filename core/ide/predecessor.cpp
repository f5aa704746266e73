#include "ide/predecessor.h"

#include "base/words.h"
#include "discourse/reference_choice.h"
#include "ide/descriptions.h"
#include "ide/lookup.h"

namespace thence::ide {
namespace {

constexpr std::size_t kLabelBytes = 60;
// How many sentences without a word are passed over.
constexpr SentenceId kReach = 4;

Predecessor of_event(const Analysis& analysis, const Event& event) {
  return {event.place.sentence, event.range, label_of(analysis, event)};
}

std::optional<Predecessor> of_words(const Analysis& analysis, SentenceId id, TokenRange tokens) {
  const Parse& parse = analysis.parse(id);
  const auto only_joins = [&](TokenId token) {
    return is_one_of(parse.words[token].pos, {Pos::kPunct, Pos::kCconj, Pos::kSym}) ||
           parse.folded(token) == "then";
  };
  while (tokens.start < tokens.end && only_joins(tokens.start)) ++tokens.start;
  while (tokens.start < tokens.end && only_joins(tokens.end - 1)) --tokens.end;
  if (tokens.start >= tokens.end) return std::nullopt;
  return Predecessor{id, analysis.sentences[id].range(tokens),
                     tail_of(slice(parse.text, parse.span(tokens)), kLabelBytes)};
}

// The previous item of a series: "to Paris" in "went to Paris, then to Rome".
std::optional<Predecessor> earlier_item(const Analysis& analysis, Place then) {
  const Parse& parse = analysis.parse(then.sentence);
  const TokenId item = parse.words[then.token].head;
  const Word& word = parse.words[item];
  const bool is_predicate = word.clause && parse.clauses[*word.clause].predicate == item;
  if (is_predicate || word.relation != Relation::kConj || word.head > then.token)
    return std::nullopt;
  TokenId earlier = word.head;
  for (TokenId id = earlier; id < std::min(item, then.token); ++id) {
    if (parse.words[id].head == word.head && parse.words[id].relation == Relation::kConj)
      earlier = id;
  }
  return of_words(analysis, then.sentence, {parse.subtree(earlier).start, then.token});
}

std::optional<Predecessor> earlier_sentence(const Analysis& analysis, SentenceId own) {
  for (SentenceId id = own; id-- > own - std::min(own, kReach);) {
    const Parse& parse = analysis.parse(id);
    if (const auto clause = main_clause(parse)) {
      return of_event(analysis,
                      analysis.events[*analysis.event_at({id, parse.clauses[*clause].verb})]);
    }
    if (auto words = of_words(analysis, id, {0, parse.size()})) return words;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Predecessor> predecessor_of(const Analysis& analysis, const Then& then) {
  if (then.then_class != ThenClass::kSequential) return std::nullopt;
  if (auto item = earlier_item(analysis, then.place)) return item;
  const Event* event = event_of(analysis, then);
  if (event && event->follows) return of_event(analysis, analysis.events[*event->follows]);
  if (auto words = of_words(analysis, then.place.sentence, {0, then.place.token})) return words;
  return earlier_sentence(analysis, then.place.sentence);
}

}  // namespace thence::ide
