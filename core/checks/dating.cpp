#include "checks/dating.h"

#include "base/words.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

// How many tokens may part a verb from a date that follows it.
constexpr TokenId kReach = 12;

bool is_single(const Draft& draft, TimeId id) {
  const auto is_linked = [&](TimeId other) {
    return other < draft.analysis().times.size() &&
           draft.time(other).expression->link != TimeExpression::Link::kNone;
  };
  return !is_linked(id) && !is_linked(id + 1);
}

// A noun that could itself be what happened then: "the fire in 1985".
bool could_be_dated(const Word& word) {
  return word.pos == Pos::kNoun && word.event != EventClass::kNone;
}

}  // namespace

std::optional<ClauseId> clause_dated(const Draft& draft, TimeId id) {
  if (!draft.time(id).calendar || !is_single(draft, id)) return std::nullopt;
  const Parse& parse = draft.parse_of(id);
  const TimeRole& role = draft.role(id);
  if (!role.governor) return std::nullopt;
  const TokenRange tokens = draft.tokens(id);
  const bool led = is_one_of(draft.word_before(id), {"in", "on", "at"});
  // "An increase on 1986".
  if (draft.word_before(id) == "on" && draft.time(id).calendar->grain > Grain::kWeekend)
    return std::nullopt;
  const bool adverbial =
      is_one_of(role.relation, {Relation::kOblUnmarked, Relation::kAdvmod, Relation::kObl}) &&
      (role.preposition.empty() || is_one_of(role.preposition, {"in", "on", "at"})) &&
      (tokens.start == 0 || parse.words[tokens.start - 1].pos != Pos::kAdp);
  const auto found = parse.words[*role.governor].clause;
  if ((!led && !adverbial) || !found || draft.word_after(id) == "'s") return std::nullopt;
  const Clause& clause = parse.clauses[*found];
  const bool direct = *role.governor == clause.predicate;
  if (clause.verb >= tokens.end) return direct && !role.in_brackets ? found : std::nullopt;
  // "Is due to open in May": the parse may hang the date on either verb.
  for (ClauseId inner = *found + 1; inner < parse.clauses.size() && direct; ++inner) {
    const Clause& next = parse.clauses[inner];
    if (next.parent == found && parse.words[next.predicate].relation == Relation::kXcomp &&
        next.predicate + 1 + led == tokens.start)
      return inner;
  }

  const TokenRange gap{clause.verb + 1, std::max(tokens.start, clause.verb + 1)};
  // "Will reach 700 (650 in 1986)".
  const bool aside =
      role.in_brackets && find_any(parse, gap, "(") && !reads_up_to(parse, tokens.start, "( in|on");
  if (aside || gap.size() > kReach || parse.verbs_in(gap) > 0 ||
      (!direct && could_be_dated(parse.words[*role.governor])) ||
      find_any(
          parse, gap,
          "about|after|before|following|since|until|than|despite|because|like|;|--|but|against|"
          "versus|vs|compared")) {
    return std::nullopt;
  }
  // "Was convicted of a murder in 1987" may date the crime.
  if (reads_from(parse, clause.verb,
                 "convicted|acquitted|accused|charged|tried|sued|pardoned|blamed|apologi*|"
                 "confessed|compensated of|for|with|over|to a|an|the|his|her|their|two|three"))
    return std::nullopt;
  // "In 1990 terms", "on 2019 figures".
  const bool modifies = tokens.end < parse.size() && role.head < tokens.end &&
                        parse.words[role.head].head >= tokens.end &&
                        parse.words[parse.words[role.head].head].pos == Pos::kNoun;
  return modifies ? std::nullopt : found;
}

std::optional<TimeId> date_of(const Draft& draft, SentenceId sentence, ClauseId clause) {
  std::optional<TimeId> found;
  for (const TimeId id : draft.times_in(sentence)) {
    if (clause_dated(draft, id) != clause) continue;
    const bool has_year = draft.time(id).written.year.has_value();
    // "Won in 1990 and again in 1994" has no one date.
    if (found && has_year && draft.time(*found).written.year) return std::nullopt;
    if (!found || has_year || draft.time(*found).meaning().form == Meaning::Form::kOffset)
      found = id;
  }
  return found;
}

bool is_main_line(const Parse& parse, ClauseId id) {
  while (parse.clauses[id].parent &&
         parse.words[parse.clauses[id].predicate].relation == Relation::kConj) {
    id = *parse.clauses[id].parent;
  }
  return parse.clauses[id].type == ClauseType::kMain;
}

std::optional<TimeId> date_after_connective(const Draft& draft, Place connective) {
  const Parse& parse = draft.parse(connective.sentence);
  for (const TimeId id : draft.times_in(connective.sentence)) {
    const TokenRange tokens = draft.tokens(id);
    if (tokens.start <= connective.token) continue;
    const TokenRange gap{connective.token + 1, tokens.start};
    if (!draft.time(id).calendar || !is_single(draft, id) || gap.size() > kReach ||
        find_any(parse, gap,
                 ",|;|:|--|and|but|that|which|who|when|to|for|from|until|by|since|after|before")) {
      return std::nullopt;
    }
    const std::size_t verbs = parse.verbs_in(gap);
    if (verbs > 0) {
      const auto clause = clause_dated(draft, id);
      return verbs == 1 && clause && gap.contains(parse.clauses[*clause].verb) ? std::optional(id)
                                                                               : std::nullopt;
    }
    // "After the 1985 fire", "after her death in 1985", "after the fire of 1985".
    const bool in_front =
        reads_as(parse, gap, "the|his|her|its|their|a?") && !gap.empty() &&
        tokens.end < parse.size() &&
        is_one_of(parse.words[tokens.end].pos, {Pos::kNoun, Pos::kPropn, Pos::kAdj});
    // The War of 1812 went on after that year.
    const bool behind = gap.size() > 1 && is_any(draft.word_before(id), "of|in|on|(") &&
                        !reads_up_to(parse, tokens.start, "war|wars of") &&
                        (tokens.end >= parse.size() || parse.words[tokens.end].pos != Pos::kNoun);
    return in_front || behind ? std::optional(id) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace thence::checks
