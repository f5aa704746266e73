#include <fmt/core.h>

#include "base/words.h"
#include "checks/findings.h"
#include "checks/gap.h"
#include "checks/registry.h"
#include "checks/rewrite.h"
#include "checks/stretch.h"
#include "checks/voice.h"
#include "discourse/identity.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

// How a length is tied to a stretch of time.
enum class Tie : std::uint8_t {
  kNone,
  kWithin,   // It may be shorter: "between 1990 and 2005 he spent three years abroad".
  kRepeats,  // It may be far shorter: "the one-hour tour runs from 9 am to 5 pm".
  kEqual,
};

// What has just one start and one end, and what may be held again and again.
constexpr std::string_view kSpans =
    "period|span|posting|term|reign|tenure|stint|spell|career|war|siege|occupation|rule|presidency|"
    "marriage|life|"
    "history|run|window|contract|lease|agreement|interval|hiatus|absence|exile|outage|closure|"
    "strike|stay|ban|gap";
constexpr std::string_view kSittings =
    "festival|conference|trip|tour|visit|meeting|workshop|study|voyage|expedition|course|"
    "programme|program|project|"
    "session|event|break|holiday|sale|summit|retreat|exhibition|fair|tournament|campaign|journey|"
    "flight|cruise|shift|"
    "seminar|webinar|lecture|call|experiment|survey|consultation|pilot|internship|residency|camp|"
    "mission|battle|"
    "conflict|training|class|talk|lockdown|shutdown|vacation|leave|sprint|hackathon|celebration|"
    "race|plan";

bool is_plain_length(const Draft& draft, TimeId id) {
  const Meaning& meaning = draft.time(id).meaning();
  if (meaning.form != Meaning::Form::kDuration || !meaning.period.amount || meaning.is_age ||
      !meaning.written.amount || meaning.period.unit == Grain::kQuarter ||
      meaning.period.unit == Grain::kWeekend) {
    return false;
  }
  const Parse& parse = draft.parse_of(id);
  const TokenRange tokens = draft.tokens(id);
  const TokenRange counted{tokens.start + (parse.folded(tokens.start) == "more"), tokens.end};
  return !find_any(parse, counted,
                   "first|last|final|remaining|more|further|additional|extra|another") &&
         !is_any(draft.word_before(id),
                 "aged|every|each|by|within|per|to|than|another|further|additional") &&
         !reads_from(parse, tokens.end,
                     "-? "
                     "old|each|every|per|a|an|after|before|later|earlier|ahead|behind|late|early|"
                     "apart|longer|"
                     "shorter|more|less|into|short|prior|daily|weekly|annually|out") &&
         !reads_from(parse, tokens.end, "at a time") &&
         !reads_from(parse, tokens.end, "of which|them|it|that|those");
}

// For "a ten-year term", the noun. It may follow a word or two of its own.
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
  const auto verbs = std::ranges::count_if(
      parse.clauses, [&](const Clause& clause) { return joint.contains(clause.verb); });
  const bool one_clause =
      fronted && verbs == 1 && parse.clauses.size() == 1 && draft.word_before(stretch.start) != "(";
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

bool contradicts(Tie tie, const Meaning& length, const Gap& gap) {
  const Fit fit = fit_of(length, gap);
  const double share =
      *seconds_in(length.period) / std::max(gap.seconds, seconds_in(gap.from.grain));
  // Eight hours from Monday to Friday, or 180 days from September to June, are not spent in one go.
  const bool other_scale = length.period.unit <= Grain::kDay &&
                           gap.from.grain > std::max(length.period.unit, Grain::kHour) &&
                           fit == Fit::kTooShort;
  if (fit == Fit::kFits || other_scale) return false;
  if (fit == Fit::kTooLong) return true;
  return tie == Tie::kEqual ? share > 0.05 : tie == Tie::kRepeats && share > 0.3;
}

// "From 1990 to 1995 and again from 2000": the length may be of both.
bool is_one_of_several(const Draft& draft, const Stretch& stretch) {
  const auto is_listed = [&](TimeId second) {
    const auto joint = draft.between(second - 1, second);
    return joint && draft.time(second).calendar && draft.time(second - 1).calendar &&
           reads_as(draft.parse_of(second), *joint,
                    ")? ,|;? and|or|&? then|again|later? again? from|between|in|(?");
  };
  return is_listed(stretch.start) || is_listed(stretch.end + 1) ||
         has_any(
             draft.parse_of(stretch.end),
             "each|every|except|excluding|break|breaks|interrupt*|intermittent*|apart|minus|lunch|"
             "combined|cumulative");
}

// "The ten-year plan (2010–2015) was abandoned": the length is the one that was intended.
bool was_cut_short(const Draft& draft, TimeId id, const Gap& gap) {
  return noun_measured(draft, id) && fit_of(draft.time(id).meaning(), gap) == Fit::kTooLong &&
         has_any(draft.parse_of(id),
                 "abandoned|aborted|cancelled|canceled|curtailed|scrapped|halfway|prematurely|"
                 "unfinished|intended|cut");
}

void report(const Draft& draft, TimeId id, const Stretch& stretch, const Gap& gap,
            Findings& findings) {
  const Time& length = draft.time(id);
  const Period& period = length.meaning().period;
  Diagnostic& found =
      findings.add(length.range, fmt::format(R"(From {} to {} is {}, not "{}".)",
                                             draft.prose(stretch.start), draft.prose(stretch.end),
                                             gap.describe(period.unit), draft.prose(id)));
  found.related.push_back({draft.time(stretch.start).range, "The start."});
  found.related.push_back({draft.time(stretch.end).range, "The end."});
  if (length.meaning().working_days || period.unit < gap.from.grain) return;
  // Days are counted with both the first and the last.
  const bool inclusive = period.unit == Grain::kDay && gap.from.grain == Grain::kDay;
  offer(found, change_amount(draft, id, gap.count(period.unit) + inclusive));
  if (length.meaning().modifier <= TimeModifier::kNearly) {
    offer(found, change_time(draft, stretch.end,
                             shifted(other_end(gap, period, 1), inclusive ? -1 : 0, Grain::kDay)));
  }
  drop_lone_fix(found);
}

void check_against(const Draft& draft, const Stretch& stretch, Findings& findings) {
  const TimeId first = stretch.start - std::min<TimeId>(stretch.start, 1);
  const auto end = std::min<std::size_t>(stretch.end + 2, draft.analysis().times.size());
  for (TimeId id = first; id < end; ++id) {
    if (!is_plain_length(draft, id)) continue;
    const Tie tie = tie_of(draft, id, stretch);
    const auto gap =
        tie == Tie::kNone ? std::nullopt : gap_between(draft, stretch.start, stretch.end);
    if (!gap || gap->is_reversed() || gap->from.grain > Grain::kYear ||
        !contradicts(tie, draft.time(id).meaning(), gap->forward()))
      continue;
    if (is_one_of_several(draft, stretch) || owns_up(draft, draft.time(id).sentence)) continue;
    if (was_cut_short(draft, id, gap->forward())) continue;
    report(draft, id, stretch, gap->forward(), findings);
  }
}

// "Has been mayor for ten years, since 2019", in a dated document.
void check_against_today(const Draft& draft, TimeId id, Findings& findings) {
  const auto joint = draft.between(id, id + 1);
  const auto& today = draft.analysis().date.value;
  if (!joint || !today || draft.word_before(id) != "for" || !draft.time(id + 1).written.year ||
      !reads_as(draft.parse_of(id), *joint, "now? ,|(|-- ever? since") ||
      !is_plain_length(draft, id)) {
    return;
  }
  const Parse& parse = draft.parse_of(id);
  const auto clause = parse.words[draft.role(id).head].clause;
  const auto since = firm_date(draft, id + 1);
  const auto gap = since ? gap_between(*since, *today) : std::nullopt;
  if (!clause || parse.clauses[*clause].tense != Tense::kPresent || !gap || gap->seconds < 0 ||
      is_quoted(draft, id) || fit_of(draft.time(id).meaning(), *gap) == Fit::kFits) {
    return;
  }
  const Period& period = draft.time(id).meaning().period;
  Diagnostic& found =
      findings.add(draft.time(id).range,
                   fmt::format(R"(From {} to the document's date is {}, not "{}".)",
                               draft.prose(id + 1), gap->describe(period.unit), draft.prose(id)));
  found.related.push_back({draft.time(id + 1).range, "The start."});
  offer(found, change_amount(draft, id, gap->count(period.unit)));
  offer(found, change_time(draft, id + 1, other_end(*gap, period, -1)));
  drop_lone_fix(found);
}

void run(const Draft& draft, SentenceId sentence, Findings& findings) {
  for (const Stretch& stretch : find_stretches(draft, sentence))
    check_against(draft, stretch, findings);
  for (const TimeId id : draft.times_in(sentence)) check_against_today(draft, id, findings);
}

}  // namespace

const Check kDurationMismatch{
    .name = "duration-mismatch",
    .what = "Finds a length of time that disagrees with its start and end.",
    .why =
        "One of the three figures is wrong, often because only one was brought up to date. "
        "Rounding, counting both ends, and hedges such as \"nearly\" are allowed for.",
    .flagged = "He ran the mill for «ten years», from 2001 to 2008.",
    .accepted = "He ran the mill for nearly ten years, from 2001 to 2010.",
    .run = run,
};

}  // namespace thence::checks
