#include "checks/length_tie.h"

#include "base/words.h"
#include "discourse/identity.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

// What has just one start and one end, and what may be held again and again.
constexpr std::string_view kSpans =
    "period|span|posting|term|reign|tenure|stint|spell|career|war|siege|occupation|rule|presidency|"
    "marriage|life|history|run|window|contract|lease|agreement|interval|hiatus|absence|exile|"
    "outage|closure|strike|stay|ban|gap";
constexpr std::string_view kSittings =
    "festival|conference|trip|tour|visit|meeting|workshop|study|voyage|expedition|course|programme|"
    "program|project|session|event|break|holiday|sale|summit|retreat|exhibition|fair|tournament|"
    "campaign|journey|flight|cruise|shift|seminar|webinar|lecture|call|experiment|survey|"
    "consultation|pilot|internship|residency|camp|mission|battle|conflict|training|class|talk|"
    "lockdown|shutdown|vacation|leave|sprint|hackathon|celebration|race|plan";

Tie tie_of_noun(std::string_view noun) {
  // These sit on only some of the days.
  if (is_any(noun, "trial|hearing|inquest|inquiry")) return Tie::kWithin;
  return is_any(noun, kSpans) ? Tie::kEqual : is_any(noun, kSittings) ? Tie::kRepeats : Tie::kNone;
}

bool has_verb_in(const Parse& parse, TokenRange range) {
  for (TokenId id = range.start; id < range.end; ++id) {
    if (is_one_of(parse.words[id].pos, {Pos::kVerb, Pos::kAux})) return true;
  }
  return false;
}

// The length is how long the subject did something: "served for ten years", "spent ten years".
bool is_time_spent(const Draft& draft, TimeId id) {
  const Parse& parse = draft.parse_of(id);
  return is_any(draft.word_before(id),
                "for|his|her|spent|spend|spends|served|lasted|lasts|last|took|takes") &&
         !has_any(parse,
                  "sentenc*|jailed|imprisoned|banned|suspend*|disqualif*|extend*|renew*|valid|"
                  "retain*|kept|stored");
}

// "For ten years, from 2001 to 2008", "a ten-year term (2001–2008)".
Tie tie_before(const Draft& draft, TimeId id, const Stretch& stretch) {
  const Parse& parse = draft.parse_of(id);
  const auto noun = noun_measured(draft, id);
  const TokenRange joint{noun ? *noun + 1 : draft.tokens(id).end, opener_of(draft, stretch)};
  if (joint.start > joint.end) return Tie::kNone;
  const bool set_off = reads_as(parse, joint, "long|'? ,|(|--|:|- i.e.|namely? ,?");
  const bool runs =
      reads_as(parse, joint,
               ",|(? which|that|and|it? will|shall|is|was? be? "
               "run*|ran|last*|span*|stretch*|extend*|cover*|held|took|take*|scheduled|"
               "begin*|began|start*|commenc*|effective|open* place? on|in|at|for?");
  const bool bounds_only = stretch.kind == Stretch::Kind::kBetween;
  if (noun) {
    const Tie tie = tie_of_noun(parse.folded(*noun));
    if (!joint.empty() && !set_off && !runs) {
      return joint.size() <= 5 && !has_verb_in(parse, joint) &&
                     is_any(parse.folded(joint.start), "as|at|in|with|of") && tie == Tie::kEqual &&
                     !bounds_only
                 ? tie
                 : Tie::kNone;
    }
    const bool definite = parse.folded(draft.tokens(id).start - 1) == "the";
    return bounds_only && tie != Tie::kNone && !set_off && !definite && !runs ? Tie::kWithin : tie;
  }
  if (set_off || runs) return Tie::kEqual;
  if (joint.empty()) {
    const bool definite =
        parse.folded(draft.tokens(id).start) == "the" || draft.word_before(id) == "the";
    return bounds_only && !definite ? Tie::kWithin : Tie::kEqual;
  }
  if (draft.word_before(id) == "took" && reads_as(parse, joint, "to * ,|(|--")) return Tie::kEqual;
  // "Ten years as mayor, from 2001 to 2008".
  if (joint.size() > 7 || has_verb_in(parse, joint) ||
      !is_any(parse.folded(joint.start), "as|at|in|with|on|there|abroad|of") ||
      find_any(parse, joint, "for|and|but|over|during")) {
    return Tie::kNone;
  }
  const bool apposed = is_any(parse.folded(joint.end - 1), ",|(|--");
  if (!is_time_spent(draft, id) && !is_any(draft.word_before(id), "after|his|her|their|its|my"))
    return Tie::kNone;
  return apposed && !bounds_only ? Tie::kEqual : Tie::kWithin;
}

// "From 2001 to 2008, a span of ten years", "joined in 2001 and left in 2008, after ten years".
Tie tie_after(const Draft& draft, TimeId id, const Stretch& stretch) {
  const Parse& parse = draft.parse_of(id);
  const TokenRange joint{draft.tokens(stretch.end).end, draft.tokens(id).start};
  const TokenId end = draft.tokens(id).end;
  if (joint.start > joint.end) return Tie::kNone;
  if (const auto noun = noun_measured(draft, id)) {
    return reads_as(parse, joint,
                    "inclusive? )? ,|(|--|:|was|is after|ending? a|an|his|her|its|their")
               ? tie_of_noun(parse.folded(*noun))
               : Tie::kNone;
  }
  const bool total = reads_as(parse, joint,
                              "inclusive? )? ,|(|--|:|- for? a "
                              "gap|total|period|span|stretch|term|run|duration|reign|tenure of");
  if (total)
    return stretch.kind == Stretch::Kind::kBetween && find_any(parse, joint, "total") ? Tie::kWithin
                                                                                      : Tie::kEqual;
  if (reads_as(parse, joint,
               ")? ,|(|--|:|-? which|that|i.e.|and? ,? "
               "is|was|makes|lasting|lasted|spanning|spanned|i.e. for?") ||
      reads_as(parse, joint, ",? having lasted|run|served|taken for?") ||
      reads_as(parse, joint, ", taking|lasted|took|went|continued on? for?")) {
    return Tie::kEqual;
  }
  const bool ends = end + 1 >= parse.size() || is_any(parse.folded(end), ")|,|;|--");
  const bool fronted = !has_verb_in(parse, {0, draft.tokens(stretch.start).start});
  // "Between 1914 and 1918, six years of war emptied the village."
  if (fronted && reads_as(parse, joint, ",") &&
      reads_from(parse, end,
                 "of civil? war|warfare|fighting|conflict|drought|famine|occupation|unrest|"
                 "negotiation*|talks|recession|construction")) {
    return Tie::kWithin;
  }
  // "Debts due between 1988 and 1991, over 15 years" may be a length of something else.
  if (stretch.kind == Stretch::Kind::kBetween && parse.folded(joint.end) == "over")
    return Tie::kNone;
  if (reads_as(parse, joint, "inclusive? ,|(|--|:|- for|or? just|only|fully|exactly|all?")) {
    return ends || (!fronted && !has_verb_in(parse, {end, parse.size()})) ? Tie::kEqual
                                                                          : Tie::kNone;
  }
  if (reads_as(parse, joint, ",? after just|only?") && stretch.kind == Stretch::Kind::kTold) {
    const bool whole =
        ends ||
        reads_from(
            parse, end,
            "of service|marriage|work|fighting|construction|operation|trading|business|war") ||
        parse.folded(end) == "away" ||
        reads_from(parse, end,
                   "in|at|with the? "
                   "office|post|job|role|charge|company|firm|club|sea|business|power|helm");
    return whole ? Tie::kEqual : Tie::kNone;
  }
  // "From 2001 to 2008 she was mayor for ten years."

  const bool one_clause = fronted && parse.verbs_in(joint) == 1 && parse.clauses.size() == 1 &&
                          draft.word_before(stretch.start) != "(";
  return one_clause && is_time_spent(draft, id) ? Tie::kWithin : Tie::kNone;
}

// "It lasted six weeks", "those ten years", in the sentence beside that of the stretch.
Tie tie_across(const Draft& draft, TimeId id, const Stretch& stretch) {
  const Parse& parse = draft.parse_of(id);
  const Parse& other = draft.parse_of(stretch.start);
  const TokenId start = draft.tokens(id).start;
  const bool follows = id > stretch.end;
  if (stretch.kind == Stretch::Kind::kBetween && !follows) return Tie::kNone;
  const auto noun = noun_measured(draft, id);
  if (follows && reads_up_to(parse, start, noun ? "that|this" : "those|these")) {
    return noun ? tie_of_noun(parse.folded(*noun)) : Tie::kEqual;
  }
  const bool one_clause = other.clauses.size() <= (stretch.kind == Stretch::Kind::kTold ? 2 : 1);
  if (!one_clause || other.clauses.empty() || draft.role(stretch.start).in_brackets)
    return Tie::kNone;
  if (follows && noun && start <= 2 && is_any(draft.word_before(id), "his|her|their|its")) {
    return is_any(parse.folded(*noun), "tenure|reign|term|stint|presidency|rule|run") ? Tie::kEqual
                                                                                      : Tie::kNone;
  }
  if (noun || draft.times_in(draft.time(id).sentence).size() > 1) return Tie::kNone;
  if (follows && reads_as(parse, {0, start}, "that|this is|was|'s|makes a? total|period|span? of?"))
    return Tie::kEqual;
  const auto clause = parse.words[draft.role(id).head].clause;
  if (!clause ||
      !reads_up_to(
          parse, start,
          "lasted|lasts|last|ran|took|spanned|continued|reigned|ruled|on for? only|just|exactly?"))
    return Tie::kNone;
  const auto own = subject_of(parse, *clause);
  const auto theirs = subject_of(other, 0);
  if (!own || !theirs || parse.clauses[*clause].type != ClauseType::kMain) return Tie::kNone;
  const std::string_view later = follows ? parse.folded(*own) : other.folded(*theirs);
  const bool same = is_any(later, "it|he|she") || (parse.folded(*own) == other.folded(*theirs) &&
                                                   parse.folded(*own - 1) == "the");
  if (same) return Tie::kRepeats;
  // "We left on 2 May and arrived on 9 May. The voyage took three weeks."
  return follows && parse.folded(*own - 1) == "the" && stretch.kind == Stretch::Kind::kTold &&
                 tie_of_noun(parse.folded(*own)) != Tie::kNone
             ? Tie::kRepeats
             : Tie::kNone;
}

}  // namespace

Tie tie_of(const Draft& draft, TimeId id, const Stretch& stretch) {
  const SentenceId sentence = draft.time(id).sentence;
  const SentenceId first = draft.time(stretch.start).sentence;
  const SentenceId last = draft.time(stretch.end).sentence;
  if (id < stretch.start && sentence == first) return tie_before(draft, id, stretch);
  if (id > stretch.end && sentence == last) return tie_after(draft, id, stretch);
  if (id > stretch.start && id < stretch.end) {
    // "Began in 1990 and lasted five years, until 1998".
    const auto joint = draft.between(id, stretch.end);
    return joint && reads_as(draft.parse(last), *joint,
                             ",? until|till|through|ending|ended|finishing on|in|at?")
               ? Tie::kEqual
               : Tie::kNone;
  }
  const bool beside =
      (sentence == last + 1 || sentence + 1 == first) && draft.in_one_paragraph(sentence, first);
  return beside ? tie_across(draft, id, stretch) : Tie::kNone;
}

std::optional<TokenId> noun_measured(const Draft& draft, TimeId id) {
  const Parse& parse = draft.parse_of(id);
  TokenId at = draft.tokens(id).end;
  const bool plural = parse.folded(at - 1).ends_with('s');
  if (plural || at >= parse.size() ||
      !is_one_of(parse.words[at].pos, {Pos::kNoun, Pos::kAdj, Pos::kPropn}))
    return std::nullopt;
  while (at + 1 < parse.size() && is_one_of(parse.words[at + 1].pos, {Pos::kNoun, Pos::kPropn}) &&
         parse.words[at + 1].time_tag == TimeTag::kOutside &&
         !is_any(parse.folded(at + 1), "runs|starts|ends")) {
    ++at;
  }
  return at;
}

}  // namespace thence::checks
