// Attaches each date to the occurrence that happens at it, from it, until it or before it.
#include "base/words.h"
#include "facts/measure.h"
#include "facts/occurrences.h"
#include "facts/sentence_state.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;
using Link = TimeExpression::Link;

// The object of a verb of thinking or saying does not share the verb's date: "recalled the war in
// 1914".
bool is_about_its_object(const Parse& parse, TokenId verb) {
  const VerbField field = look_up_verb(parse.folded(verb)).field;
  return field == VerbField::kCognition || field == VerbField::kCommunication;
}

bool takes_part(const Parse& parse, const Occurrence& occurrence) {
  return look_up_verb(parse.folded(occurrence.word)).field == VerbField::kCompetition &&
         names_event(parse, *occurrence.object);
}

// Whether the noun is a brief event, such as a fire or an earthquake, unlike a war.
bool is_sudden(const Parse& parse, TokenId noun) {
  return look_up_noun(parse.folded(noun)).field == NounField::kEvent &&
         parse.words[noun].penn != Penn::kNns;
}

void add_date(SentenceState& s, std::uint32_t time, Point point, Basis basis = Basis::kStated,
              Extent gap = kSameMoment) {
  s.add(Kind::kDate, Point::time(time), point, gap, s.times[time].tokens, basis);
}

// "In 1997 prices" and "the 1954 treaty".
bool modifies_noun(const SentenceState& s, std::uint32_t time) {
  const TimeRole& role = s.roles[time];
  return role.governor && *role.governor >= s.times[time].tokens.end &&
         is_one_of(role.relation,
                   {Relation::kCompound, Relation::kNummod, Relation::kAmod, Relation::kNmodPoss});
}

// "In 1990 and 1994", but not "in 1990, and four years later".
bool is_listed(const SentenceState& s, std::uint32_t time) {
  return time < s.time_count() && s.times[time].link == Link::kList &&
         s.times[time].meaning.form == s.times[time - 1].meaning.form;
}

// Whether the time restates the one before it: "five years later, in 1997".
bool restates_previous(const SentenceState& s, std::uint32_t time) {
  if (time == 0 || s.times[time].link != Link::kNone || s.starts_range(time) ||
      s.times[time - 1].link == Link::kRange || !s.times[time - 1].meaning.is_placed() ||
      modifies_noun(s, time))
    return false;
  const TokenRange joint{s.times[time - 1].tokens.end, s.times[time].tokens.start};
  if (joint.start > joint.end ||
      !reads_as(s.parse, joint, ",|(|--|-? however|though? ,? in|on|at|just|only|exactly?"))
    return false;
  const bool counts = s.times[time - 1].meaning.root().form == Meaning::Form::kOffset;
  if (counts == (s.times[time].meaning.root().form == Meaning::Form::kOffset)) return false;
  // Without a comma it is no restatement: in "last year in May" the second time narrows the first.
  if (counts) return !joint.empty();
  // In "after the war ended in 1945, two years later he left", the offset opens a new clause.
  const TokenId next = s.times[time].tokens.end;
  const bool closed = next >= s.parse.size() || s.parse.words[next].pos == Pos::kPunct;
  return closed && !joint.empty() && s.parse.words[joint.start].pos == Pos::kPunct &&
         is_any(s.roles[time - 1].preposition, "in|on|at|until");
}

// "The deadline is 5 March", "Friday is its anniversary", "the next day was Saturday".
bool read_equation(SentenceState& s, std::uint32_t time) {
  const TimeRole& role = s.roles[time];
  const auto clause = s.clause_around(role.head);
  if (!clause) return false;
  const Occurrence& equation = s.occurrence(*clause);
  const TokenRange tokens = s.times[time].tokens;
  const bool is_subject = equation.subject && tokens.contains(*equation.subject);
  const bool defines =
      is_any(s.parse.folded(equation.word), "means|mean") && tokens.start == equation.word + 1;
  if (!is_subject && !tokens.contains(equation.head) && !defines) return false;
  if (!is_any(role.preposition, "in|on|at") && !role.preposition.empty()) return false;
  if (is_subject && equation.word == equation.head && !is_in(VerbClass::kCelebration, equation))
    return true;
  if (equation.modality == Modality::kDenied || s.starts_range(time)) return !s.starts_range(time);
  add_date(s, time, Point::start(*clause));
  // "That was in 1963".
  if (equation.subject && role.preposition == "in" &&
      is_any(s.parse.folded(*equation.subject), "that|this") &&
      s.clause(*clause)->tense == Tense::kPast)
    s.add(Kind::kDate, Point::story(*equation.subject), Point::start(*clause), kSameMoment,
          {equation.word, equation.word + 1}, Basis::kDerived);
  if (const auto subject =
          equation.subject ? s.result.occurrence_at(*equation.subject) : std::nullopt)
    add_date(s, time, Point::start(*subject));
  return true;
}

void read_range(SentenceState& s, std::uint32_t time, Host host) {
  const std::string_view preposition = s.roles[time].preposition;
  // "1986/87" is the name of one year, and "between" only bounds what happened.
  const bool bounds = preposition == "between" || s.is_split_year(time) ||
                      is_one_of(preposition, {"in", "on", "of", "during"});
  if (!bounds && !is_one_of(preposition, {"from", "", "for"})) return;
  add_date(s, time, Point::start(host.id), host.basis, bounds ? kNotEarlier : kSameMoment);
  add_date(s, time + 1, Point::end(host.id), host.basis,
           bounds ? kNotEarlier.reversed() : kSameMoment);
}

void read_single(SentenceState& s, std::uint32_t time, Host host) {
  const TimeRole& role = s.roles[time];
  const Clause* clause = s.clause(host.id);
  const Point start = Point::start(host.id);
  std::string_view preposition = modifies_noun(s, time) ? "" : role.preposition;
  // The "past" of "at half past ten" is inside the expression.
  const TokenRange tokens = s.times[time].tokens;
  if (find_any(s.parse, {tokens.start + 1, tokens.end}, preposition))
    preposition = s.parse.folded(tokens.start - 1);
  if (reads_up_to(s.parse, s.times[time].tokens.start, "as of")) return;
  // "An increase on 1986" is a comparison, and not a date.
  if (preposition == "on" && s.times[time].meaning.fields.grain > Grain::kWeekend) return;
  if (is_one_of(preposition, {"until", "till"}) && clause && clause->negated) preposition = "in";

  // "Has lived here since 1990", but not "is the worst since 1990" or "the tenth built since 1990".
  const bool began = preposition == "since" && clause &&
                     (clause->aspect >= Aspect::kPerfect ||
                      (!clause->finite && s.parse.words[clause->verb].penn != Penn::kVbn));
  if (is_one_of(preposition, {"in", "on", "at", "during", "around"}) || began ||
      (preposition == "of" && !clause)) {
    add_date(s, time, start, host.basis);
  } else if (preposition.empty()) {
    const bool is_argument = is_one_of(role.relation, {Relation::kObj, Relation::kNsubj}) &&
                             s.times[time].meaning.fields.grain > Grain::kDay;
    // In "will reach 700 (650 in 1986)" the date belongs to an omitted verb in the brackets.
    const bool aside = clause && role.in_brackets && !in_brackets(s.parse, clause->verb);
    if (!is_argument && !aside) add_date(s, time, start, host.basis);
  } else if (preposition == "from") {
    // "Will rise from 1986" may be a comparison, so a bare "from" gives only a guess.
    const bool goes_on =
        find_any(s.parse, {role.head, s.parse.size()}, "until|till|onward*|to").has_value();
    const bool names_day = s.times[time].meaning.fields.grain <= Grain::kDay;
    add_date(s, time, start, goes_on || names_day || !clause ? host.basis : Basis::kGuessed);
  } else if (is_one_of(preposition, {"until", "till", "through"})) {
    add_date(s, time, Point::end(host.id), host.basis);
  } else if (is_one_of(preposition, {"by", "before"})) {
    add_date(s, time, start, host.basis, kNotEarlier.reversed());
  } else if (preposition == "after") {
    add_date(s, time, start, host.basis, kNotEarlier);
  }
}

bool is_story_step(const Meaning& meaning) {
  const Meaning* step = step_in(meaning);
  return step && step->origin == Origin::kStory;
}

// Whether two times of one verb can describe the same moment: a step and the date that it leads to,
// or a clock time and its day.
bool complement_each_other(const SentenceState& s, std::uint32_t first, std::uint32_t second) {
  const Meaning& a = s.times[first].meaning;
  const Meaning& b = s.times[second].meaning;
  if (is_story_step(a) != is_story_step(b))
    return s.roles[is_story_step(a) ? first : second].preposition.empty();
  const bool is_clock = a.fields.grain < Grain::kDay;
  return is_clock != (b.fields.grain < Grain::kDay) && !(is_clock ? a : b).written.day;
}

// In "fell to two from five in 1985" the date is that of the old figure, and not of the fall.
bool dates_old_figure(const SentenceState& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  TokenId figure = s.times[time].tokens.start;
  if (is_one_of(parse.folded(figure - 1), {"in", "on"})) --figure;
  while (figure > 0 && parse.words[figure - 1].time_tag == TimeTag::kOutside &&
         is_one_of(parse.words[figure - 1].pos, {Pos::kNum, Pos::kNoun, Pos::kSym}))
    --figure;
  return figure < s.times[time].tokens.start && parse.folded(figure - 1) == "from" &&
         is_one_of(parse.words[figure].pos, {Pos::kNum, Pos::kSym});
}

// A second date on one verb belongs to a repetition or to something else: "won in 2001 and again in
// 2005", "rose to ninety this year from ten in 1912".
bool is_second_date(const SentenceState& s, std::uint32_t time, OccurrenceId host) {
  const bool ends = is_any(s.roles[time].preposition, "until|till|through");
  return std::ranges::any_of(s.result.facts, [&](const Fact& fact) {
    if (fact.to.kind > Point::Kind::kEnd || fact.to.index != host ||
        fact.from.kind != Point::Kind::kTime)
      return false;
    const bool joined =
        fact.cue.start > s.occurrence(host).word &&
        find_any(s.parse, {fact.cue.end, s.times[time].tokens.start}, "and|but|or|;|again");
    return joined || (!ends && !complement_each_other(s, fact.from.index, time));
  });
}

// What is done during or at a dated event is done at about that date: "at the 1988 Games", "in a
// 1947 paper", "ended with the divorce of 1969".
void date_by_occasion(SentenceState& s, OccurrenceId id) {
  const Occurrence& clause = s.occurrence(id);
  const bool bounds = is_in(VerbClass::kBeginning, clause) || is_in(VerbClass::kEnding, clause);
  for (OccurrenceId other = 0; other < s.result.occurrences.size() && !s.date_of(Point::start(id));
       ++other) {
    const TokenId noun = s.occurrence(other).head;
    const auto time = s.clause(other) || s.parse.words[noun].head != clause.head
                          ? std::nullopt
                          : s.date_of(Point::start(other));
    if (!time || s.date_of(Point::end(other)) || !s.times[*time].meaning.written.year ||
        s.times[*time].meaning.fields.grain > Grain::kYear)
      continue;
    const std::string_view preposition = preposition_of(s.parse, noun);
    if (bounds && preposition == "with") add_date(s, *time, Point::start(id), Basis::kDerived);
    // Only the past tense counts, since "in the 1990 film he dies" happens within the fiction.
    const bool is_deed = s.clause(id)->tense == Tense::kPast && modifies_noun(s, *time);
    const bool is_occasion = names_event(s.parse, noun) || s.parse.words[noun].pos == Pos::kPropn;
    if ((is_any(preposition, "during|at") && is_occasion) || (preposition == "in" && is_deed)) {
      Fact& fact =
          s.add(Kind::kDate, Point::time(*time), Point::start(id), {Unit::kYear, -1, 2},
                s.times[*time].tokens, preposition == "in" ? Basis::kGuessed : Basis::kDerived);
      fact.probability = kLikely;
    }
  }
}

// The reverse of `date_by_occasion`: "was destroyed by fire in 1871" and "the earthquake struck in
// May" date the fire and the earthquake.
void date_occasions(SentenceState& s, OccurrenceId id) {
  const auto time = s.date_of(Point::start(id));
  const Occurrence& clause = s.occurrence(id);
  for (OccurrenceId other = 0; time && other < s.result.occurrences.size(); ++other) {
    const TokenId noun = s.occurrence(other).head;
    if (s.clause(other) || s.parse.words[noun].head != clause.head ||
        s.date_of(Point::start(other)) || s.date_of(Point::end(other)) ||
        s.parse.words[noun].pos != Pos::kNoun || !is_sudden(s.parse, noun))
      continue;
    const bool strikes =
        clause.subject == noun && !s.clause(id)->passive && clause.word == clause.head;
    if (strikes || is_any(preposition_of(s.parse, noun), "by|in"))
      add_date(s, *time, Point::start(other), Basis::kDerived);
  }
}

// "In 1975, when her father died" dates the death.
void date_when_clause(SentenceState& s, std::uint32_t time) {
  const TimeExpression& expression = s.times[time];
  const TokenId when = expression.tokens.end + (s.parse.folded(expression.tokens.end) == ",");
  if (s.parse.folded(when) != "when" || !expression.meaning.is_placed() ||
      expression.link != Link::kNone || !is_any(s.roles[time].preposition, "in|on|until"))
    return;
  const auto id = s.clause_around(when);
  if (!id || s.date_of(Point::start(*id)) || s.occurrence(*id).word < when) return;
  const Clause& clause = *s.clause(*id);
  if (clause.tense != Tense::kPast || clause.aspect != Aspect::kNone || is_state(s.parse, clause))
    return;
  // What goes on for a while may have started earlier, but a birth or a death is one moment.
  const bool is_moment =
      is_in(VerbClass::kBirth, s.occurrence(*id)) || is_in(VerbClass::kDeath, s.occurrence(*id));
  s.add(Kind::kDate, Point::time(time), Point::start(*id), kSameMoment, expression.tokens,
        is_moment ? Basis::kDerived : Basis::kGuessed)
      .probability = is_moment ? 1 : 0.6F;
}

// Shares a date between a verb and its argument: "The strike began on 3 May" dates the strike, and
// "won the election in 1990" dates the winning.
void share_dates(SentenceState& s, OccurrenceId id) {
  const Occurrence& occurrence = s.occurrence(id);
  const auto same = [&](Point a, Point b, Extent gap = kSameMoment) {
    s.add(Kind::kDate, a, b, gap, {occurrence.word, occurrence.word + 1}, Basis::kDerived);
  };
  const auto object = occurrence.object ? s.result.occurrence_at(*occurrence.object) : std::nullopt;
  const auto subject =
      occurrence.subject ? s.result.occurrence_at(*occurrence.subject) : std::nullopt;
  const auto is = [&](VerbClass wanted) { return is_in(wanted, occurrence); };
  // "A stamp was issued in 1967 to mark it".
  const auto purpose_of =
      is(VerbClass::kCelebration) && !s.clause(id)->finite && !s.date_of(Point::start(id))
          ? s.clause(id)->parent
          : std::nullopt;
  if (const auto deed = purpose_of ? s.result.occurrence_at(s.parse.clauses[*purpose_of].predicate)
                                   : std::nullopt)
    same(Point::start(*deed), Point::start(id), within_days(180, 180));
  if (object && is(VerbClass::kCelebration)) {
    // A party may be held some weeks from the day.
    same(Point::start(*object), Point::start(id), within_days(60, 60));
  } else if (const auto time = object ? s.date_of(Point::start(*object)) : std::nullopt) {
    // One takes part in an event when it happens: "played the festival of 1997", "won the 1990
    // race".
    const bool led = is_any(s.roles[*time].preposition, "in|on") && !modifies_noun(s, *time);
    if ((led || takes_part(s.parse, occurrence)) && !s.date_of(Point::start(id)) &&
        !is_about_its_object(s.parse, occurrence.word))
      add_date(s, *time, Point::start(id), Basis::kDerived,
               led ? kSameMoment : Extent{Unit::kYear, -1, 1});
  }
  const bool takes_place = s.parse.folded(occurrence.word + 1) == "place";
  if (!subject || s.is_person(*occurrence.subject) ||
      (occurrence.object && !takes_place && s.parse.folded(*occurrence.object) != "effect"))
    return;
  const bool throughout = is(VerbClass::kLasting) || is(VerbClass::kHappening);
  if (is(VerbClass::kBeginning) || throughout) same(Point::start(id), Point::start(*subject));
  if (throughout) same(Point::end(id), Point::end(*subject));
  if (is(VerbClass::kEnding)) same(Point::start(id), Point::end(*subject));
}

}  // namespace

void read_dates(SentenceState& s) {
  for (std::uint32_t time = 0; time < s.time_count(); ++time) {
    const TimeExpression& expression = s.times[time];
    if (!expression.meaning.is_placed() || expression.link == Link::kRange || is_listed(s, time) ||
        is_listed(s, time + 1))
      continue;
    const bool restates = restates_previous(s, time);
    if (restates) add_date(s, time, Point::time(time - 1));
    if (read_equation(s, time)) continue;
    const auto host = s.host_of(expression.tokens);
    if (!host || is_second_date(s, time, host->id) || dates_old_figure(s, time)) continue;
    const Occurrence& occurrence = s.occurrence(host->id);
    if (occurrence.clause && occurrence.word < expression.tokens.start &&
        s.parse.words[occurrence.word + 1].relation != Relation::kCompoundPrt &&
        is_in(VerbClass::kSetting, occurrence))
      continue;
    s.starts_range(time) ? read_range(s, time, *host) : read_single(s, time, *host);
  }
  for (std::uint32_t time = 0; time < s.time_count(); ++time) date_when_clause(s, time);
  if (s.times.empty()) return;
  for (OccurrenceId id = 0; id < s.result.occurrences.size(); ++id) {
    if (!s.clause(id)) continue;
    date_by_occasion(s, id);
    share_dates(s, id);
    date_occasions(s, id);
  }
}

}  // namespace thence
