// Finds the point at which a state, such as "she was 52", holds.
#include "facts/sentence_state.h"
#include "text/token_patterns.h"

namespace thence {

using Kind = Fact::Kind;

std::optional<Point> time_of_state(SentenceState& s, OccurrenceId id) {
  const Parse& parse = s.parse;
  const Clause& clause = *s.clause(id);
  for (std::uint32_t time = 0; time < s.time_count(); ++time) {
    // "By 1970 he was forty" holds in 1970, and not just before.
    if (s.roles[time].preposition == "by" && s.times[time].meaning.is_placed() &&
        s.clause_around(s.roles[time].head) == id && !has_any(parse, "already"))
      return Point::time(time);
  }
  if (s.date_of(Point::start(id))) return Point::start(id);
  if (clause.marker && is_any(parse.folded(*clause.marker), "when|while|as")) {
    const auto host =
        clause.parent ? s.clause_around(parse.clauses[*clause.parent].predicate) : std::nullopt;
    const auto time = s.time_at(parse.words[clause.predicate].head);
    return time ? Point::time(*time) : Point::start(host.value_or(id));
  }
  for (TokenId token = 0; token < parse.size(); ++token) {
    const bool when = parse.folded(token) == "when" && parse.words[token].clause &&
                      parse.clauses[*parse.words[token].clause].parent == s.occurrence(id).clause;
    if (when) return Point::start(*s.clause_around(token));
    if (!reads_up_to(parse, token + 1, "at|by the time of")) continue;
    // "At the time of the revolution of 1917" holds in 1917, whichever word the parser attached the
    // date to.
    for (std::uint32_t time = s.time_count(); time-- > 0;) {
      const TokenRange between{token, s.times[time].tokens.start};
      if (s.times[time].meaning.written.year && between.start < between.end &&
          !find_any(parse, between, ",") && parse.verbs_in(between) == 0)
        return Point::time(time);
    }
    return s.complement_of(token);
  }
  // "By the time the clinic opened in 2019", "the summer the dam broke".
  for (std::uint32_t time = 0; time < s.time_count() && clause.tense == Tense::kPast; ++time) {
    if (!s.times[time].meaning.is_placed() ||
        is_any(parse.folded(s.times[time].tokens.end - 1), "time"))
      continue;
    return reads_from(parse, 0, "at|by the time") ? Point::time(time) : Point::start(id);
  }
  const bool measures = std::ranges::any_of(s.times, [&](const TimeExpression& time) {
    return time.meaning.form == Meaning::Form::kDuration &&
           parse.words[time.tokens.start].clause == s.occurrence(id).clause;
  });
  // "Has been dead two years" holds now, and "had been twenty" at some earlier time.
  if (clause.marker || (clause.aspect != Aspect::kNone && !measures)) return Point::start(id);
  if (clause.tense == Tense::kPresent) return Point::now();
  if (clause.tense == Tense::kPast && clause.type != ClauseType::kComplement)
    s.add(Kind::kDate, Point::story(clause.verb), Point::start(id), kSameMoment,
          {clause.verb, clause.verb + 1}, Basis::kDerived);
  return Point::start(id);
}

}  // namespace thence
