#include "syntax/parse.h"

#include <array>

#include "base/words.h"

namespace thence {

std::string_view name(ClauseType type) {
  constexpr std::array kNames{"main", "gapped", "relative", "complement", "adverbial"};
  return kNames[static_cast<std::size_t>(type)];
}

std::string_view name(Tense tense) {
  constexpr std::array kNames{"none", "past", "present", "future"};
  return kNames[static_cast<std::size_t>(tense)];
}

std::string_view name(Aspect aspect) {
  constexpr std::array kNames{"none", "progressive", "perfect", "perfect_progressive"};
  return kNames[static_cast<std::size_t>(aspect)];
}

std::string_view name(EventClass event) {
  constexpr std::array kNames{"",           "occurrence", "state",    "reporting",
                              "perception", "aspectual",  "i_action", "i_state"};
  return kNames[static_cast<std::size_t>(event)];
}

std::size_t Parse::verbs_in(TokenRange range) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      clauses, [range](const Clause& clause) { return range.contains(clause.verb); }));
}

std::optional<TokenId> Parse::child(TokenId head, Relation relation) const {
  for (TokenId id = 0; id < size(); ++id) {
    // Both are tested with one branch, since a branch on either alone is unpredictable.
    const TokenId difference = (words[id].head ^ head) | (static_cast<TokenId>(words[id].relation) ^
                                                          static_cast<TokenId>(relation));
    if (difference == 0 && id != head) return id;
  }
  return std::nullopt;
}

bool Parse::dominates(TokenId ancestor, TokenId token) const {
  while (token != ancestor && words[token].head != token) token = words[token].head;
  return token == ancestor;
}

std::uint32_t Parse::depth(TokenId token) const {
  std::uint32_t steps = 0;
  for (; words[token].head != token; token = words[token].head) ++steps;
  return steps;
}

TokenRange Parse::subtree(TokenId head) const {
  TokenRange range{0, size()};
  while (!dominates(head, range.start)) ++range.start;
  while (!dominates(head, range.end - 1)) --range.end;
  return range;
}

TokenId Parse::head_of(TokenRange range) const {
  TokenId head = range.start;
  for (TokenId id = range.start + 1; id < range.end; ++id) {
    const bool punctuation = words[id].pos == Pos::kPunct;
    if (!punctuation && (words[head].pos == Pos::kPunct || depth(id) < depth(head))) head = id;
  }
  return head;
}

Tense Parse::governing_tense(ClauseId id) const {
  while (!clauses[id].finite && clauses[id].tense == Tense::kNone && clauses[id].parent) {
    id = *clauses[id].parent;
  }
  return clauses[id].tense;
}

bool is_temporal_marker(std::string_view folded) {
  return is_one_of(folded, {"when", "whenever", "while", "whilst", "after", "before", "until",
                            "till", "since", "once", "as"});
}

std::string_view preposition_of(const Parse& parse, TokenId token) {
  const std::optional<TokenId> marker = parse.child(token, Relation::kCase);
  return marker ? parse.folded(*marker) : std::string_view();
}

}  // namespace thence
