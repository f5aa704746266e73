// Reads ages, and the differences between two people's ages.
#include <algorithm>

#include "base/words.h"
#include "facts/age_phrase.h"
#include "facts/measure.h"

#include "facts/occurrences.h"
#include "facts/person_words.h"
#include "facts/sentence_state.h"
#include "facts/verb_class.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

Fact& add_age(SentenceState& s, const AgePhrase& age, TokenId holder, Point when,
              Basis basis = Basis::kStated) {
  Fact& fact = s.add(Kind::kAge, Point::birth(holder), when, at_age(age.least, age.most),
                     age.tokens, weaker(age.basis, basis));
  if (basis != Basis::kGuessed && age.basis == Basis::kGuessed) fact.probability = kLikely;
  fact.years = age.years;
  fact.numeral = age.numeral;
  return fact;
}

// "She was 70", "when he turned 70", "she lived to be 95".
bool read_predicate(SentenceState& s, const AgePhrase& age) {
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
void read_description(SentenceState& s, const AgePhrase& age, TokenId holder, bool attributive) {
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
  // Even if today's date is unknown, she was no older at a past event than she is today.
  if (!attributive && s.clause(*id)->tense == Tense::kPast)
    add_age(s, age, holder, Point::start(*id)).gap.least = 0;
}

// The noun that an age such as "70-year-old" modifies.
std::optional<TokenId> noun_after(const SentenceState& s, TokenId from) {
  for (TokenId id = from; id < s.parse.size(); ++id) {
    const Word& word = s.parse.words[id];
    if (!is_one_of(word.pos, {Pos::kNoun, Pos::kPropn, Pos::kAdj})) break;
    if (word.pos != Pos::kAdj && (word.relation != Relation::kCompound || word.head < id))
      return id;
  }
  return std::nullopt;
}

// Reads an age that dates a verb: "At the age of 30 she sailed", "he retired, aged 67". `other` is
// someone named just before the age, who may be its holder instead.
void read_adverbial(SentenceState& s, const AgePhrase& age, Host host, TokenId holder,
                    const Mention* other) {
  const Parse& parse = s.parse;
  const std::string_view preposition = parse.folded(age.tokens.start);
  const bool set_off = is_any(parse.folded(age.tokens.start - 1), ",|(");
  const TokenId before = age.tokens.start - 1 - set_off;
  // In "wrote plays at eight and novels at ten" the second verb is left out.
  const bool has_an_age = std::ranges::any_of(s.result.facts, [&](const Fact& fact) {
    return fact.kind == Kind::kAge && fact.to == Point::start(host.id);
  });
  if (has_an_age || is_in(VerbClass::kBirth, s.occurrence(host.id))) return;
  // "A memoir of her life at age ten".
  const bool of_noun = !set_off && before < parse.size() && s.occurrence(host.id).head != before &&
                       (names_event(parse, before) || (parse.child(before, Relation::kNmodPoss) &&
                                                       preposition_of(parse, before) == "of"));
  Point when = is_any(preposition, "until|till|to") ? Point::end(host.id) : Point::start(host.id);
  // "I am a wife at twenty-three".
  if (const Clause* clause = s.clause(host.id);
      clause && preposition == "at" && clause->tense == Tense::kPresent &&
      clause->aspect == Aspect::kNone && clause->type == ClauseType::kMain &&
      parse.folded(holder) == "i" && !s.date_of(when))
    when = Point::now();
  // In "In 1891, at the age of 21", the age holds at that date, whichever verbs the parser attached
  // them to.
  const auto time = preposition == "at" ? s.time_at(before) : std::nullopt;
  if (time && s.times[*time].meaning.is_placed() && is_any(s.roles[*time].preposition, "in|on") &&
      s.times[*time].link == TimeExpression::Link::kNone)
    when = Point::time(*time);
  Fact& fact = add_age(s, age, holder, when, of_noun ? Basis::kGuessed : host.basis);
  // "At forty he had never seen the sea" denies the seeing, but asserts the age.
  if (const Clause* clause = s.clause(host.id); clause && clause->negated && clause->finite &&
                                                !clause->modal && age.tokens.start < clause->verb)
    fact.modality = Modality::kAsserted;
  if (is_any(preposition, "by|before|under")) fact.gap.least = 0;
  if (is_any(preposition, "after|over|past")) fact.gap.most = kUnbounded;
  if (other) s.add_alternative(Point::birth(other->head), fact.to, fact.gap);
}

// "She was a child of six" and "a man of forty, he went back" give the subject's age.
bool read_as_subject(SentenceState& s, const AgePhrase& age, TokenId noun) {
  const Parse& parse = s.parse;
  const auto id = s.clause_around(noun);
  const auto article = parse.child(noun, Relation::kDet);
  if (!id || !s.occurrence(*id).subject || !article || !is_any(parse.folded(*article), "a|an"))
    return false;
  const TokenId subject = *s.occurrence(*id).subject;
  const bool is_predicate = s.occurrence(*id).head == noun;
  const bool is_fronted = noun < subject && parse.folded(subject - 1) == "," &&
                          parse.verbs_in({noun, subject}) == 0 &&
                          (parse.folded(age.tokens.end) == "," || s.is_person(subject));
  const auto object = s.occurrence(*id).object;
  const auto is_name = [&](TokenId token) { return parse.words[token].pos == Pos::kPropn; };
  // "He came in 1886, a youth of twenty": no other person stands before the comma.
  const Mention* before = *article > 1 ? s.result.mention_at(*article - 2) : nullptr;
  const bool trails = noun > s.occurrence(*id).word && parse.folded(*article - 1) == "," &&
                      s.is_person(subject) && (!before || before->person <= 0.5F) &&
                      (!object || (!s.is_person(*object) && !is_name(*object)));
  if (!is_predicate && !is_fronted && !trails && parse.words[noun].relation != Relation::kAdvcl)
    return false;
  if (const auto when = is_predicate ? time_of_state(s, *id) : Point::start(*id))
    add_age(s, age, subject, *when);
  return true;
}

// "He married Ann Lee, a girl of twenty" gives the object's age at the time of the verb.
bool read_as_object(SentenceState& s, const AgePhrase& age, TokenId noun) {
  const auto article = s.parse.child(noun, Relation::kDet);
  if (!article || *article < 2 || !reads_from(s.parse, *article - 1, ", a|an")) return false;
  const Mention* named = s.result.mention_at(*article - 2);
  const auto id = named ? s.clause_around(named->head) : std::nullopt;
  if (!id || s.occurrence(*id).object != named->head || s.clause(*id)->tense != Tense::kPast)
    return false;
  add_age(s, age, named->head, Point::start(*id), Basis::kGuessed).probability = kLikely;
  return true;
}

// The clause that an age after "at" modifies. The parse is often wrong around a bare number, so an
// age that follows a subject or a conjunction is given to the next verb.
std::optional<Host> host_of_age(const SentenceState& s, const AgePhrase& age) {
  const Parse& parse = s.parse;
  const TokenId start = age.tokens.start;
  const bool set_off = parse.folded(start - 1) == "," && parse.folded(age.tokens.end) == ",";
  const Mention* subject = set_off && start > 1 ? s.result.mention_at(start - 2) : nullptr;
  const bool opens = is_any(parse.folded(start - 1), "and|but|who");
  for (const Clause& clause : parse.clauses) {
    if (clause.verb < age.tokens.end || parse.folded(start) != "at") continue;
    if (opens || (subject && clause.subject == subject->head))
      return Host{*s.result.occurrence_at(clause.predicate)};
    break;
  }
  return s.host_of(age.tokens);
}

// The subject or, in "his first mass, written at the age of ten", the writer.
std::optional<TokenId> doer_of(const SentenceState& s, OccurrenceId id) {
  const auto subject = s.occurrence(id).subject;
  // "We lost him in 1975, at eighty".
  if (const auto object = s.occurrence(id).object;
      subject && object && s.parse.folded(*subject) == "we" && s.is_person(*object))
    return object;
  if (!subject || !s.clause(id) || !s.clause(id)->passive || s.is_person(*subject)) return subject;
  const auto owner = s.parse.child(*subject, Relation::kNmodPoss);
  return owner && s.is_person(*owner) ? owner : subject;
}

// One sentence often cannot show that a first name is a person's, so any given name counts.
bool may_be_person(const SentenceState& s, TokenId token) {
  const Mention* mention = s.result.mention_at(token);
  return !mention || s.is_person(token) ||
         (mention->form == Mention::Form::kName &&
          look_up_person_word(s.parse.folded(mention->tokens.start)).is_given_name());
}

// An age that is not a predicate describes the person just before it, or else the doer of its
// clause.
void read_modifier(SentenceState& s, const AgePhrase& age) {
  const Parse& parse = s.parse;
  const TokenId start = age.tokens.start;
  const std::string_view preposition = parse.folded(start);
  const bool set_off = is_any(parse.folded(start - 1), ",|(");
  const TokenId before = start - 1 - set_off;
  if (const auto time = s.time_at(before);
      time && parse.folded(s.times[*time].tokens.start - 1) == ":") {
    add_age(s, age, kRecord, Point::time(*time));
    return;
  }
  const bool led = parse.words[start].pos == Pos::kAdp || preposition == "as";
  const bool marked = find_any(parse, age.tokens, "aged|age").has_value();
  const Mention* beside = before < parse.size() ? s.result.mention_at(before) : nullptr;
  // In "died in Bath, aged 70" the place has no age.
  if (beside && (beside->form == Mention::Form::kPronoun ||
                 (beside->person < 0.5F && (led || (set_off && age.tokens != age.numeral)))))
    beside = nullptr;
  if (beside && preposition == "of" &&
      (read_as_subject(s, age, beside->head) || read_as_object(s, age, beside->head)))
    return;

  const auto host = host_of_age(s, age);
  std::optional<TokenId> doer;
  if (host) doer = doer_of(s, host->id);
  // In "he married Ann Lee, aged 41" the age may be either person's.
  const bool may_be_doers = marked && set_off && doer && s.result.mention_at(*doer) != beside;
  if (beside && (led ? preposition == "of" || (preposition == "in" && !set_off) : !may_be_doers)) {
    read_description(s, age, beside->head, preposition == "of" || !set_off);
  } else if (doer && (marked || ((led || preposition == "then") && may_be_person(s, *doer)))) {
    read_adverbial(s, age, *host, *doer, led ? nullptr : beside);
  }
}

void read_age(SentenceState& s, AgePhrase age) {
  const Parse& parse = s.parse;
  if (parse.folded(age.numeral.end) == "-" && !age.numeral.empty()) {
    if (reads_up_to(parse, age.tokens.start, "as a|an")) {
      age.tokens.start -= 2;
    } else if (const auto noun = noun_after(s, age.tokens.end)) {
      age.tokens.start = age.numeral.start;
      if (!read_as_subject(s, age, *noun)) read_description(s, age, *noun, true);
      return;
    }
  }
  if (opens_verbless_profile(parse, age.numeral)) {
    add_age(s, age, kRecord, Point::now());
    return;
  }
  if (!read_predicate(s, age)) read_modifier(s, age);
}

// "Three years younger than Tom", "sixteen years her junior", "outlived him by ten years".
void read_gap(SentenceState& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  const TokenRange tokens = s.times[time].tokens;
  const auto id = s.clause_around(tokens.start);
  // Outside a predicate, it describes the person just named: "Ann, two years his senior".
  const Mention* beside = parse.folded(tokens.start - 1) == "," && tokens.start > 1
                              ? s.result.mention_at(tokens.start - 2)
                              : nullptr;
  if (beside && beside->person < 0.5F && beside->form != Mention::Form::kName) beside = nullptr;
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
  } else if (s.roles[time].preposition == "by" &&
             is_any(parse.folded(tokens.start - 2), "junior|senior")) {
    // "His junior by four years".
    const TokenId word = tokens.start - 2;
    const auto other = parse.child(word, Relation::kNmodPoss);
    if (other) compare(*other, word);
    if (other) s.result.facts.back().cue = {word, tokens.end};
  } else if (is_any(parse.folded(tokens.end), "older|younger") &&
             (tokens.end + 1 == parse.size() ||
              is_any(parse.folded(tokens.end + 1), ",|.|;|and"))) {
    // "Ann, three years younger," is compared with whoever was just mentioned.
    const Extent gap = loose_extent(s.times[time].meaning);
    s.add(Kind::kAge, Point::story(tokens.start), Point::birth(*own),
          parse.folded(tokens.end) == "younger" ? gap : gap.reversed(),
          {tokens.start, tokens.end + 1})
        .length = time;
  } else if (id && s.roles[time].preposition == "by" && s.occurrence(*id).object) {
    const std::string_view verb = parse.folded(s.occurrence(*id).word);
    const Point other = Point::death(*s.occurrence(*id).object);
    if (is_any(verb, "outliv*|surviv*")) add(other, Point::death(*own), tokens.end);
    if (is_any(verb, "predeceas*")) add(Point::death(*own), other, tokens.end);
  }
}

}  // namespace

void read_ages(SentenceState& s) {
  for (const AgePhrase& age : find_ages(s.parse, s.times, s.result, s.vectors)) {
    // Remove the date where "at nine" was read as an hour but has turned out to be an age.
    std::erase_if(s.result.facts, [&](const Fact& fact) {
      return fact.kind == Kind::kDate && fact.from.kind == Point::Kind::kTime &&
             age.tokens.contains(fact.cue);
    });
    read_age(s, age);
  }

  for (std::uint32_t time = 0; time < s.time_count(); ++time) {
    const Meaning& meaning = s.times[time].meaning;
    if (is_measure(meaning)) read_gap(s, time);
  }
}

}  // namespace thence
