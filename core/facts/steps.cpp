// Steps of a stated length: from the story ("five years later"), from the time of writing ("ten
// years ago"), from an event ("two days before the vote") and from a notice.
#include "base/words.h"
#include "facts/measure.h"
#include "facts/statement.h"
#include "facts/verb_class.h"
#include "text/wording.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

Fact& add_step(Statement& s, std::uint32_t time, Point from, Point to, Extent gap,
               Basis basis = Basis::kStated) {
  Fact& fact = s.add(Kind::kStep, from, to, gap, s.times[time].tokens, basis);
  fact.length = time;
  return fact;
}

void read_offset(Statement& s, std::uint32_t time, const Meaning& step) {
  const TokenRange tokens = s.times[time].tokens;
  // "On that day in 1992" is an anniversary, and a fiscal year is not the calendar's.
  if (find_any(s.parse, tokens, "fiscal|financial|academic") ||
      (step.direction == Meaning::Direction::kSame && is_any(s.parse.folded(tokens.end), "in|as")))
    return;
  Extent gap = loose_extent(step);
  if (find_any(s.parse, tokens, "working|business|trading|school|banking") && !step.written.amount)
    gap.most = 5;
  // "The end of this decade".
  if (step.period.unit > Grain::kYear && !step.written.amount) return;
  // The small hours belong to the night before.
  if (s.times[time].meaning.fields.part_of_day == PartOfDay::kNight) return;
  const Point origin = step.origin == Origin::kStory ? Point::story(tokens.start) : Point::now();
  add_step(s, time, origin, Point::time(time),
           step.direction == Meaning::Direction::kEarlier ? gap.reversed() : gap);
}

// The date that stands right beside a phrase, or else the start of what the phrase is said of.
std::optional<std::pair<Point, Basis>> landing_of(Statement& s, std::uint32_t time,
                                                  TokenRange phrase) {
  const Parse& parse = s.parse;
  if (time > 0 && s.times[time - 1].meaning.is_placed() &&
      s.times[time - 1].tokens.end <= phrase.start &&
      is_any(s.roles[time - 1].preposition, "in|on|until") &&
      reads_as(parse, {s.times[time - 1].tokens.end, phrase.start},
               ",|(|--|- just|only|exactly|barely|fully? a? mere|full?"))
    return std::pair(Point::time(time - 1), Basis::kStated);
  // "This is ten days before it starts".
  if (const auto id = s.clause_around(phrase.start > 1 ? 1 : 0);
      id && reads_as(parse, {0, phrase.start}, "this|that is|was exactly|just|only?")) {
    s.add(Kind::kDate, Point::story(0), Point::end(*id), kSameMoment, {1, 2}, Basis::kDerived);
    return std::pair(Point::end(*id), Basis::kDerived);
  }
  // "It was ten years since she left".
  if (const auto id = s.clause_around(s.roles[time].head);
      id && parse.folded(s.times[time].tokens.end) == "since" && s.occurrence(*id).subject &&
      parse.folded(*s.occurrence(*id).subject) == "it" &&
      s.times[time].tokens.contains(s.occurrence(*id).head)) {
    const auto when = time_of_state(s, *id);
    if (!when) return std::nullopt;
    return std::pair(*when, Basis::kDerived);
  }
  const auto host = s.host_of(phrase);
  if (!host) return std::nullopt;
  // "Ten years have passed since she left".
  if (const Clause* own = s.clause(host->id); own && own->tense == Tense::kPresent &&
                                              parse.folded(s.times[time].tokens.end) == "since" &&
                                              !s.date_of(Point::start(host->id)))
    return std::pair(Point::now(), Basis::kDerived);
  const bool until = is_any(parse.folded(phrase.start - 1), "until|till") && s.clause(host->id) &&
                     !s.clause(host->id)->negated;
  return std::pair(until ? Point::end(host->id) : Point::start(host->id), host->basis);
}

// "Five years after the fire", "within 21 days of service".
bool read_from_event(Statement& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  const TokenRange tokens = s.times[time].tokens;
  const std::string_view preposition = parse.folded(tokens.start - 1);
  const bool within = preposition == "within";
  const bool back = reads_from(parse, tokens.end, "before") ||
                    reads_from(parse, tokens.end, "prior to") ||
                    reads_from(parse, tokens.end, "ahead|short|shy of");
  // "To mark fifty years since her death".
  const bool marks = parse.folded(tokens.end) == "since" &&
                     (tokens.start == 0 || parse.words[tokens.start - 1].pos != Pos::kAdp);
  if (!back && !marks &&
      !is_any(parse.folded(tokens.end), within ? "after|of|from" : "after|following"))
    return false;
  // "For two years after" and "in the two years before" are lengths.
  if (is_any(preposition, "for|in|to|of|than|every|the|during") ||
      parse.folded(tokens.start) == "the")
    return true;
  const TokenId connective = tokens.end + (back && parse.folded(tokens.end) != "before");
  const auto origin = s.complement_of(connective);
  if (!origin) return true;
  const TokenId last = origin->kind == Point::Kind::kTime ? s.times[origin->index].tokens.end - 1
                                                          : s.occurrence(origin->index).head;
  const auto landing = landing_of(s, time, {tokens.start, last + 1});
  if (!landing || landing->first == *origin) return true;
  Extent gap = loose_extent(s.times[time].meaning);
  if (within) gap.least = parse.folded(tokens.end) == "of" ? -gap.most : 0;
  if (back) gap = gap.reversed();
  add_step(s, time, *origin, landing->first, gap, landing->second);
  // What went on for a while may be counted from its end.
  const Point end = Point::end(origin->index);
  if (origin->kind == Point::Kind::kStart && s.date_of(end)) {
    s.add_alternative(end, landing->first, gap);
  } else if (const auto exact = within ? std::nullopt : exact_extent(s.times[time].meaning)) {
    // Too strict to accuse anyone by, but the likeliest date.
    add_step(s, time, *origin, landing->first, back ? exact->reversed() : *exact, Basis::kGuessed)
        .probability = 0.2F;
  }
  return true;
}

// A length that its preposition makes a step: "after five years, in 2010", "in a week, on 2 May",
// "within 21 days, on 20 June".
void read_led_length(Statement& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  const TokenRange tokens = s.times[time].tokens;
  const std::string_view preposition = parse.folded(tokens.start - 1);
  const bool spelt_out =
      time + 1 < s.time_count() && s.times[time + 1].meaning.is_placed() &&
      s.times[time + 1].tokens.start >= tokens.end &&
      reads_as(parse, {tokens.end, s.times[time + 1].tokens.start}, "'? time? ,|(|-- in|on");
  const auto host = s.clause_around(tokens.start);
  if (!host) return;
  const Point landing = spelt_out ? Point::time(time + 1) : Point::start(*host);
  Extent gap = loose_extent(s.times[time].meaning);
  const bool bare = tokens.end >= parse.size() || parse.words[tokens.end].pos == Pos::kPunct;
  if (preposition == "in" && time + 1 < s.time_count() && s.times[time + 1].meaning.written.year &&
      s.times[time + 1].tokens.start >= tokens.end &&
      reads_as(parse, {tokens.end, s.times[time + 1].tokens.start}, ",|(|-- since")) {
    // "The worst in five years, since 2019".
    add_step(s, time, Point::time(time + 1), s.date_of(landing) ? landing : Point::now(), gap,
             Basis::kGuessed)
        .probability = kLikely;
  } else if (preposition == "in" && bare && find_any(parse, {0, tokens.start}, "first")) {
    // "Its first title in 30 years" counts from the last one.
    Fact& fact = s.add(Kind::kLength, Point::story(tokens.start),
                       s.date_of(landing) ? landing : Point::now(), gap, tokens, Basis::kGuessed);
    fact.length = time;
    fact.probability = kLikely;
  } else if (preposition == "in" && spelt_out) {
    if (parse.governing_tense(*s.occurrence(*host).clause) != Tense::kPast)
      add_step(s, time, Point::now(), landing, gap);
  } else if (preposition == "within" && (spelt_out || bare)) {
    gap.least = 0;
    add_step(s, time, Point::story(tokens.start - 1), landing, gap,
             spelt_out ? Basis::kStated : Basis::kGuessed);
  } else if (reads_as(parse, {0, tokens.start}, "after another?") && (spelt_out || bare)) {
    add_step(s, time, Point::story(0), landing, gap, spelt_out ? Basis::kStated : Basis::kGuessed)
        .probability = kLikely;
  } else if (is_any(preposition, "after") || reads_up_to(parse, tokens.start, "after a|an")) {
    // "Sailed at seven and, after a two-hour crossing, landed at nine".
    const Clause& clause = *s.clause(*host);
    const auto first = clause.type == ClauseType::kGapped
                           ? s.clause_around(parse.clauses[*clause.parent].predicate)
                           : std::nullopt;
    if (first && tokens.start < clause.verb && s.date_of(Point::start(*first)))
      add_step(s, time, Point::start(*first), landing, gap, Basis::kGuessed).probability = kLikely;
  }
}

// "She had been dead for two years" counts from the death, and "they had been married ten years"
// from the wedding.
bool read_state_since(Statement& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  const TokenRange tokens = s.times[time].tokens;
  const TokenId state =
      tokens.start - 1 - is_any(parse.folded(tokens.start - 1), "for|these|above");
  if (!is_any(parse.folded(state), "dead|married")) return false;
  const auto id = s.clause_around(state);
  if (!id || s.clause(*id)->aspect != Aspect::kPerfect || !s.occurrence(*id).subject ||
      !reads_up_to(parse, state, "been"))
    return false;
  const auto when = time_of_state(s, *id);
  if (!when) return false;
  Extent gap = loose_extent(s.times[time].meaning);
  if (parse.folded(tokens.start - 1) == "above") gap.most *= 2;
  const bool is_dead = parse.folded(state) == "dead";
  Fact& fact = s.add(is_dead ? Kind::kStep : Kind::kLength,
                     is_dead ? Point::death(*s.occurrence(*id).subject) : Point::story(state),
                     *when, gap, tokens);
  fact.length = time;
  return true;
}

// "Gave sixty days' notice, terminating the lease on 30 June".
void read_notice(Statement& s, std::uint32_t time) {
  const TokenRange tokens = s.times[time].tokens;
  if (!reads_from(s.parse, tokens.end, "'|'s|of? prior|advance? written? notice")) return;
  const auto given = s.clause_around(tokens.start);
  if (!given || !s.date_of(Point::start(*given))) return;
  Extent gap = loose_extent(s.times[time].meaning);
  gap.most = kUnbounded;
  for (OccurrenceId id = *given + 1; id < s.result.occurrences.size(); ++id) {
    if (s.occurrence(id).word < tokens.end || !s.date_of(Point::start(id))) continue;
    add_step(s, time, Point::start(*given), Point::start(id), gap, Basis::kDerived);
    return;
  }
}

}  // namespace

void read_steps(Statement& s) {
  for (std::uint32_t time = 0; time < s.time_count(); ++time) {
    const Meaning& meaning = s.times[time].meaning;
    if (const Meaning* step = step_in(meaning)) {
      read_offset(s, time, *step);
    } else if (is_measure(meaning) && s.times[time].link == TimeExpression::Link::kNone &&
               !read_from_event(s, time) && !read_state_since(s, time)) {
      read_led_length(s, time);
      read_notice(s, time);
    }
  }
}

}  // namespace thence
