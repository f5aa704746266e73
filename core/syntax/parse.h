// The syntactic analysis of one sentence: tags, dependencies and clauses. It depends on the
// sentence's text alone, so it can be cached by that text.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "syntax/word_labels.h"
#include "text/sentence.h"

namespace thence {

using ClauseId = std::uint32_t;

enum class ClauseType : std::uint8_t { kMain, kGapped, kRelative, kComplement, kAdverbial };
// kNone is for a clause with no finite verb, or with a modal other than "will" and "shall".
enum class Tense : std::uint8_t { kNone, kPast, kPresent, kFuture };
enum class Aspect : std::uint8_t { kNone, kProgressive, kPerfect, kPerfectProgressive };

std::string_view name(ClauseType);
std::string_view name(Tense);
std::string_view name(Aspect);

struct Word {
  Pos pos = Pos::kX;
  Penn penn = Penn::kOther;
  Relation relation = Relation::kDep;
  TimeTag time_tag = TimeTag::kOutside;
  EventClass event = EventClass::kNone;
  TokenId head = 0;                // The root is its own head.
  float time_probability = 0;      // That the word is part of a time expression.
  std::optional<ClauseId> clause;  // The innermost clause that contains the word.
};

struct Clause {
  TokenId verb = 0;       // The main verb, or the copula where there is no other.
  TokenId predicate = 0;  // The clause's head in the tree: "ready" in "is ready".
  TokenRange extent;      // Includes the clauses that it embeds, but not those conjoined to it.
  ClauseType type = ClauseType::kMain;
  Tense tense = Tense::kNone;
  Aspect aspect = Aspect::kNone;
  bool finite = false;
  bool passive = false;
  bool negated = false;
  // The clause that embeds it or, if it is conjoined, the first conjunct.
  std::optional<ClauseId> parent;
  std::optional<TokenId> subject;  // Never inherited, so a gapped clause has none.
  std::optional<TokenId> marker;   // "when", "after", "if", "that", "to".
  std::optional<TokenId> modal;
};

struct Parse : Sentence {
  std::vector<Word> words;      // One for each token. Their heads form a tree.
  std::vector<Clause> clauses;  // In the order of their verbs.

  // Whether the token is the `verb` of its clause.
  bool is_clause_verb(TokenId id) const {
    return words[id].clause && clauses[*words[id].clause].verb == id;
  }
  // How many clauses have their verb among these tokens.
  std::size_t verbs_in(TokenRange) const;
  // The first dependent of `head` with this relation.
  std::optional<TokenId> child(TokenId head, Relation) const;
  bool dominates(TokenId ancestor, TokenId token) const;
  // The number of arcs between the token and the root.
  std::uint32_t depth(TokenId) const;
  // From the first to the last of the tokens under `head`, itself included.
  TokenRange subtree(TokenId head) const;
  // The token of the range that is nearest to the root.
  TokenId head_of(TokenRange) const;
  // The clause's tense or, where it has no finite verb, that of the nearest one that embeds it.
  Tense governing_tense(ClauseId) const;
};

// "When", "after", "until" and the like.
bool is_temporal_marker(std::string_view folded);

// The preposition that governs a word. Empty if there is none.
std::string_view preposition_of(const Parse&, TokenId);

}  // namespace thence
