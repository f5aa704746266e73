#include "facts/tense_frame.h"

#include "base/words.h"
#include "text/token_patterns.h"
#include "timex/time_role.h"

namespace thence {
namespace {

using Form = TenseFrame::Form;
using Link = TimeExpression::Link;
using Attachment = TenseFrame::Attachment;

// The most tokens between a verb and a date that follows it.
constexpr TokenId kReach = 12;

constexpr std::string_view kTemporalPrepositions =
    "in|on|at|during|by|until|till|through|since|from|between|before|after|for|around|starting|"
    "beginning";

bool is_nominal(const Parse& parse, TokenId id) {
  return id < parse.size() && is_one_of(parse.words[id].pos, {Pos::kNoun, Pos::kPropn});
}

// "The 2019 figures", "in 1990 terms", "2019's harvest".
bool modifies_noun(const Parse& parse, TokenRange tokens) {
  const Word& head = parse.words[parse.head_of(tokens)];
  return parse.folded(tokens.end) == "'s" ||
         (head.head >= tokens.end && is_nominal(parse, head.head) &&
          parse.folded(tokens.end) != ":" && parse.words[head.head].time_tag == TimeTag::kOutside &&
          is_one_of(head.relation, {Relation::kCompound, Relation::kNummod, Relation::kAmod,
                                    Relation::kNmodPoss}));
}

// The first auxiliary, or else the verb.
TokenId finite_word(const Parse& parse, const Clause& clause) {
  if (clause.modal) return *clause.modal;
  for (TokenId id = clause.extent.start; id < clause.verb; ++id) {
    const Word& word = parse.words[id];
    if (word.head == clause.predicate && word.pos == Pos::kAux) return id;
  }
  return clause.verb;
}

Form finite_form(const Parse& parse, const Clause& clause, std::string_view preposition) {
  const bool perfect = clause.aspect >= Aspect::kPerfect;
  // "He will have left in 2015" is a guess about the past.
  if (clause.tense == Tense::kFuture)
    return !perfect || preposition == "by" ? Form::kFuture : Form::kNone;
  if (clause.modal)
    return perfect || parse.folded(*clause.modal) == "would" ? Form::kNone : Form::kModal;
  return clause.tense == Tense::kPast || perfect ? Form::kPast : Form::kPresent;
}

bool is_infinitive(const Parse& parse, const Clause& clause) {
  return clause.marker && parse.folded(*clause.marker) == "to";
}

// A verb with no tense of its own takes that of the verb above it.
void read_form(const Parse& parse, ClauseId id, TenseFrame& frame) {
  bool looks_ahead = false;
  for (std::optional<ClauseId> at = id; at; at = parse.clauses[*at].parent) {
    const Clause& clause = parse.clauses[*at];
    const bool infinitive = is_infinitive(parse, clause);
    if (infinitive && clause.aspect >= Aspect::kPerfect) return;
    const TokenId word = finite_word(parse, clause);
    // "Is to open".
    if (infinitive && is_any(parse.folded(*clause.marker - 1), "is|are|was|were")) {
      frame.cue = *clause.marker - 1;
      frame.form = is_any(parse.folded(frame.cue), "is|are") ? Form::kProspective : Form::kNone;
      return;
    }
    if (clause.finite && !infinitive) {
      frame.cue = word;
      frame.form = finite_form(parse, clause, frame.preposition);
      if (looks_ahead && frame.form == Form::kPresent) frame.form = Form::kProspective;
      if (looks_ahead && frame.form == Form::kPast) frame.form = Form::kNone;
      return;
    }
    // "Coming in May" has no verb above it.
    if (!infinitive && (parse.words[clause.verb].penn != Penn::kVbg || !clause.parent) &&
        parse.words[clause.predicate].relation != Relation::kXcomp) {
      frame.cue = clause.verb;
      frame.form = looks_ahead ? Form::kProspective : Form::kParticiple;
      return;
    }
    // "His promise to balance the budget" may have been made at any time.
    if (!clause.parent || parse.words[clause.predicate].relation == Relation::kAcl) return;
    looks_ahead = looks_ahead || infinitive;
  }
}

Attachment attachment_after_verb(const Parse& parse, const Clause& clause, TokenId phrase) {
  const TokenRange between{clause.verb + 1, std::max(phrase, clause.verb + 1)};
  if (between.size() > kReach || parse.verbs_in(between) > 0) return Attachment::kLoose;
  Attachment attachment = Attachment::kAdjacent;
  for (TokenId id = between.start; id < between.end; ++id) {
    const Word& word = parse.words[id];
    const bool second_conjunct = word.pos == Pos::kCconj && id + 1 == phrase;
    if (word.pos == Pos::kSconj || second_conjunct ||
        is_any(parse.folded(id),
               "about|after|before|following|since|until|than|as|from|despite|like|against|versus|"
               "vs|but|(|;|:|--"))
      return Attachment::kLoose;
    if (id != clause.predicate && word.time_tag == TimeTag::kOutside &&
        (is_nominal(parse, id) || word.pos == Pos::kNum))
      attachment = Attachment::kPhrase;
  }
  return attachment;
}

bool ends_plain_object(const Parse& parse, const Clause& clause, TokenId phrase) {
  const auto object = parse.child(clause.predicate, Relation::kObj);
  if (!object || *object + 1 != phrase || parse.words[*object].event != EventClass::kNone)
    return false;
  for (TokenId id = clause.verb + 1; id < *object; ++id) {
    if (is_one_of(parse.words[id].pos, {Pos::kAdp, Pos::kNum})) return false;
  }
  return true;
}

// The clause of the last verb before the phrase, if that is the clause `own` or its complement:
// "open" in "is due to open in May".
ClauseId nearest_clause(const Parse& parse, ClauseId own, TokenId phrase) {
  for (ClauseId inner = own + 1; inner < parse.clauses.size(); ++inner) {
    const Clause& clause = parse.clauses[inner];
    if (clause.verb >= phrase) break;
    if (clause.parent == own && parse.words[clause.predicate].relation == Relation::kXcomp)
      own = inner;
  }
  return own;
}

}  // namespace

std::optional<TenseFrame> tense_frame(const Parse& parse, std::span<const TimeExpression> times,
                                      std::uint32_t time) {
  if (time + 1 < times.size() && times[time + 1].link != Link::kNone) return std::nullopt;
  const TimeExpression& last = times[time];
  while (time > 0 && times[time].link != Link::kNone) --time;
  const TokenRange tokens{times[time].tokens.start, last.tokens.end};
  // "1987/88" is the name of a year that has begun before its second half.
  if (parse.folded(last.tokens.start - 1) == "/") return std::nullopt;
  if (modifies_noun(parse, last.tokens) || modifies_noun(parse, tokens)) return std::nullopt;

  const TimeRole role = role_of(parse, tokens);
  TenseFrame frame{.cue = role.governor.value_or(role.head)};
  TokenId phrase = tokens.start;
  if (reads_up_to(parse, phrase, "no|not earlier|later|sooner than")) {
    frame.preposition = "by";
    phrase -= 3;
  } else if (is_any(parse.folded(phrase - 1), kTemporalPrepositions)) {
    frame.preposition = parse.folded(--phrase);
  } else if (phrase > 0 && parse.words[phrase - 1].pos == Pos::kAdp &&
             parse.words[phrase - 1].relation != Relation::kCompoundPrt) {
    // "In the spring of 1990" is led by its first preposition.
    if (parse.folded(phrase - 1) != "of" || !is_any(role.preposition, kTemporalPrepositions))
      return std::nullopt;
    frame.preposition = role.preposition;
  } else if (last.meaning.root().written.year && last.meaning.fields.grain >= Grain::kYear &&
             last.meaning.modifier == TimeModifier::kNone && parse.folded(phrase - 1) != "due") {
    // A year with no preposition is a name, a citation or a count.
    return std::nullopt;
  }
  // "An increase on 1986" compares, and "at 1400" is a time of day.
  const Grain grain = last.meaning.fields.grain;
  if ((frame.preposition == "on" && grain > Grain::kWeekend) ||
      (frame.preposition == "at" && grain >= Grain::kYear && tokens.size() == 1))
    return std::nullopt;

  const std::optional<ClauseId> around = parse.words[role.head].clause;
  if (!around) return frame;
  const ClauseId id = nearest_clause(parse, *around, phrase);
  const Clause& clause = parse.clauses[id];
  frame.clause = id;
  read_form(parse, id, frame);
  if (clause.verb < phrase) {
    frame.attachment = attachment_after_verb(parse, clause, phrase);
    frame.after_plain_object =
        frame.attachment == Attachment::kPhrase && ends_plain_object(parse, clause, phrase);
  } else if (role.governor == clause.predicate && !role.in_brackets &&
             is_one_of(role.relation, {Relation::kObl, Relation::kOblUnmarked})) {
    frame.attachment = parse.verbs_in({tokens.end, clause.verb}) == 0 ? Attachment::kAdjacent
                                                                      : Attachment::kPhrase;
  }
  return frame;
}

}  // namespace thence
