// Reads steps that name the event which they count from: "five years after the fire", "within 21
// days of service".
#include <algorithm>

#include "base/words.h"
#include "facts/measure.h"
#include "facts/occurrences.h"
#include "facts/sentence_state.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// The word that leads from the length to what it counts from.
struct Connective {
  TokenId token = 0;
  bool is_back = false;
};

std::optional<Connective> connective_after(const Parse& parse, TokenRange length) {
  TokenId next = length.end;
  const bool is_exact = reads_from(parse, next, "to the|a day|month|hour|minute");
  next += is_exact ? 3 : is_any(parse.folded(next), "today|now");
  if (parse.folded(next) == "before") return Connective{next, true};
  if (reads_from(parse, next, "prior to") || reads_from(parse, next, "ahead|short|shy of"))
    return Connective{next + 1, true};
  // "Ten years had passed since".
  if (length.start == 0 && reads_from(parse, next, "had|have|has passed|elapsed since")) next += 2;
  // "To mark fifty years since her death", but not "for the ten years since".
  const bool marks = parse.folded(next) == "since" &&
                     (length.start == 0 || parse.words[length.start - 1].pos != Pos::kAdp);
  const bool within = parse.folded(length.start - 1) == "within";
  // "On 5 June, sixty days from the keel", but not "it took sixty days from us".
  const bool is_apposed = reads_up_to(parse, length.start, ", only|just|exactly?");
  const bool leads = is_any(parse.folded(next), within                   ? "after|of|from"
                                                : is_exact || is_apposed ? "after|following|from"
                                                                         : "after|following");
  return marks || leads ? std::optional(Connective{next}) : std::nullopt;
}

// "The date of this letter" is the time of writing, and "the date of the order" is the order's.
Point through_date(const SentenceState& s, Point origin) {
  const Parse& parse = s.parse;
  if (origin.kind != Point::Kind::kStart) return origin;
  const TokenId noun = s.occurrence(origin.index).head;
  if (!reads_from(parse, noun - 1, "the date|day of")) return origin;
  if (reads_from(parse, noun + 2, "this *") && !is_ascii_upper(parse.written(noun + 3).front()))
    return Point::now();
  const auto owner = s.occurrence(origin.index).object;
  const auto id = owner ? s.result.occurrence_at(*owner) : std::nullopt;
  return id ? Point::start(*id) : origin;
}

std::optional<Point> origin_after(const SentenceState& s, TokenId connective) {
  if (const auto parsed = s.complement_of(connective)) return parsed;
  const auto word = word_counted_from(s.parse, connective);
  if (!word) return std::nullopt;
  const auto id =
      s.parse.is_clause_verb(*word) ? s.clause_around(*word) : s.result.occurrence_at(*word);
  return id && s.occurrence(*id).word == *word ? std::optional(Point::start(*id)) : std::nullopt;
}

struct Landing {
  Point point;
  Basis basis = Basis::kStated;
  bool is_spelt_out = false;  // "That is, by 21 May" restates the step as a date.
};

// The date that follows the whole phrase, after a comma, a bracket or a dash.
std::optional<Landing> landing_after(const SentenceState& s, std::uint32_t time, TokenId end) {
  const std::uint32_t next = time + 1;
  if (next >= s.time_count() || s.times[next].meaning.form != Meaning::Form::kFields ||
      s.times[next].tokens.start <= end || s.starts_range(next))
    return std::nullopt;
  const TokenId start = s.times[next].tokens.start;
  const auto comma = find_any(s.parse, {end, start}, ",|(|--");
  if (!comma || s.parse.verbs_in({end, *comma}) > 0) return std::nullopt;
  const TokenRange joint{*comma + 1, start};
  if (reads_as(s.parse, joint, "that|which is|means to? say? ,? on|by|at|in? or? before?") ||
      reads_as(s.parse, joint, "i.e.|namely|so ,? on|by|at|in|until?"))
    return Landing{Point::time(next), Basis::kStated, true};
  const bool closes = s.times[next].tokens.end + 1 >= s.parse.size() ||
                      s.parse.words[s.times[next].tokens.end].pos == Pos::kPunct;
  return closes && reads_as(s.parse, joint, "on|at")
             ? std::optional(Landing{Point::time(next), Basis::kGuessed})
             : std::nullopt;
}

// "It is ten years since she left" holds when it is said.
std::optional<Point> time_of_saying(SentenceState& s, std::uint32_t time, TokenId since) {
  const TokenRange tokens = s.times[time].tokens;
  if (const auto today = s.time_at(tokens.end); today && s.times[*today].meaning.is_placed())
    return Point::time(*today);
  if (s.parse.verbs_in({0, since}) == 0) return Point::now();
  const auto id = s.clause_around(since > tokens.end ? since - 1 : s.roles[time].head);
  if (!id || s.occurrence(*id).word > since) return std::nullopt;
  const auto subject = s.occurrence(*id).subject;
  const bool passes = subject && tokens.contains(*subject);
  if (s.clause(*id)->tense == Tense::kPresent && passes && !s.date_of(Point::start(*id)))
    return Point::now();
  const bool equates = subject && s.parse.folded(*subject) == "it" &&
                       (tokens.contains(s.occurrence(*id).head) || s.occurrence(*id).word < since);
  if (passes && !s.date_of(Point::start(*id)))
    s.add(Kind::kDate, Point::story(tokens.start), Point::start(*id), kSameMoment,
          {since, since + 1}, Basis::kDerived);
  return passes ? Point::start(*id) : equates ? time_of_state(s, *id) : std::nullopt;
}

// The point that the step leads to: a date right beside the phrase, or else the start of the
// occurrence that the phrase modifies.
std::optional<Landing> landing_of(SentenceState& s, std::uint32_t time, TokenRange phrase,
                                  TokenId connective) {
  const Parse& parse = s.parse;
  if (time > 0 && s.times[time - 1].meaning.is_placed() &&
      s.times[time - 1].tokens.end <= phrase.start &&
      (is_any(s.roles[time - 1].preposition, "in|on|at|until") ||
       s.times[time - 1].meaning.root().origin == Origin::kDocumentDate) &&
      reads_as(parse, {s.times[time - 1].tokens.end, phrase.start},
               ",|(|--|- just|only|exactly|barely|fully? a? mere|full?"))
    return Landing{Point::time(time - 1)};
  // "This is ten days before it starts".
  if (const auto id = s.clause_around(phrase.start > 1 ? 1 : 0);
      id && reads_as(parse, {0, phrase.start}, "this|that is|was exactly|just|only?")) {
    s.add(Kind::kDate, Point::story(0), Point::end(*id), kSameMoment, {1, 2}, Basis::kDerived);
    return Landing{Point::end(*id), Basis::kDerived};
  }
  if (parse.folded(connective) == "since") {
    if (const auto when = time_of_saying(s, time, connective))
      return Landing{*when, Basis::kDerived};
  }
  const auto host = s.host_of(phrase);
  if (!host) return std::nullopt;
  const bool until = is_any(parse.folded(phrase.start - 1), "until|till") && s.clause(host->id) &&
                     !s.clause(host->id)->negated;
  return Landing{until ? Point::end(host->id) : Point::start(host->id), host->basis};
}

// Removes a date from the occurrences after a token. The parser attaches a date at the end of a
// sentence to the nearest verb or noun, even where it restates the step.
void detach_date(SentenceState& s, Point time, TokenId after) {
  std::erase_if(s.result.facts, [&](const Fact& fact) {
    return fact.kind == Kind::kDate && fact.from == time && fact.to.kind <= Point::Kind::kEnd &&
           s.occurrence(fact.to.index).word > after;
  });
}

// A deadline that is given both as a count and as a date.
void read_spelt_out(SentenceState& s, std::uint32_t time, Point origin, Point date, bool is_back) {
  Meaning count = s.times[time].meaning;
  if (is_one_of(count.modifier, {TimeModifier::kAtLeast, TimeModifier::kAtMost}))
    count.modifier = TimeModifier::kNone;
  const Extent gap = loose_extent(count);
  s.add_step(time, origin, date, is_back ? gap.reversed() : gap).modality = Modality::kAsserted;
}

}  // namespace

bool read_step_from_event(SentenceState& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  const TokenRange tokens = s.times[time].tokens;
  const auto connective = connective_after(parse, tokens);
  if (!connective) return false;
  const std::string_view preposition = parse.folded(tokens.start - 1);
  // "For two years after" and "in the two years before" are lengths.
  const bool is_limit = reads_up_to(parse, tokens.start, "no|not later than");
  if ((is_any(preposition, "for|in|to|of|than|every|the|during") && !is_limit) ||
      parse.folded(tokens.start) == "the")
    return true;
  const auto named = origin_after(s, connective->token);
  if (!named) return true;
  const TokenId end = named->kind == Point::Kind::kTime ? s.times[named->index].tokens.end
                                                        : s.occurrence(named->index).head + 1;
  const Point origin = through_date(s, *named);
  const auto date = landing_after(s, time, end);
  if (date && date->is_spelt_out) {
    detach_date(s, date->point, tokens.start);
    read_spelt_out(s, time, origin, date->point, connective->is_back);
    return true;
  }
  auto landing = landing_of(s, time, {tokens.start, end}, connective->token);
  if (!landing || landing->point == origin) return true;
  const bool within = preposition == "within" || is_limit;
  Extent gap = loose_extent(s.times[time].meaning);
  if (within) gap.least = parse.folded(connective->token) == "of" ? -gap.most : 0;
  if (connective->is_back) gap = gap.reversed();
  // "Three weeks after it closes, on 12 May" dates one of the two.
  if (date && !within && landing->point.kind == Point::Kind::kStart && !s.date_of(landing->point) &&
      s.date_of(origin) == date->point.index && parse.words[end - 1].clause &&
      parse.governing_tense(*parse.words[end - 1].clause) != Tense::kPast) {
    detach_date(s, date->point, tokens.start);
    s.add_step(time, origin, date->point, gap, Basis::kDerived);
    s.add_alternative(origin, date->point, kSameMoment);
    return true;
  }
  s.add_step(time, origin, landing->point, gap, landing->basis);
  // A step from an event that lasts may count from its end instead.
  const Point last = Point::end(origin.index);
  if (origin.kind == Point::Kind::kStart && s.date_of(last)) {
    s.add_alternative(last, landing->point, gap);
  } else if (const auto exact = within ? std::nullopt : exact_extent(s.times[time].meaning)) {
    // The exact count is too strict to report a conflict on, but it is the best guess at the date.
    s.add_step(time, origin, landing->point, connective->is_back ? exact->reversed() : *exact,
               Basis::kGuessed)
        .probability = 0.2F;
  }
  return true;
}

}  // namespace thence
