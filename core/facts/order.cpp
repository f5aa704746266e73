// Reads the order that words give to events: connectives such as "after", adverbs such as "later",
// and verbs such as "follow".
#include "base/hash.h"
#include "base/words.h"
#include "facts/modality.h"
#include "facts/numerals.h"
#include "facts/occurrences.h"
#include "facts/sentence_state.h"
#include "facts/verb_class.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

Extent towards(int direction) { return direction > 0 ? kNotEarlier : kNotEarlier.reversed(); }

// Whether the noun has a superlative. In "the worst flood after that of 1995", "after" gives a rank
// and not a time.
bool is_ranked(const Parse& parse, TokenId noun) {
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (parse.words[id].head == noun && is_one_of(parse.words[id].penn, {Penn::kJjs, Penn::kRbs}))
      return true;
  }
  return false;
}

bool is_measured(const SentenceState& s, TokenId connective) {
  return std::ranges::any_of(s.result.facts, [&](const Fact& fact) {
    return fact.kind == Kind::kStep && fact.cue.end == connective;
  });
}

// "It closed in 1980, after the fire of 1985", "he lived there until his death".
void read_connective(SentenceState& s, TokenId token) {
  const Parse& parse = s.parse;
  const std::string_view word = parse.folded(token);
  const bool two_words =
      reads_from(parse, token, "prior to") || reads_from(parse, token, "ahead of");
  const bool until = is_one_of(word, {"until", "till"});
  const int direction = two_words || word == "before"                                        ? -1
                        : is_one_of(word, {"after", "following", "once", "since", "having"}) ? 1
                                                                                             : 0;
  if ((direction == 0 && !until) || is_measured(s, token)) return;
  // In a title, or with its verb left out: "and again after the retrial".
  if ((token > 0 && is_ascii_upper(parse.written(token).front()) &&
       parse.words[token - 1].pos != Pos::kPunct) ||
      parse.folded(token - 1) == "again")
    return;
  // "Until eleven".
  if (token + 1 < parse.size() && parse.words[token + 1].pos == Pos::kNum &&
      parse.words[token + 1].relation != Relation::kNummod)
    return;
  const auto other = s.complement_of(token + two_words);
  if (!other || other->kind == Point::Kind::kTime) return;
  const TokenId head = s.occurrence(other->index).head;
  if (s.clause(other->index) && parse.words[head].relation != Relation::kAdvcl) return;
  auto host = s.host_of({token, head + 1});
  // "Having qualified, she went on to fly".
  if (host && s.clause(host->id) && is_in(VerbClass::kImplicative, s.occurrence(host->id)) &&
      !s.date_of(Point::start(host->id))) {
    const auto verb = parse.child(s.occurrence(host->id).head, Relation::kXcomp);
    if (const auto id = verb ? s.result.occurrence_at(*verb) : std::nullopt; id && s.clause(*id))
      host->id = *id;
  }
  if (!host || host->id == other->index || is_ranked(parse, s.occurrence(host->id).head)) return;
  const TokenRange cue{token, token + 1 + two_words};
  if (until) {
    const Clause* clause = s.clause(host->id);
    const Point point = clause && clause->negated ? Point::start(host->id) : Point::end(host->id);
    s.add(Kind::kDate, *other, point, kSameMoment, cue, host->basis);
  } else {
    s.add(Kind::kOrder, *other, Point::start(host->id), towards(direction), cue, host->basis);
  }
}

struct Adverb {
  TokenRange cue;
  int direction = 1;
};

// Finds an adverb of a word or two that puts its clause after or before the previous event.
std::optional<Adverb> adverb_at(const SentenceState& s, TokenId at) {
  const Parse& parse = s.parse;
  const std::string_view word = parse.folded(at);
  const TokenRange one{at, at + 1};
  const TokenRange two{at, at + 2};
  if (reads_from(parse, at, "after|before that|this|which") && at + 1 < parse.size() &&
      parse.words[at + 1].pos == Pos::kPron)
    return Adverb{two, word == "after" ? 1 : -1};
  if (reads_from(parse, at, "prior to that|this ,")) return Adverb{{at, at + 3}, -1};
  if (reads_from(parse, at, "from there ,? he|she|they|we|i") ||
      reads_from(parse, at, "went on to") || reads_from(parse, at, "soon|shortly|long after ,"))
    return Adverb{two};
  const auto own = parse.words[at].clause;
  if (!own ||
      (parse.words[at].head != parse.clauses[*own].predicate && !s.time_at(parse.words[at].head)) ||
      parse.words[at].pos != Pos::kAdv || is_any(parse.folded(at + 1), "than|that|this") ||
      is_any(parse.folded(at - 1), "no|or|as|by|since|until"))
    return std::nullopt;
  // "Two years later" is a step, and "later in 1990" means late in that year.
  if (const auto time = s.time_at(at);
      time && (s.times[*time].meaning.period.amount || s.times[*time].tokens.start == at))
    return std::nullopt;
  // In "later writers agreed" it may be an adjective.
  if (is_one_of(word, {"earlier", "later"}) && at == 0 && parse.size() > 1 &&
      (parse.words[1].pos == Pos::kAdj || parse.words[1].penn == Penn::kNns))
    return std::nullopt;
  if (is_one_of(word, {"earlier", "previously", "beforehand"})) return Adverb{one, -1};
  if (is_one_of(word, {"later", "afterwards", "afterward", "subsequently", "thereafter"}) ||
      (word == "next" && at == 0) ||
      (word == "then" && parse.folded(at + 1) != "again" && !numeral_at(parse, at + 1)))
    return Adverb{one};
  // "Finally, …" introduces the last point of an argument, and "his brother finally retired"
  // follows the brother's story and not the previous event.
  const auto clause = parse.words[at].clause;
  const bool new_subject = clause && parse.clauses[*clause].subject &&
                           parse.words[*parse.clauses[*clause].subject].pos != Pos::kPron;
  return is_one_of(word, {"eventually", "finally", "ultimately"}) && at > 0 && !new_subject
             ? std::optional(Adverb{one})
             : std::nullopt;
}

void read_adverb(SentenceState& s, const Adverb& adverb) {
  const Parse& parse = s.parse;
  auto id = s.clause_around(adverb.cue.start);
  if (!id || !is_main_line(parse, *s.occurrence(*id).clause)) return;
  if (parse.folded(adverb.cue.start) == "went")
    id = s.clause_around(std::min(adverb.cue.end + 1, parse.size() - 1));
  if (!id) return;
  const Clause& clause = *s.clause(*id);
  // In "He then returned and taught from 1937", the conjoined verb is later too, and it has the
  // date.
  for (OccurrenceId next = *id + 1;
       next < s.result.occurrences.size() && adverb.direction > 0 && !s.date_of(Point::start(*id));
       ++next) {
    const Clause* joined = s.clause(next);
    if (joined && joined->type == ClauseType::kGapped &&
        joined->parent == s.occurrence(*id).clause && s.date_of(Point::start(next)))
      id = next;
  }
  // "First we cover 1914, then 1908" orders the text, and not the events.
  if (clause.tense == Tense::kPresent) return;
  std::optional<Point> point = Point::start(*id);
  const auto own = s.date_of(*point) ? s.date_of(*point) : s.date_of(Point::end(*id));
  if (own && clause.verb < s.times[*own].tokens.start &&
      s.times[*own].tokens.end <= adverb.cue.start) {
    // With its verb left out: "in Leeds until 1990 and then from 1985 in York".
    const std::uint32_t next = *own + 1 + s.starts_range(*own);
    const bool follows = next < s.time_count() && s.times[next].meaning.is_placed() &&
                         s.times[next].tokens.start >= adverb.cue.end &&
                         is_any(s.roles[next].preposition, "in|on|from|at") &&
                         parse.verbs_in({adverb.cue.end, s.times[next].tokens.start}) == 0;
    point = follows ? std::optional(Point::time(next)) : std::nullopt;
  } else if (adverb.direction > 0 &&
             (clause.aspect != Aspect::kNone || clause.verb != clause.predicate)) {
    // "He was then living in Rome" and "she had then left" mean at that time.
    return;
  }
  if (point)
    s.add(Kind::kOrder, Point::story(adverb.cue.start), *point, towards(adverb.direction),
          adverb.cue);
}

// "The audit was followed by a fine", "the fire preceded the flood", "a second volume followed".
void read_verb(SentenceState& s, OccurrenceId id) {
  const Parse& parse = s.parse;
  const Occurrence& occurrence = s.occurrence(id);
  const bool follow = occurrence.lemma == hash_text("follow");
  if (!follow && occurrence.lemma != hash_text("precede") &&
      occurrence.lemma != hash_text("predate"))
    return;
  if (parse.folded(occurrence.word + 1) == ":" || parse.words[occurrence.word].penn == Penn::kVbg)
    return;
  const bool by = parse.folded(occurrence.word + 1) == "by";
  const TokenRange cue{occurrence.word, occurrence.word + 1 + by};
  const auto point_of = [&](std::optional<TokenId> token) -> std::optional<Point> {
    const auto other = token ? s.result.occurrence_at(*token) : std::nullopt;
    return other && s.date_of(Point::start(*other)) ? std::optional(Point::start(*other))
                                                    : std::nullopt;
  };
  const auto agent = by ? std::optional(parse.words[cue.end - 1].head) : occurrence.object;
  auto second = point_of(agent);
  if (!second && s.date_of(Point::start(id)) && (by || !agent)) second = Point::start(id);
  if (!second || (agent && s.is_person(*agent)) ||
      is_ranked(parse, parse.head_of({0, parse.size()})))
    return;
  const Point first = point_of(occurrence.subject).value_or(Point::story(occurrence.word));
  const bool later = follow == (by || !agent);
  s.add(Kind::kOrder, first, *second, towards(later ? 1 : -1), cue);
}

}  // namespace

// "Between the two births" lies between the last two dates that were mentioned.
void read_between(SentenceState& s, TokenId token) {
  const bool is_named = token + 3 < s.parse.size() && s.parse.words[token + 3].pos == Pos::kNoun;
  const auto id = s.clause_around(token);
  if (!id || !s.date_of(Point::start(*id)) || (is_named && !names_event(s.parse, token + 3)))
    return;
  s.add(Kind::kOrder, Point::story(token), Point::start(*id), kNotEarlier, {token, token + 3},
        Basis::kGuessed)
      .probability = is_named ? 0.8F : 0.6F;
}

void read_order(SentenceState& s) {
  std::optional<ClauseId> ordered;
  for (TokenId token = 0; token < s.parse.size(); ++token) {
    const Word& word = s.parse.words[token];
    if (is_one_of(word.pos, {Pos::kNoun, Pos::kPropn, Pos::kPunct, Pos::kDet, Pos::kPron}))
      continue;
    if (!s.times.empty() && reads_from(s.parse, token, "between the two")) read_between(s, token);
    if (const auto adverb = s.times.empty() ? std::nullopt : adverb_at(s, token)) {
      // "It then finally closed" gives only one fact.
      if (std::exchange(ordered, word.clause) != word.clause) read_adverb(s, *adverb);
    } else {
      read_connective(s, token);
    }
  }
  for (OccurrenceId id = 0; id < s.result.occurrences.size() && !s.times.empty(); ++id) {
    if (s.clause(id)) read_verb(s, id);
  }
}

}  // namespace thence
