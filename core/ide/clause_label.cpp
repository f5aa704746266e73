#include "ide/clause_label.h"

#include <algorithm>

#include "base/capitalized.h"
#include "base/words.h"
#include "facts/occurrences.h"
#include "ide/descriptions.h"
#include "timex/time_role.h"

namespace thence::ide {
namespace {

// A label longer than the first size loses its asides. One that is still longer than the second is
// cut.
constexpr std::size_t kComfortableBytes = 180;
constexpr std::size_t kLimitBytes = 280;
// A clause with fewer words than this is probably a parsing error.
constexpr std::ptrdiff_t kFewestWords = 3;

using Mask = std::vector<bool>;

class Labeller {
 public:
  Labeller(const Parse& parse, LabelledWord event, std::span<const TokenId> rows)
      : parse_(parse), event_(event), rows_(rows), kept_(parse.size()) {}

  ClauseLabel run() {
    // A short sentence with one event is used whole, since the parser may be wrong about where a
    // clause ends.
    const auto clause = parse_.words[event_.word].clause;
    if (!clause || (rows_.size() == 1 && parse_.text.size() <= kComfortableBytes)) {
      take_sentence();
    } else {
      take_clause(host_of(*clause, true));
      if (bytes() > kLimitBytes) take_clause(host_of(*clause, false));
      if (!is_enough()) take_sentence();
    }
    cut_to_limit();
    settle_punctuation();
    return {with_quotes_closed(capitalized(head_of(text(), kLimitBytes))), std::move(kept_)};
  }

 private:
  Relation relation(TokenId id) const { return parse_.words[id].relation; }
  bool is_punctuation(TokenId id) const { return parse_.words[id].pos == Pos::kPunct; }
  bool is_needed(TokenId id) const { return id == event_.word || event_.time.contains(id); }

  // Whether no space separates the token from the one before it: "co-founded", "Ada's".
  bool is_attached(TokenId id) const {
    return id > 0 && id < parse_.size() &&
           parse_.tokens[id - 1].span.end == parse_.tokens[id].span.start;
  }

  bool is_hyphenated(TokenId id) const {
    return (parse_.folded(id + 1) == "-" && is_attached(id + 1) && is_attached(id + 2)) ||
           (parse_.folded(id - 1) == "-" && is_attached(id) && is_attached(id - 1));
  }

  void set_under(TokenId head, bool value) {
    for (TokenId id = 0; id < parse_.size(); ++id) {
      if (is_under(head, id)) kept_[id] = value;
    }
  }

  bool is_under(TokenId head, TokenId id) const { return parse_.dominates(head, id); }

  bool holds_needed(TokenId head) const {
    return is_under(head, event_.word) ||
           (!event_.time.empty() && is_under(head, parse_.head_of(event_.time)));
  }

  // Whether the clause makes sense without the one that embeds it, once it is given a subject.
  bool can_stand_alone(const Clause& clause) const {
    const Relation own = relation(clause.predicate);
    if (is_hyphenated(clause.verb) && !clause.subject) return false;
    if (own == Relation::kAcl) return !clause.marker;
    return clause.finite && own != Relation::kXcomp && own != Relation::kCsubj;
  }

  // Whether another row's word lies in the clause, outside the part under `except`.
  bool has_other_row(const Clause& clause, TokenId except) const {
    return std::ranges::any_of(rows_, [&](TokenId row) {
      const auto own = parse_.words[row].clause;
      return row != event_.word && own && parse_.clauses[*own].predicate == clause.predicate &&
             !is_under(except, row);
    });
  }

  // The clause to use as the label. With `widens`, "when he came home in 1920" and "which fell in
  // 1920" are widened to the clause that embeds them, unless that has a row of its own.
  ClauseId host_of(ClauseId id, bool widens) const {
    while (const auto parent = parse_.clauses[id].parent) {
      const Clause& clause = parse_.clauses[id];
      const Clause& outer = parse_.clauses[*parent];
      const bool holds_time =
          event_.time.empty() || is_under(clause.predicate, parse_.head_of(event_.time));
      if (can_stand_alone(clause) && holds_time) {
        const bool is_dependent = widens && (clause.type != ClauseType::kMain || !clause.subject);
        if (!is_dependent || has_other_row(outer, clause.predicate)) break;
      }
      id = *parent;
    }
    return id;
  }

  // Keeps a noun and the modifiers that identify it, but not its asides.
  void take_phrase(TokenId head) {
    for (TokenId id = 0; id < parse_.size(); ++id) {
      bool belongs = is_under(head, id);
      for (TokenId at = id; belongs && at != head; at = parse_.words[at].head) {
        const bool is_preposition =
            relation(at) == Relation::kCase && parse_.words[at].head == head;
        const bool is_of_its_clause =
            parse_.words[at].head == head &&
            is_one_of(relation(at),
                      {Relation::kCop, Relation::kNsubj, Relation::kAux, Relation::kObl,
                       Relation::kMark, Relation::kCc, Relation::kAdvmod});
        belongs = !is_preposition && !is_of_its_clause && !is_aside(at);
      }
      if (belongs) kept_[id] = true;
    }
  }

  bool heads_clause(TokenId id) const {
    const auto clause = parse_.words[id].clause;
    return clause && parse_.clauses[*clause].predicate == id;
  }

  // Whether the token heads a part that its clause is complete without.
  bool is_aside(TokenId id) const {
    if (is_hyphenated(id) && parse_.words[id].pos == Pos::kVerb) return false;
    if (relation(id) == Relation::kConj) return heads_clause(id) && !shares_object(id);
    if (relation(id) == Relation::kAppos) return follows_punctuation(id);
    return is_one_of(relation(id), {Relation::kAdvcl, Relation::kParataxis}) ||
           (is_one_of(relation(id), {Relation::kAcl, Relation::kAclRelcl}) &&
            (follows_punctuation(id) || holds_needed(id)));
  }

  // Whether a coordinated verb shares its object with the first: "wrote and directed the play".
  bool shares_object(TokenId conjunct) const { return conjunct == parse_.words[conjunct].head + 2; }

  bool follows_punctuation(TokenId head) const {
    const TokenId start = parse_.subtree(head).start;
    const auto parts = [&](TokenId id) { return is_one_of(parse_.folded(id), {",", "(", "--"}); };
    return parts(start) || parts(start - 1);
  }

  void take_clause(ClauseId id) {
    const Clause& clause = parse_.clauses[id];
    kept_.assign(parse_.size(), false);
    set_under(clause.predicate, true);
    for (const TokenId row : rows_) leave_out_row(row, clause.predicate);
    const TokenId head = parse_.words[clause.predicate].head;
    if (is_one_of(relation(clause.predicate), {Relation::kAcl, Relation::kAclRelcl})) {
      take_phrase(head);
    } else if (!clause.subject && !take_shared_subject(id)) {
      return take_sentence();
    }
    // Drop the subordinator, so that "although it failed" becomes "it failed".
    const auto marker = parse_.child(clause.predicate, Relation::kMark);
    if (marker && clause.parent && parse_.words[*marker].pos == Pos::kSconj &&
        !is_needed(*marker) && !is_temporal_marker(parse_.folded(*marker)))
      kept_[*marker] = false;
    shorten();
  }

  void take_sentence() {
    kept_.assign(parse_.size(), true);
    shorten();
  }

  // Leaves out the largest aside that holds the row's word and none of this event's.
  void leave_out_row(TokenId row, TokenId top) {
    if (row == event_.word || !is_under(top, row)) return;
    std::optional<TokenId> aside;
    for (TokenId at = row; at != top && !holds_needed(at); at = parse_.words[at].head) {
      if (is_aside(at)) aside = at;
    }
    if (aside) set_under(*aside, false);
  }

  bool take_shared_subject(ClauseId id) {
    const Clause& clause = parse_.clauses[id];
    const auto subject = subject_of(parse_, id);
    if (!subject) return false;
    take_phrase(*subject);
    // A passive may share its auxiliary too: "She was born in Hull and educated at York".
    if (!clause.parent || !clause.passive || parse_.child(clause.predicate, Relation::kAuxPass))
      return true;
    const auto auxiliary =
        parse_.child(parse_.clauses[*clause.parent].predicate, Relation::kAuxPass);
    if (auxiliary) kept_[*auxiliary] = true;
    return true;
  }

  bool is_enough() const {
    std::ptrdiff_t words = 0;
    for (TokenId id = 0; id < parse_.size(); ++id) {
      const bool opens_word = !is_attached(id) || is_punctuation(id - 1);
      words += kept_[id] && !is_punctuation(id) && opens_word ? 1 : 0;
    }
    return words >= kFewestWords || (words == 2 && parse_.words[event_.word].pos == Pos::kVerb &&
                                     !is_hyphenated(event_.word));
  }

  std::size_t bytes() const {
    std::size_t size = 0;
    for (TokenId id = 0; id < parse_.size(); ++id) {
      if (kept_[id]) size += parse_.tokens[id].span.size() + (is_attached(id) ? 0 : 1);
    }
    return size;
  }

  void leave_out_brackets() {
    for (TokenId open = 0; open < parse_.size(); ++open) {
      if (parse_.folded(open) != "(") continue;
      TokenId close = open;
      bool needed = false;
      for (; close < parse_.size() && parse_.folded(close) != ")"; ++close)
        needed |= is_needed(close);
      if (close == parse_.size()) return;
      if (!needed) std::fill(kept_.begin() + open, kept_.begin() + close + 1, false);
      open = close;
    }
  }

  // Asides are removed from the end first, since a clause opens with what it is about.
  void shorten() {
    if (bytes() <= kComfortableBytes) return;
    leave_out_brackets();
    for (TokenId id = parse_.size(); id-- > 0 && bytes() > kComfortableBytes;) {
      if (kept_[id] && is_aside(id) && !holds_needed(id) && is_set_off(id)) set_under(id, false);
    }
  }

  // Whether the subtree has punctuation at both ends, which confirms the parse.
  bool is_set_off(TokenId head) const {
    const TokenRange tokens = parse_.subtree(head);
    const auto is_break = [&](TokenId id) {
      return id >= parse_.size() ||
             is_one_of(parse_.folded(id), {",", ";", ":", "--", ".", "!", "?"});
    };
    return (is_break(tokens.start) || is_break(tokens.start - 1)) &&
           (is_break(tokens.end - 1) || is_break(tokens.end));
  }

  // Drops earlier words, if need be, so that cutting the label at the limit does not lose the event
  // or its time.
  void cut_to_limit() {
    const TokenId last = std::max(event_.word + 1, event_.time.end);
    const TokenId first =
        event_.time.empty() ? event_.word : std::min(event_.word, event_.time.start);
    const auto bytes_up_to_last = [&] {
      std::size_t size = 0;
      for (TokenId id = 0; id < last; ++id)
        size += kept_[id] ? parse_.tokens[id].span.size() + 1 : 0;
      return size;
    };
    constexpr TokenId kContext = 6;
    for (TokenId id = last; id-- > kContext && bytes_up_to_last() > kLimitBytes - kContext;) {
      const auto is_near = [&](TokenId other) {
        return id + kContext > other && id < other + kContext;
      };
      if (!is_near(first) && !is_near(last) && !is_needed(id)) kept_[id] = false;
    }
  }

  // The parser attaches punctuation and conjunctions unreliably, so they are kept or dropped with
  // their neighbours.
  void settle_punctuation() {
    const auto joins = [&](TokenId id) {
      return !is_needed(id) && (is_punctuation(id) || parse_.words[id].pos == Pos::kCconj);
    };
    for (TokenId start = 0; start < parse_.size(); ++start) {
      if (!joins(start)) continue;
      TokenId end = start;
      while (end < parse_.size() && joins(end)) ++end;
      const bool before = start > 0 && kept_[start - 1];
      const bool after = end < parse_.size() && kept_[end];
      for (TokenId id = start; id < end; ++id) {
        kept_[id] = (before && after) || (before && closes(id)) || (after && opens(id));
      }
      start = end;
    }
  }

  bool opens(TokenId id) const {
    return parse_.folded(id) == "(" ||
           (parse_.folded(id) == "\"" && is_attached(id + 1) && !is_punctuation(id + 1) &&
            (!is_attached(id) || is_punctuation(id - 1)));
  }
  bool closes(TokenId id) const {
    return parse_.folded(id) == ")" ||
           (is_one_of(parse_.folded(id), {"\"", "'"}) && is_attached(id) && !opens(id));
  }

  // Adds the missing quotation mark if a quotation starts before the label or ends after it.
  std::string with_quotes_closed(std::string label) const {
    std::vector<TokenId> quotes;
    for (TokenId id = 0; id < parse_.size(); ++id) {
      if (kept_[id] && parse_.folded(id) == "\"") quotes.push_back(id);
    }
    if (quotes.empty()) return label;
    const bool is_curly = parse_.written(quotes.front()) != "\"";
    if (closes(quotes.front())) label.insert(0, is_curly ? "“" : "\"");
    if (opens(quotes.back()) && label.size() <= kLimitBytes) label += is_curly ? "”" : "\"";
    return label;
  }

  // Whether the omitted tokens include words outside brackets, and so need an ellipsis.
  bool hides_words(TokenId from, TokenId to) const {
    for (TokenId id = from; id < to; ++id) {
      if (!is_punctuation(id) && !in_brackets(parse_, id)) return true;
    }
    return false;
  }

  std::string text() const {
    std::string result;
    TokenId next = 0;  // After the last token written.
    for (TokenId id = 0; id < parse_.size(); ++id) {
      if (!kept_[id]) continue;
      if (!result.empty() && hides_words(next, id)) {
        result += " … ";
      } else if (!result.empty() && (!is_attached(id) || (next != id && !is_punctuation(id)))) {
        result += ' ';
      }
      result += parse_.written(id);
      next = id + 1;
    }
    return result;
  }

  const Parse& parse_;
  LabelledWord event_;
  std::span<const TokenId> rows_;
  Mask kept_;
};

}  // namespace

ClauseLabel label_clause(const Parse& parse, LabelledWord event, std::span<const TokenId> rows) {
  return Labeller(parse, event, rows).run();
}

}  // namespace thence::ide
