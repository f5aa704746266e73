#include "then/paper_features.h"

#include "base/hash.h"
#include "base/words.h"
#include "then/passage.h"

namespace thence {
namespace {

constexpr std::uint32_t kAbsent = 999;

template <typename Value>
std::uint32_t symbol(Value value) {
  return static_cast<std::uint32_t>(value);
}

bool is_verbal(const Word& word) {
  return (word.pos == Pos::kVerb && word.relation != Relation::kAmod) || word.pos == Pos::kAux;
}

// Each mark of punctuation is a part of speech of its own.
std::uint32_t part_of_speech(const Parse& parse, TokenId id) {
  if (id >= parse.size()) return kAbsent;
  const Pos pos = parse.words[id].pos;
  return pos == Pos::kPunct ? hash_text(parse.folded(id)) : symbol(pos);
}

ThenPosition position(const Parse& parse, TokenId then) {
  if (!parse.words[then].clause) return ThenPosition::kNoVerb;
  const Clause& clause = parse.clauses[*parse.words[then].clause];
  if (then > clause.verb) return ThenPosition::kAfterBoth;
  bool auxiliary_before = false;
  bool auxiliary_after = false;
  for (TokenId id = 0; id < clause.verb; ++id) {
    const Word& word = parse.words[id];
    if (word.head == clause.predicate && (word.pos == Pos::kAux || word.penn == Penn::kTo)) {
      (id < then ? auxiliary_before : auxiliary_after) = true;
    }
  }
  if (auxiliary_before) {
    return auxiliary_after ? ThenPosition::kBetweenAuxiliaries : ThenPosition::kBeforeMainVerb;
  }
  return clause.subject && *clause.subject < then ? ThenPosition::kAfterSubject
                                                  : ThenPosition::kBeforeBoth;
}

bool possibly_inside_noun_phrase(const Parse& parse, TokenId then) {
  const TokenId next = parse.folded(then + 1) == "-" ? then + 2 : then + 1;
  if (next >= parse.size()) return false;
  const bool opened =
      then > 0 && (is_one_of(parse.words[then - 1].pos, {Pos::kDet, Pos::kAdp, Pos::kAdj}) ||
                   is_one_of(parse.words[then - 1].penn, {Penn::kPos, Penn::kPrpPossessive}));
  return next == then + 2 ||
         (opened && is_one_of(parse.words[next].pos, {Pos::kNoun, Pos::kPropn, Pos::kAdj}));
}

// The tense and aspect of the nearest verb phrase on one side, and the tokens to it.
std::pair<std::uint32_t, std::uint32_t> verb_phrase(const Parse& parse, TokenId then, int step) {
  std::uint32_t distance = 1;
  for (TokenId id = then + step; id < parse.size(); id += step, ++distance) {
    if (!is_verbal(parse.words[id]) || !parse.words[id].clause) continue;
    const Clause& clause = parse.clauses[*parse.words[id].clause];
    const std::uint32_t tense =
        clause.tense == Tense::kNone && clause.modal ? 4 : symbol(clause.tense);
    return {tense * 4 + symbol(clause.aspect), distance};
  }
  return {kAbsent, kAbsent};
}

template <typename Test>
bool any_between(TokenId first, TokenId end, Test test) {
  for (TokenId id = first; id < end; ++id) {
    if (test(id)) return true;
  }
  return false;
}

}  // namespace

PaperFeatures paper_features(const Parse& parse, TokenId then) {
  const Word& word = parse.words[then];
  const std::string_view previous = parse.folded(then - 1);
  const auto among = [&](std::initializer_list<std::string_view> list) {
    return [&parse, list](TokenId id) { return is_one_of(parse.folded(id), list); };
  };
  const auto sides = [&](std::string_view other) {
    return symbol(any_between(0, then, among({other}))) +
           2 * symbol(any_between(then + 1, parse.size(), among({other})));
  };
  const auto subordinates = [&](TokenId id) {
    const Word& other = parse.words[id];
    return is_temporal_marker(parse.folded(id)) &&
           (other.relation == Relation::kMark || other.penn == Penn::kWrb);
  };
  const auto near_the_end = [&](std::string_view mark) {
    return any_between(parse.size() - std::min<TokenId>(2, parse.size()), parse.size(),
                       among({mark}));
  };
  const auto [tense_before, distance_before] = verb_phrase(parse, then, -1);
  const auto [tense_after, distance_after] = verb_phrase(parse, then, 1);
  const bool between_now_and =
      parse.folded(then - 3) == "between" && parse.folded(then - 2) == "now" && previous == "and";
  return {
      symbol(position(parse, then)),
      part_of_speech(parse, then - 2),
      part_of_speech(parse, then - 1),
      part_of_speech(parse, then),
      part_of_speech(parse, then + 1),
      word.head == then ? kAbsent : part_of_speech(parse, word.head),
      symbol(possibly_inside_noun_phrase(parse, then)),
      tense_before,
      tense_after,
      distance_before,
      distance_after,
      symbol(between_now_and ||
             is_one_of(previous, {"from", "since", "before", "by", "until", "beyond"})),
      symbol(is_one_of(previous, {"even", "just", "only"})),
      sides("if") + 4 * sides("then"),
      symbol(any_between(0, then, among({"first", "firstly"}))),
      symbol(any_between(0, then, subordinates)),
      symbol(any_between(0, then, among({"because"}))),
      symbol(is_one_of(previous, {"and", "but"})),
      near_the_end("?") ? 1U : 2 * symbol(near_the_end("!")),
      symbol(word.relation),
  };
}

}  // namespace thence
