// Reads steps of a stated length: from the story ("five years later"), from the time of writing
// ("ten years ago") and from a notice ("sixty days' notice").
#include "base/words.h"
#include "facts/measure.h"
#include "facts/sentence_state.h"
#include "facts/verb_class.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

void read_offset(SentenceState& s, std::uint32_t time, const Meaning& step) {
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
  // A night runs past midnight, so its day cannot be counted.
  if (s.times[time].meaning.fields.part_of_day == PartOfDay::kNight) return;
  const Point origin = step.origin == Origin::kStory ? Point::story(tokens.start) : Point::now();
  s.add_step(time, origin, Point::time(time),
             step.direction == Meaning::Direction::kEarlier ? gap.reversed() : gap);
}

// Whether the length is not part of a list or a range. "At seven, forty minutes after" only looks
// like a list.
bool stands_alone(const SentenceState& s, std::uint32_t time) {
  const TimeExpression::Link link = s.times[time].link;
  return link == TimeExpression::Link::kNone ||
         (link == TimeExpression::Link::kList && s.times[time - 1].meaning.is_placed());
}

bool moves_to_a_day(const SentenceState& s, std::uint32_t time) {
  return time + 1 < s.time_count() && s.times[time + 1].meaning.written.day &&
         s.times[time + 1].tokens.start > s.times[time].tokens.end &&
         reads_as(s.parse, {s.times[time].tokens.end, s.times[time + 1].tokens.start},
                  ",? to|until");
}

// Reads a length that its preposition turns into a step: "after five years, in 2010", "in a week,
// on 2 May", "within 21 days, on 20 June".
void read_led_length(SentenceState& s, std::uint32_t time) {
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
    s.add_step(time, Point::time(time + 1), s.date_of(landing) ? landing : Point::now(), gap,
               Basis::kGuessed)
        .probability = kLikely;
  } else if (preposition == "in" && bare && find_any(parse, {0, tokens.start}, "first")) {
    // "Its first title in 30 years" counts from the last one.
    Fact& fact = s.add(Kind::kLength, Point::story(tokens.start),
                       s.date_of(landing) ? landing : Point::now(), gap, tokens, Basis::kGuessed);
    fact.length = time;
    fact.probability = kLikely;
  } else if (preposition == "by" && moves_to_a_day(s, time)) {
    // "Put back by a week, to 21 May".
    const bool back = reads_up_to(parse, tokens.start, "forward by");
    s.add_step(time, Point::story(tokens.start - 1), Point::time(time + 1),
               back ? gap.reversed() : gap, Basis::kGuessed)
        .probability = 0.8F;
  } else if (preposition == "in" && spelt_out) {
    if (parse.governing_tense(*s.occurrence(*host).clause) != Tense::kPast)
      s.add_step(time, Point::now(), landing, gap);
  } else if (preposition == "within" && (spelt_out || bare)) {
    gap.least = 0;
    s.add_step(time, Point::story(tokens.start - 1), landing, gap,
               spelt_out ? Basis::kStated : Basis::kGuessed);
  } else if (reads_as(parse, {0, tokens.start}, "after another?") && (spelt_out || bare)) {
    s.add_step(time, Point::story(0), landing, gap, spelt_out ? Basis::kStated : Basis::kGuessed)
        .probability = kLikely;
  } else if (is_any(preposition, "after") || reads_up_to(parse, tokens.start, "after a|an")) {
    // "Sailed at seven and, after a two-hour crossing, landed at nine".
    const Clause& clause = *s.clause(*host);
    const auto first = clause.type == ClauseType::kGapped
                           ? s.clause_around(parse.clauses[*clause.parent].predicate)
                           : std::nullopt;
    if (first && tokens.start < clause.verb && s.date_of(Point::start(*first)))
      s.add_step(time, Point::start(*first), landing, gap, Basis::kGuessed).probability = kLikely;
  }
}

// "She had been dead for two years" counts from the death, and "they had been married ten years"
// from the wedding.
bool read_state_since(SentenceState& s, std::uint32_t time) {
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
void read_notice(SentenceState& s, std::uint32_t time) {
  const TokenRange tokens = s.times[time].tokens;
  if (!reads_from(s.parse, tokens.end, "'|'s|of? prior|advance? written? notice")) return;
  const auto given = s.clause_around(tokens.start);
  if (!given || !s.date_of(Point::start(*given))) return;
  Extent gap = loose_extent(s.times[time].meaning);
  gap.most = kUnbounded;
  for (OccurrenceId id = *given + 1; id < s.result.occurrences.size(); ++id) {
    if (s.occurrence(id).word < tokens.end || !s.date_of(Point::start(id))) continue;
    s.add_step(time, Point::start(*given), Point::start(id), gap, Basis::kDerived);
    return;
  }
}

}  // namespace

void read_steps(SentenceState& s) {
  for (std::uint32_t time = 0; time < s.time_count(); ++time) {
    const Meaning& meaning = s.times[time].meaning;
    if (const Meaning* step = step_in(meaning)) {
      read_offset(s, time, *step);
    } else if (is_measure(meaning) && stands_alone(s, time) && !read_step_from_event(s, time) &&
               !read_state_since(s, time)) {
      read_led_length(s, time);
      read_notice(s, time);
    }
  }
}

}  // namespace thence
