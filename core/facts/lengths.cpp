// Reads how long something lasts: "for ten years", "a ten-year term", "took a week", "(three
// days)".
#include <algorithm>

#include "base/words.h"
#include "facts/measure.h"
#include "facts/occurrences.h"
#include "facts/sentence_state.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// How much of the time between its two ends a length fills.
enum class Fill : std::uint8_t {
  kWhole,
  kRepeated,  // All of it, or one of many repeats: "the one-hour tour runs from 9 to 5".
  kPart,      // "Between 1990 and 2000 he spent two years abroad".
};

struct Length {
  std::uint32_t time = 0;
  TokenRange phrase;            // With "a period of" before it, or the noun that it measures.
  std::optional<TokenId> noun;  // "Term" of "a ten-year term".
};

// Whether the time is a plain length, and not a rate, a difference, a step or part of a longer
// time.
bool is_whole_length(const SentenceState& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  const Meaning& meaning = s.times[time].meaning;
  if (!is_measure(meaning) || !meaning.written.amount || meaning.period.unit == Grain::kQuarter ||
      meaning.period.unit == Grain::kWeekend || s.times[time].link != TimeExpression::Link::kNone ||
      s.starts_range(time))
    return false;
  const TokenRange tokens = s.times[time].tokens;
  const bool taken = std::ranges::any_of(s.result.facts, [&](const Fact& fact) {
    return fact.length == time || (fact.kind == Kind::kAge && fact.cue.overlaps(tokens));
  });
  const TokenRange counted{tokens.start + (parse.folded(tokens.start) == "more"), tokens.end};
  const TokenId next = tokens.end;
  const bool compared =
      next < parse.size() &&
      (is_one_of(parse.words[next].penn, {Penn::kJjr, Penn::kRbr}) ||
       is_any(parse.folded(next),
              "after|before|ahead|late|early|apart|into|short|prior|remaining|left"));
  const bool lags = reads_from(parse, next, "behind schedule|,|.");
  const bool rate = is_any(parse.folded(next), "each|every|per|a|an|daily|weekly|annually") ||
                    reads_from(parse, next, "at a time");
  return !taken && !compared && !lags && !rate &&
         !find_any(parse, counted,
                   "first|last|past|final|remaining|more|further|additional|extra|another") &&
         !is_any(parse.folded(tokens.start - 1),
                 "aged|every|each|by|within|per|to|from|than|another|further|additional") &&
         !reads_from(parse, next, "of which|them|it|that|those");
}

Length length_at(const SentenceState& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  Length length{time, s.times[time].tokens};
  TokenId at = length.phrase.end;
  const bool plural = parse.folded(at - 1).ends_with('s');
  const auto is_nominal = [&](TokenId id) {
    return id < parse.size() && !s.time_at(id) &&
           is_one_of(parse.words[id].pos, {Pos::kNoun, Pos::kAdj, Pos::kPropn});
  };
  if (!plural && is_nominal(at)) {
    while (is_nominal(at + 1) && parse.words[at].head > at) ++at;
    length.noun = at;
    length.phrase.end = at + 1;
  } else if (reads_up_to(parse, length.phrase.start, "a|an|the|his|her|its *? * of")) {
    length.noun = length.phrase.start - 2;
    length.phrase.start = *length.noun - (parse.words[*length.noun - 1].pos == Pos::kAdj);
  }
  if (is_any(parse.folded(length.phrase.start - 1),
             "a|an|the|his|her|its|their|this|that|those|these"))
    --length.phrase.start;
  return length;
}

Fill fill_of_noun(const Parse& parse, TokenId noun) {
  const Noun kind = look_up_noun(parse.folded(noun));
  // "The one-hour tour" may be given again and again, but a period has one start and one end.
  const bool is_period = kind.field == NounField::kTime || kind.field == NounField::kState ||
                         (kind.lasts && !kind.happens);
  return is_period ? Fill::kWhole : Fill::kRepeated;
}

Grain grain_of(const SentenceState& s, Point point) {
  const auto time = point.kind == Point::Kind::kTime ? point.index : s.date_of(point);
  return time ? s.times[*time].meaning.fields.grain : Grain::kSecond;
}

void add_length(SentenceState& s, const Length& length, Point from, Point to, Fill fill,
                Basis basis = Basis::kStated) {
  const Meaning& meaning = s.times[length.time].meaning;
  Extent gap = loose_extent(meaning);
  // Eight hours from Monday to Friday, or 180 days from September to June, are not continuous.
  if (meaning.working_days || (meaning.period.unit <= Grain::kDay &&
                               grain_of(s, to) > std::max(meaning.period.unit, Grain::kHour)))
    fill = Fill::kPart;
  // "A six-day trial" pauses for the weekend.
  if (length.noun && fill == Fill::kRepeated && gap.unit == Unit::kDay && gap.most > 4 &&
      gap.most < 100 && meaning.period.unit == Grain::kDay)
    gap.most += 2 * ((gap.most + 4) / 5) - 1;
  // "A ten-year plan" may be given up early.

  if (length.noun && look_up_noun(s.parse.folded(*length.noun)).field == NounField::kCognition)
    gap.least = 0;
  const std::int64_t many = fill == Fill::kRepeated ? gap.most * 12 / 5 : gap.most * 15;
  if (fill == Fill::kPart) gap.most = kUnbounded;
  Fact& fact = s.add(Kind::kLength, from, to, gap, s.times[length.time].tokens, basis);
  fact.length = length.time;
  fact.probability = kLikely;
  if (gap.most < kUnbounded && (fill == Fill::kRepeated || meaning.period.unit < Grain::kYear))
    s.add_alternative(from, to, {gap.unit, std::min(many, kUnbounded), kUnbounded});
}

// "From 1990 to 1995 and again from 2000": the length may be of both.
bool is_one_of_several(const SentenceState& s, std::uint32_t range) {
  const auto is_listed = [&](std::uint32_t second) {
    return second > 0 && second < s.time_count() && s.times[second].meaning.is_placed() &&
           s.times[second - 1].meaning.is_placed() &&
           s.times[second - 1].tokens.end <= s.times[second].tokens.start &&
           reads_as(s.parse, {s.times[second - 1].tokens.end, s.times[second].tokens.start},
                    ")? ,|;? and|or|&? then|again|later? again? from|between|in|(?");
  };
  const TokenId end = s.times[range + 1].tokens.end;
  return is_listed(range) || is_listed(range + 2) ||
         reads_from(s.parse, end, ",? with|except|excluding|apart|minus");
}

// The range that starts just after the length, with only punctuation or a linking word between
// them.
std::optional<std::uint32_t> range_after(const SentenceState& s, const Length& length) {
  const Parse& parse = s.parse;
  std::uint32_t range = length.time + 1;
  // Skip a rate between the noun and its hours ("a two-hour window each day, from 2 to 4"), or what
  // the time was spent on ("his ten years of rule (1885–1895)").
  const bool skips =
      reads_from(parse, length.phrase.end, length.noun ? "each|every * ," : "of|as * (");
  range += range < s.time_count() && s.times[range].meaning.form == Meaning::Form::kSet;
  if (!s.starts_range(range)) return std::nullopt;
  const TokenRange joint{length.phrase.end + (skips ? 2 : 0), s.times[range].tokens.start};
  if (joint.start > joint.end ||
      !reads_as(parse, joint, "long|'? ,|(|--|:|-? i.e.|namely? ,? from|between?"))
    return std::nullopt;
  // "The ten-year bond from 2001 to 2003" did not last so long.
  const bool is_of_a_thing = length.noun && !names_event(parse, *length.noun) && joint.size() < 2 &&
                             parse.folded(joint.start) != "(";
  return is_of_a_thing ? std::nullopt : std::optional(range);
}

// The range that ends just before the length.
std::optional<std::uint32_t> range_before(const SentenceState& s, const Length& length) {
  if (length.time < 2 || !s.starts_range(length.time - 2)) return std::nullopt;
  const TokenRange joint{s.times[length.time - 1].tokens.end, length.phrase.start};
  // In "from 1990 to 2005, three years of drought were recorded" the length opens a clause.
  const Relation relation = s.parse.words[s.parse.head_of(length.phrase)].relation;
  const bool is_apposed =
      joint.start <= joint.end && !is_one_of(relation, {Relation::kNsubj, Relation::kNsubjPass}) &&
      reads_as(s.parse, joint, "inclusive? )? ,|(|--|:|- for|or|i.e.? just|only|fully|exactly?");
  return is_apposed ? std::optional(length.time - 2) : std::nullopt;
}

// A length and a range side by side must agree: "ten years (1990–2000)".
bool read_beside_range(SentenceState& s, const Length& length) {
  const Parse& parse = s.parse;
  auto range = range_after(s, length);
  if (!range) range = range_before(s, length);
  if (!range || !s.times[*range].meaning.is_placed() || s.is_split_year(*range)) return false;
  if (is_one_of_several(s, *range)) return true;
  // "Two days between 1 and 20 May", and "each session lasts an hour, from 9 to 5".
  const bool only_bounds =
      parse.folded(length.phrase.end) == "between" && parse.folded(length.phrase.start) != "the";
  const auto clause = parse.words[parse.head_of(length.phrase)].clause;
  const bool is_of_each =
      clause && is_any(parse.folded(subject_of(parse, *clause).value_or(0) - 1), "each|every");
  const Fill fill = only_bounds || is_of_each ? Fill::kPart
                    : length.noun             ? fill_of_noun(parse, *length.noun)
                                              : Fill::kWhole;
  add_length(s, length, Point::time(*range), Point::time(*range + 1), fill);
  return true;
}

// Adds the length of an occurrence. If the sentence dates neither end, the chronology looks for
// them in the story.
void measure(SentenceState& s, const Length& length, OccurrenceId id, Fill fill, Basis basis) {
  // A second length on one verb measures something else: "has ten years of this and five of that".
  if (std::ranges::any_of(s.result.facts, [&](const Fact& fact) {
        return fact.kind == Kind::kLength && fact.to == Point::end(id);
      }))
    return;
  const Point start = Point::start(id);
  const Point end = Point::end(id);
  const auto range = s.date_of(start);
  if (range && s.starts_range(*range)) {
    if (is_one_of_several(s, *range)) return;
    // "From 1990 to 2005 he taught for three years".
    if (s.times[*range].tokens.end < s.occurrence(id).word && s.clause(id)) fill = Fill::kPart;
  }
  const Clause* clause = s.clause(id);
  if (range && s.roles[*range].preposition == "since" && clause &&
      clause->tense == Tense::kPresent) {
    add_length(s, length, start, Point::now(), Fill::kWhole, basis);
    return;
  }
  add_length(s, length, start, end, fill, basis);
  const Point story = Point::story(s.occurrence(id).head);
  const TokenRange tokens = s.times[length.time].tokens;
  if (!range && find_any(s.parse, tokens, "next|following"))
    s.add(Kind::kOrder, Point::story(tokens.start), start, kNotEarlier, tokens, basis);
  if (!range && !s.date_of(end)) add_length(s, length, story, story, fill, basis);
  // In "He waited two hours, until midnight", the wait starts at the story's current time.
  if (!range && s.date_of(end) && clause && s.times[length.time].meaning.period.unit <= Grain::kDay)
    s.add(Kind::kDate, Point::story(clause->verb), start, kSameMoment,
          {clause->verb, clause->verb + 1}, Basis::kGuessed)
        .probability = kLikely;
}

// "It went down at 2:15 and was restored at 5:45, an outage of three hours".
bool read_after_two_dates(SentenceState& s, const Length& length) {
  const std::uint32_t time = length.time;
  if (time < 2 || !s.times[time - 2].meaning.is_placed() ||
      !s.times[time - 1].meaning.is_placed() ||
      s.times[time - 1].link != TimeExpression::Link::kNone ||
      s.times[time - 1].tokens.end > length.phrase.start ||
      !reads_as(s.parse, {s.times[time - 1].tokens.end, length.phrase.start}, ",|:|--") ||
      s.parse.verbs_in({length.phrase.end, s.parse.size()}) > 0 ||
      !find_any(s.parse, {s.times[time - 2].tokens.end, s.times[time - 1].tokens.start},
                "and|but|until|till"))
    return false;
  add_length(s, length, Point::time(time - 2), Point::time(time - 1), Fill::kWhole,
             Basis::kGuessed);
  return true;
}

void read_length(SentenceState& s, const Length& length) {
  const Parse& parse = s.parse;
  // "Two four-year terms".
  if (length.noun && length.phrase.start > 0 &&
      parse.words[length.phrase.start - 1].pos == Pos::kNum)
    return;
  if (read_beside_range(s, length)) return;
  const TokenRange tokens = s.times[length.time].tokens;
  const std::string_view preposition = parse.folded(length.phrase.start - 1);
  const bool measures_noun = length.noun && *length.noun >= tokens.end;
  const Point story = Point::story(tokens.start);
  if (is_any(parse.folded(length.phrase.start), "those|these") || preposition == "after" ||
      (preposition == "(" && parse.folded(length.phrase.end) == ")")) {
    // "After ten years in the post" is how long it has been since that began.
    add_length(s, length, story, story, Fill::kWhole);
    return;
  }
  if (read_after_two_dates(s, length)) return;
  // "In ten years of teaching", "six years of war had emptied it", "Three hours!"
  const auto around = s.clause_around(tokens.start);
  const bool is_filled = !length.noun && parse.folded(tokens.end) == "of";
  const bool is_perfect = around && s.clause(*around)->aspect >= Aspect::kPerfect;
  if (preposition == "in" && is_perfect && !length.noun &&
      (parse.folded(length.phrase.start - 2) == "," || parse.folded(tokens.end) == "since"))
    return add_length(s, length, story, story, Fill::kWhole);
  if (is_filled ? is_any(preposition, "in|through") || (preposition != "for" && is_perfect &&
                                                        tokens.end < s.occurrence(*around).word)
                : tokens.start == 0 && reads_as(parse, {tokens.end, parse.size()}, "!|."))
    return add_length(s, length, story, story, Fill::kWhole);
  if (length.noun && !measures_noun) {
    // "A probationary period of three months".
    const auto id = s.result.occurrence_at(*length.noun);
    if (id && !is_any(preposition, "for|over") &&
        is_one_of(parse.words[*length.noun].relation, {Relation::kNsubj, Relation::kNsubjPass}))
      return measure(s, length, *id, Fill::kWhole, Basis::kStated);
  }
  if (measures_noun) {
    if (const auto id = s.result.occurrence_at(*length.noun)) {
      const bool named = parse.words[*length.noun].pos == Pos::kPropn;
      const Fill fill = fill_of_noun(parse, *length.noun);
      if (!named) measure(s, length, *id, fill, Basis::kStated);
    }
    return;
  }
  const auto host = s.host_of(length.phrase);
  const auto equation = s.clause_around(tokens.start);
  if (equation && tokens.contains(s.occurrence(*equation).head)) {
    // "The term is three years", "that is ten years".
    const auto subject = s.occurrence(*equation).subject;
    const auto id = subject ? s.result.occurrence_at(*subject) : std::nullopt;
    if (id && !s.is_person(*subject)) measure(s, length, *id, Fill::kWhole, Basis::kStated);
    return;
  }
  if (!host) return;
  const Occurrence& occurrence = s.occurrence(host->id);
  const bool lasts = is_in(VerbClass::kLasting, occurrence);
  const TokenId head = parse.head_of(length.phrase);
  const bool bare =
      length.phrase.start == 0 || parse.words[length.phrase.start - 1].pos != Pos::kAdp;
  if (bare && is_one_of(parse.words[head].relation, {Relation::kNsubj, Relation::kNsubjPass})) {
    if (lasts) return measure(s, length, host->id, Fill::kWhole, host->basis);
    // "Six years of war emptied the village" takes six years, but "six years of savings" does not.
    const auto what = parse.child(head, Relation::kNmod);
    if (what && names_event(parse, *what) && parse.words[*what].penn != Penn::kNns)
      measure(s, length, host->id, Fill::kPart, host->basis);
    return;
  }
  if (!bare && is_any(parse.folded(length.phrase.start), "his|her|their|its"))
    return add_length(s, length, story, story, Fill::kWhole);
  if (preposition != "for" && !bare && (preposition != "over" || !s.clause(host->id))) return;
  // "An award for six decades of work", "the crisis — fifty years of war".
  if ((preposition == "for" && parse.folded(tokens.end) == "of") ||
      (bare && length.phrase.start > 0 && parse.words[length.phrase.start - 1].pos == Pos::kPunct))
    return add_length(s, length, story, story, Fill::kWhole);
  // Someone "jailed for ten years" may serve less, and what is "extended for a year" is older.
  const Clause* clause = s.clause(host->id);
  const bool intended = clause && clause->passive && !s.date_of(Point::end(host->id));
  const Basis basis = intended && !lasts ? Basis::kGuessed : host->basis;
  const auto subject = occurrence.subject;
  const bool repeats =
      subject && !s.is_person(*subject) && clause && clause->tense == Tense::kPresent;
  measure(s, length, host->id, repeats ? Fill::kRepeated : Fill::kWhole, basis);
}

}  // namespace

void read_lengths(SentenceState& s) {
  for (std::uint32_t time = 0; time < s.time_count(); ++time) {
    if (is_whole_length(s, time)) read_length(s, length_at(s, time));
  }
}

}  // namespace thence
