// Ages, birthdays, anniversaries and the gaps between two people's ages.
#include <algorithm>

#include "base/words.h"
#include "facts/age_phrase.h"
#include "facts/measure.h"

#include "facts/occurrences.h"
#include "facts/statement.h"
#include "facts/verb_class.h"
#include "text/wording.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

Fact& add_age(Statement& s, const AgePhrase& age, TokenId holder, Point when,
              Basis basis = Basis::kStated) {
  Fact& fact = s.add(Kind::kAge, Point::birth(holder), when, at_age(age.least, age.most),
                     age.tokens, weaker(age.basis, basis));
  if (basis != Basis::kGuessed && age.basis == Basis::kGuessed) fact.probability = kLikely;
  fact.years = age.years;
  fact.numeral = age.numeral;
  return fact;
}

// When "she was 52" holds: at its own date, at what "when" or "at the time of" brings in, now, or
// where the story stands.
std::optional<Point> time_of_state(Statement& s, OccurrenceId id) {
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
    // "At the time of the revolution of 1917", whichever word the date hangs from.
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
  if (clause.marker || clause.aspect != Aspect::kNone) return Point::start(id);
  if (clause.tense == Tense::kPresent) return Point::now();
  if (clause.tense == Tense::kPast && clause.type != ClauseType::kComplement)
    s.add(Kind::kDate, Point::story(clause.verb), Point::start(id), kSameMoment,
          {clause.verb, clause.verb + 1}, Basis::kDerived);
  return Point::start(id);
}

// "She was 70", "when he turned 70", "she lived to be 95".
bool read_predicate(Statement& s, const AgePhrase& age) {
  const Parse& parse = s.parse;
  TokenId verb = age.tokens.start - 1;
  while (verb < parse.size() && parse.words[verb].pos == Pos::kAdv) --verb;
  if (verb >= parse.size()) return false;
  const bool lived = reads_up_to(parse, verb + 1, "lived to? be?") &&
                     is_any(parse.folded(age.tokens.start - (parse.folded(verb) == "be")), "to|be");
  const bool reaches = is_any(parse.folded(verb), "turn*|reach*");
  const bool led = parse.words[age.tokens.start].pos == Pos::kAdp && !age.numeral.empty();
  if (!lived && (led || (!reaches && parse.words[verb].pos != Pos::kAux))) return false;
  const auto id = s.clause_around(verb);
  const auto holder = id ? s.occurrence(*id).subject : std::nullopt;
  if (!holder || s.occurrence(*id).modality == Modality::kDenied) return true;
  if (lived) {
    add_age(s, age, *holder, Point::death(*holder)).cue.start = verb;
  } else if (reaches) {
    Fact& fact = add_age(s, age, *holder, Point::start(*id));
    fact.gap = {Unit::kDate, age.years * kDatesInYear - 3, age.years * kDatesInYear + 3};
    fact.cue.start = verb;
  } else if (const auto when = time_of_state(s, *id)) {
    Fact& fact = add_age(s, age, *holder, *when);
    fact.modality = std::max(fact.modality, s.occurrence(*id).modality);
    fact.cue.start = verb;
  }
  return true;
}

// "Ada, 70, won" and "the 70-year-old Ada won" may give her age at the time, today or at her death.
void read_description(Statement& s, const AgePhrase& age, TokenId holder, bool attributive) {
  const auto id = s.clause_around(holder);
  const bool then =
      s.parse.folded(age.tokens.start) == "then" || s.parse.folded(age.tokens.start - 1) == "then";
  const Extent gap = at_age(age.least, age.most);
  const bool dated =
      id && s.date_of(Point::start(*id)) && !is_in(VerbClass::kBirth, s.occurrence(*id));
  if (id && (then || (dated && is_in(VerbClass::kDeath, s.occurrence(*id))))) {
    add_age(s, age, holder, Point::start(*id));
    return;
  }
  add_age(s, age, holder, Point::now());
  if (!dated || s.parse.folded(age.tokens.start) == "now") return;
  s.add_alternative(Point::birth(holder), Point::start(*id), gap);
  // Whenever today is, it is not before what has happened.
  if (!attributive && s.clause(*id)->tense == Tense::kPast)
    add_age(s, age, holder, Point::start(*id)).gap.least = 0;
}

// The noun that "70-year-old" stands before.
std::optional<TokenId> noun_after(const Statement& s, TokenId from) {
  for (TokenId id = from; id < s.parse.size(); ++id) {
    const Word& word = s.parse.words[id];
    if (!is_one_of(word.pos, {Pos::kNoun, Pos::kPropn, Pos::kAdj})) break;
    if (word.pos != Pos::kAdj && (word.relation != Relation::kCompound || word.head < id))
      return id;
  }
  return std::nullopt;
}

void read_adverbial(Statement& s, const AgePhrase& age) {
  const Parse& parse = s.parse;
  const TokenId start = age.tokens.start;
  const std::string_view preposition = parse.folded(start);
  const bool set_off = is_any(parse.folded(start - 1), ",|(");
  const TokenId before = start - 1 - set_off;
  const Mention* beside = before < parse.size() ? s.result.mention_at(before) : nullptr;
  const bool led = parse.words[start].pos == Pos::kAdp || preposition == "as";
  if (beside && beside->form == Mention::Form::kPronoun) beside = nullptr;
  if (beside && beside->person < 0.5F && (led || (set_off && age.tokens != age.numeral)))
    beside = nullptr;

  if (const auto time = s.time_at(before);
      time && parse.folded(s.times[*time].tokens.start - 1) == ":") {
    add_age(s, age, kRecord, Point::time(*time));
    return;
  }
  const auto host = s.host_of(age.tokens);
  std::optional<TokenId> subject;
  if (host) subject = s.occurrence(host->id).subject;
  // In "his first mass, written at the age of ten", the age is that of the writer.
  const Clause* clause = host ? s.clause(host->id) : nullptr;
  if (subject && led && clause && clause->passive && !s.is_person(*subject)) {
    const auto owner = parse.child(*subject, Relation::kNmodPoss);
    subject = owner && s.is_person(*owner) ? owner : subject;
  }
  const bool marked = find_any(parse, age.tokens, "aged|age").has_value();
  // "She was a child of six", "a man of forty, he went back".
  const auto around = beside ? s.clause_around(beside->head) : std::nullopt;
  if (around && preposition == "of" &&
      is_any(parse.folded(parse.child(beside->head, Relation::kDet).value_or(beside->head)),
             "a|an") &&
      s.occurrence(*around).subject &&
      (s.occurrence(*around).head == beside->head ||
       parse.words[beside->head].relation == Relation::kAdvcl ||
       (beside->head < *s.occurrence(*around).subject && parse.folded(age.tokens.end) == ","))) {
    const auto when = s.occurrence(*around).head == beside->head ? time_of_state(s, *around)
                                                                 : Point::start(*around);
    if (when) add_age(s, age, *s.occurrence(*around).subject, *when);
    return;
  }
  if (beside &&
      (preposition == "of" || (preposition == "in" && !set_off && beside->person > 0.5F) ||
       (!led && (!marked || !subject || !set_off || s.result.mention_at(*subject) == beside)))) {
    read_description(s, age, beside->head, preposition == "of" || !set_off);
    return;
  }
  if (!host || !subject || (!led && !marked && preposition != "then")) return;
  const bool is_thing = s.result.mention_at(*subject) && !s.is_person(*subject);
  if ((is_thing && !marked) || is_in(VerbClass::kBirth, s.occurrence(host->id))) return;
  // In "wrote plays at eight and novels at ten" the second verb is left out.
  if (std::ranges::any_of(s.result.facts, [&](const Fact& fact) {
        return fact.kind == Kind::kAge && fact.to == Point::start(host->id);
      }))
    return;
  // "A memoir of her life at age ten".
  const bool of_noun = !set_off && before < parse.size() &&
                       (names_event(parse, before) || (parse.child(before, Relation::kNmodPoss) &&
                                                       preposition_of(parse, before) == "of")) &&
                       s.occurrence(host->id).head != before;
  const Basis basis = of_noun ? Basis::kGuessed : host->basis;
  const bool until = is_one_of(preposition, {"until", "till", "to"});
  Point when = until ? Point::end(host->id) : Point::start(host->id);
  if (const auto time = s.time_at(before); time && preposition == "at" &&
                                           s.times[*time].meaning.is_placed() &&
                                           is_any(s.roles[*time].preposition, "in|on") &&
                                           s.times[*time].link == TimeExpression::Link::kNone) {
    // "In 1891, at the age of 21", whichever verb the two hang from.
    when = Point::time(*time);
  }
  Fact& fact = add_age(s, age, *subject, when, basis);
  if (is_one_of(preposition, {"by", "before", "under"})) fact.gap.least = 0;
  if (is_one_of(preposition, {"after", "over", "past"})) fact.gap.most = kUnbounded;
  // In "he married Ann Lee, aged 41" it may be either's.
  if (beside && !led) s.add_alternative(Point::birth(beside->head), fact.to, fact.gap);
}

void read_age(Statement& s, AgePhrase age) {
  const Parse& parse = s.parse;
  if (parse.folded(age.numeral.end) == "-" && !age.numeral.empty()) {
    if (reads_up_to(parse, age.tokens.start, "as a|an")) {
      age.tokens.start -= 2;
    } else if (const auto noun = noun_after(s, age.tokens.end)) {
      age.tokens.start = age.numeral.start;
      read_description(s, age, *noun, true);
      return;
    }
  }
  if (!read_predicate(s, age)) read_adverbial(s, age);
}

// How many years the noun at this token marks, and the words that say so.
std::optional<Numeral> years_marked(const Parse& parse, TokenId noun) {
  const std::string_view word = parse.folded(noun);
  const TokenRange nowhere{noun, noun};
  if (is_one_of(word, {"centenary", "centennial"})) return Numeral{100, nowhere};
  if (is_one_of(word, {"bicentenary", "bicentennial"})) return Numeral{200, nowhere};
  if (is_one_of(word, {"wedding", "jubilee"})) {
    for (const auto& [metal, years] : {std::pair("silver", 25), {"golden", 50}, {"diamond", 60}}) {
      if (parse.folded(noun - 1) == metal) return Numeral{years, {noun - 1, noun - 1}};
    }
  }
  if (!is_one_of(word, {"birthday", "anniversary"})) return std::nullopt;
  const TokenId end = noun - (parse.folded(noun - 1) == "wedding");
  for (TokenId start = tokens_before(end, 3).start; start < end; ++start) {
    const auto numeral = numeral_at(parse, start);
    if (numeral && numeral->ordinal && numeral->tokens.end == end) return numeral;
  }
  return std::nullopt;
}

// "Her 70th birthday", "its centenary", "the 25th anniversary of the flood".
void read_anniversary(Statement& s, OccurrenceId id) {
  const Parse& parse = s.parse;
  const Occurrence& occurrence = s.occurrence(id);
  const TokenId noun = occurrence.head;
  const auto years = years_marked(parse, noun);
  if (!years) return;
  const auto owner = parse.child(noun, Relation::kNmodPoss);
  const auto of =
      parse.folded(noun + 1) == "of" ? parse.child(noun, Relation::kNmod) : std::nullopt;
  const bool wedding = parse.folded(noun) == "wedding" || parse.folded(noun - 1) == "wedding";
  std::optional<Point> origin;
  if (wedding) {
    origin = Point::story(noun);
  } else if (const auto event = of ? s.complement_of(noun + 1) : std::nullopt) {
    origin = event;
  } else if (const auto holder = of ? of : owner) {
    // A person's anniversary may be of anything.
    if (parse.folded(noun) == "birthday" || !s.is_person(*holder)) origin = Point::birth(*holder);
  }
  if (!origin || is_any(parse.folded(noun + 1), "as|with|at|in") > (parse.folded(noun + 1) == "in"))
    return;
  const std::int64_t dates = years->value * kDatesInYear;
  Fact& fact = s.add(Kind::kAge, *origin, Point::start(id), {Unit::kDate, dates - 3, dates + 3},
                     {years->tokens.start, noun + 1});
  fact.years = years->value;
  fact.numeral = years->tokens;

  // News tells of an anniversary when it comes round.
  const bool is_dated = std::ranges::any_of(s.result.facts, [&](const Fact& each) {
    return each.kind == Kind::kDate && each.from.kind == Point::Kind::kTime && each.to != *origin;
  });
  if (!is_dated && parse.folded(noun) == "anniversary")
    s.add(Kind::kDate, Point::now(), Point::start(id), within_days(370, 370), {noun, noun + 1},
          Basis::kGuessed)
        .probability = kLikely;

  // "On her birthday", "just short of it".
  const TokenId phrase = std::min(owner ? parse.subtree(*owner).start : noun, years->tokens.start);
  const TokenId led = phrase - (parse.folded(phrase - 1) == "the");
  const auto host = s.clause_around(noun);
  if (!host || *host == id) return;
  const auto tie = [&](Extent gap) {
    s.add(Kind::kDate, Point::start(id), Point::start(*host), gap, {led - 1, noun + 1},
          Basis::kDerived);
  };
  if (is_any(parse.folded(led - 1), "on|for|at")) tie(within_days(200, 200));
  if (reads_up_to(parse, led, "short|shy of") ||
      reads_up_to(parse, led, "just|shortly|days|weeks|months before"))
    tie(within_days(366, 0));
  if (reads_up_to(parse, led, "just|shortly|soon|days|weeks|months after"))
    tie(within_days(0, 366));
}

// "Three years younger than Tom", "sixteen years her junior", "outlived him by ten years".
void read_gap(Statement& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  const TokenRange tokens = s.times[time].tokens;
  const auto id = s.clause_around(tokens.start);
  // Outside a predicate, it describes the person just named: "Ann, two years his senior".
  const Mention* beside = parse.folded(tokens.start - 1) == "," && tokens.start > 1
                              ? s.result.mention_at(tokens.start - 2)
                              : nullptr;
  const auto own = beside ? std::optional(beside->head)
                   : id   ? s.occurrence(*id).subject
                          : std::nullopt;
  const bool predicated = id && s.parse.words[tokens.start - (tokens.start > 0)].pos != Pos::kCconj;
  if (!own || (!beside && !predicated)) return;
  const auto add = [&](Point from, Point to, TokenId end) {
    s.add(Kind::kAge, from, to, loose_extent(s.times[time].meaning), {tokens.start, end}).length =
        time;
  };
  const auto compare = [&](TokenId other, TokenId word) {
    const bool younger = is_one_of(parse.folded(word), {"younger", "junior"});
    add(Point::birth(younger ? other : *own), Point::birth(younger ? *own : other), word + 1);
  };
  if (reads_from(parse, tokens.end, "older|younger than *")) {
    const TokenId next = tokens.end + 2;
    const TokenId other =
        parse.words[next].pos == Pos::kPron && parse.words[next].relation != Relation::kNmodPoss
            ? next
            : parse.words[next - 1].head;
    if (other > tokens.end) compare(other, tokens.end);
  } else if (reads_from(parse, tokens.end, "his|her|my junior|senior")) {
    compare(tokens.end, tokens.end + 1);
  } else if (reads_from(parse, tokens.end, "* 's junior|senior")) {
    compare(tokens.end, tokens.end + 2);
  } else if (id && s.roles[time].preposition == "by" && s.occurrence(*id).object) {
    const std::string_view verb = parse.folded(s.occurrence(*id).word);
    const Point other = Point::death(*s.occurrence(*id).object);
    if (is_any(verb, "outliv*|surviv*")) add(other, Point::death(*own), tokens.end);
    if (is_any(verb, "predeceas*")) add(Point::death(*own), other, tokens.end);
  }
}

}  // namespace

void read_ages(Statement& s) {
  for (const AgePhrase& age : find_ages(s.parse, s.times, s.result, s.vectors)) {
    // "At nine" was taken for an hour, and is an age after all.
    std::erase_if(s.result.facts, [&](const Fact& fact) {
      return fact.kind == Kind::kDate && fact.from.kind == Point::Kind::kTime &&
             age.tokens.contains(fact.cue);
    });
    read_age(s, age);
  }
  for (OccurrenceId id = 0; id < s.result.occurrences.size(); ++id) read_anniversary(s, id);
  for (std::uint32_t time = 0; time < s.time_count(); ++time) {
    const Meaning& meaning = s.times[time].meaning;
    if (is_measure(meaning)) read_gap(s, time);
  }
}

}  // namespace thence
