#include <algorithm>
#include <utility>

#include "base/words.h"
#include "checks/dating.h"
#include "checks/findings.h"
#include "checks/implied_order.h"
#include "checks/milestones.h"
#include "checks/precedence.h"
#include "checks/registry.h"
#include "checks/voice.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

// 1 if the word puts its clause after the one before, -1 if before it, or else 0.
int direction_of(const Draft& draft, Place place) {
  const Parse& parse = draft.parse(place.sentence);
  const TokenId at = place.token;
  const std::string_view word = parse.folded(at);
  if (is_one_of(word, {"that", "this", "which"})) {
    if (!reads_from(parse, at + 1, ",|he|she|it|they|we|i|the|in|on")) return 0;
    return parse.folded(at - 1) == "after"                                          ? 1
           : parse.folded(at - 1) == "before" || reads_up_to(parse, at, "prior to") ? -1
                                                                                    : 0;
  }
  if (word == "there") return reads_from(parse, at - 1, "from there ,? he|she|they|we|i");
  if (word == "next") return at == 0 && parse.folded(1) == "," ? 1 : 0;
  if (word == "followed")
    return is_one_of(parse.folded(at + 1), {"in", "on"}) &&
           !is_any(parse.folded(at - 1), "was|were|been|be");
  if (word == "went") return reads_from(parse, at + 1, "on to");
  if (word == "after") return reads_from(parse, at - 1, "soon|shortly|long after ,");
  if (parse.words[at].pos != Pos::kAdv) return 0;
  if (word == "then") {
    const auto& thens = draft.analysis().thens;
    const auto then = std::ranges::lower_bound(thens, place, {}, &Then::place);
    const bool sequential =
        then != thens.end() && then->place == place && then->then_class == ThenClass::kSequential;
    return sequential && parse.folded(at - 1) != "but" && parse.folded(at + 1) != "again" ? 1 : 0;
  }
  const int direction = is_one_of(word, {"later", "afterwards", "afterward", "subsequently",
                                         "thereafter", "eventually", "finally", "ultimately"})
                            ? 1
                        : is_one_of(word, {"earlier", "previously", "beforehand"}) ? -1
                                                                                   : 0;
  // "Finally, …" brings the last point of an argument.
  if (at == 0 && is_one_of(word, {"finally", "ultimately"})) return 0;
  if (direction == 0 || is_any(parse.folded(at + 1), "than|that|this") ||
      is_any(parse.folded(at - 1), "no|or|as|mentioned|noted|described"))
    return 0;
  // "Two years later" is for offset-mismatch, and "later in 1990" means late in that year.
  for (const TimeId id : draft.times_in(place.sentence)) {
    const bool counted = draft.time(id).meaning().period.amount || draft.tokens(id).start == at;
    if (draft.tokens(id).contains(at) && counted) return 0;
  }
  return direction;
}

// The last date told before this one, if all the dates of its sentence conflict with it.
std::optional<TimeId> conflicting_date_before(const Draft& draft, TimeId time, int direction) {
  const SentenceId own = draft.time(time).sentence;
  std::optional<TimeId> nearest;
  for (TimeId other = time; other-- > draft.passage().first_time(back_from(own, 1));) {
    const SentenceId sentence = draft.time(other).sentence;
    if (!draft.time(other).calendar) continue;
    if (nearest && sentence != draft.time(*nearest).sentence) break;
    const bool birth = draft.word_before(other) == "(" ||
                       reads_up_to(draft.parse(sentence), draft.tokens(other).start, "born in|on?");
    if (!conflicts(draft, time, other, direction) && (!birth || !nearest)) return std::nullopt;
    if (!nearest) nearest = other;
  }
  return nearest && draft.in_one_paragraph(draft.time(*nearest).sentence, own) ? nearest
                                                                               : std::nullopt;
}

// The clause whose event happens at this time, or goes on from it: "taught from 1990 to 1995".
std::optional<ClauseId> clause_placed(const Draft& draft, TimeId id) {
  const TimeId start = draft.time(id).range_start.value_or(id);
  if (draft.word_before(start) != "from") return clause_dated(draft, id);
  const Parse& parse = draft.parse_of(start);
  const auto governor = draft.role(start).governor;
  const auto clause = governor ? parse.words[*governor].clause : std::nullopt;
  if (!clause || parse.clauses[*clause].predicate != governor ||
      is_any(parse.folded(parse.clauses[*clause].verb), "dat*|backdat*|appli*|mov*|chang*"))
    return std::nullopt;
  // "Bought a car from 1960".
  const bool lasts = draft.role(start).starts_range || *governor + 2 == draft.tokens(start).start;
  return lasts && draft.time(start).calendar ? clause : std::nullopt;
}

// The date of a clause, or of what it goes on to do, or else of its start.
std::optional<TimeId> date_told(const Draft& draft, SentenceId sentence, ClauseId clause) {
  if (const auto date = date_of(draft, sentence, clause)) return date;
  const Parse& parse = draft.parse(sentence);
  if (reads_from(parse, parse.clauses[clause].verb, "went on to") &&
      clause + 1 < parse.clauses.size())
    return date_of(draft, sentence, clause + 1);
  for (const TimeId id : draft.times_in(sentence)) {
    if (draft.word_before(id) == "from" && clause_placed(draft, id) == clause) return id;
  }
  return std::nullopt;
}

// "… in 2005, and then … in 2001".
void check_sequence(const Draft& draft, Place place, int direction, Findings& findings) {
  const Parse& parse = draft.parse(place.sentence);
  const auto clause = parse.words[place.token].clause;
  const auto time = clause ? date_told(draft, place.sentence, *clause) : std::nullopt;
  if (!time || !is_main_line(parse, *clause) || !is_factual(parse, *clause)) return;
  const Clause& own = parse.clauses[*clause];
  if (direction > 0 && (own.aspect == Aspect::kPerfect || own.verb != own.predicate)) return;
  // "His brother finally retired" ends the brother's story, and not the one just told.
  if (is_one_of(parse.folded(place.token), {"eventually", "finally", "ultimately"}) &&
      own.subject && parse.words[*own.subject].pos != Pos::kPron)
    return;
  if (place.token > own.verb && place.token + 3 < draft.tokens(*time).start) return;

  const auto nearest = conflicting_date_before(draft, *time, direction);
  if (!nearest) return;
  const Parse& before = draft.parse_of(*nearest);
  const auto dated = clause_placed(draft, *nearest);
  if (!dated || !is_main_line(before, *dated) || !is_factual(before, *dated) ||
      is_quoted(draft, *nearest) != is_quoted(draft, *time))
    return;
  if (&before == &parse && dated == clause) return;
  // A clause in between may have looked back or ahead, and a report may be later than its news.
  const auto looks_away = [&](const Clause& each) {
    return each.verb > before.clauses[*dated].verb && &each != &own &&
           each.aspect == Aspect::kPerfect;
  };
  if (std::ranges::any_of(before.clauses, looks_away) ||
      before.child(before.clauses[*dated].predicate, Relation::kCcomp) ||
      has_any_in(draft, draft.time(*nearest).sentence, place.sentence,
                 "back|backward*|sequel|prequel|reverse|flashback*|novel|film|story|chapter|rank*|"
                 "travel*")) {
    return;
  }
  const bool two_words = is_one_of(parse.folded(place.token), {"that", "this", "which", "there"});
  const TokenRange cue{place.token - two_words - (parse.folded(place.token - 1) == "to"),
                       place.token + 1 + (parse.folded(place.token) == "went")};
  report_order(draft, {place.sentence, cue}, *time, *nearest, direction, findings);
}

// The clause that "after …" or "before …" is said of.
std::optional<ClauseId> host_of(const Parse& parse, TokenId connective) {
  const TokenId head = parse.words[connective].head;
  const auto inner = parse.words[head].clause;
  if (!inner || head <= connective) return std::nullopt;
  const Clause& clause = parse.clauses[*inner];
  if (clause.predicate == head)
    return parse.words[head].relation == Relation::kAdvcl ? clause.parent : std::nullopt;
  const bool on_verb = parse.words[head].head == clause.predicate;
  return on_verb || parse.folded(connective - 1) == "," ? inner : std::nullopt;
}

// "It closed in 1980, after the fire of 1985."
void check_connective(const Draft& draft, Place place, Findings& findings) {
  const Parse& parse = draft.parse(place.sentence);
  const std::string_view word = parse.folded(place.token);
  const Place last{place.sentence, place.token + (word == "prior" || word == "ahead")};
  const auto host = host_of(parse, place.token);
  const auto time = host ? date_of(draft, place.sentence, *host) : std::nullopt;
  if (!time) return;
  auto other = date_after_connective(draft, last);
  if (!other) other = draft.milestones().date_of_mention({place.sentence, last.token + 1});
  const int direction = is_one_of(word, {"before", "prior", "ahead"}) ? -1 : 1;
  if (!other || other == time || !conflicts(draft, *time, *other, direction) ||
      !is_factual(parse, *host))
    return;
  // A length before "after" makes it a matter for offset-mismatch.
  for (const TimeId id : draft.times_in(place.sentence)) {
    if (draft.tokens(id).end == place.token &&
        draft.time(id).meaning().form == Meaning::Form::kDuration &&
        draft.time(id).meaning().period.amount)
      return;
  }
  if (is_any(parse.folded(parse.clauses[*host].verb),
             "named|renamed|model*|pattern*|look*|sought|went|appeared|testified|argued|brought|"
             "laid|put|stood|set") ||
      has_any(parse,
              "second|third|largest|biggest|highest|lowest|worst|best|rank*|budget|fiscal|forecast*"
              "|model")) {
    return;
  }
  // "Before the war he taught, and in 1950 he retired."
  const auto joint = draft.between(std::min(*time, *other), std::max(*time, *other));
  if (joint && find_any(parse, *joint, "and|but|;")) return;
  const TokenRange cue{place.token, last.token + 1};
  report_order(draft, {place.sentence, cue}, *time, *other, direction, findings);
}

// "The audit of 2020 was followed by a fine in 2017", "the 1985 fire came before the 1980 flood".
void check_succession(const Draft& draft, SentenceId sentence, Findings& findings) {
  const auto times = draft.times_in(sentence);
  const auto joint = times.size() == 2 ? draft.between(times[0], times[1]) : std::nullopt;
  if (!joint) return;
  const Parse& parse = draft.parse(sentence);
  const auto verb = parse.clauses.size() == 1
                        ? find_any(parse, *joint, "followed|preceded|came|predated")
                        : std::nullopt;
  if (!verb || !is_factual(parse, 0) ||
      has_any(parse, "rank*|second|third|best|highest|largest|record|list|with"))
    return;
  const std::string_view next = parse.folded(*verb + 1);
  const bool came = parse.folded(*verb) == "came";
  if (came && next != "before" && next != "after") return;
  const bool follows =
      came ? next == "after" : (parse.folded(*verb) == "followed") != (next == "by");
  const TokenRange cue{*verb, *verb + 1 + (came || next == "by")};
  const int direction = follows ? -1 : 1;
  if (date_after_connective(draft, {sentence, cue.end - 1}) != times[1] ||
      date_of(draft, sentence, 0) == times[0] || !conflicts(draft, times[1], times[0], direction)) {
    return;
  }
  report_order(draft, {sentence, cue}, times[1], times[0], direction, findings);
}

// "In Leeds until 1990, and then from 1985 in York".
void check_handover(const Draft& draft, TimeId id, Findings& findings) {
  const auto joint = draft.between(id - 1, id);
  if (!joint || !is_any(draft.word_before(id - 1), "until|till")) return;
  const Parse& parse = draft.parse_of(id);
  const auto cue = find_any(parse, *joint, "then|afterwards|later|subsequently|thereafter");
  if (!cue || !reads_as(parse, {joint->start, *cue}, ",? and?") ||
      !reads_as(parse, {*cue + 1, joint->end}, "in|at? *? ,? from") ||
      !conflicts(draft, id, id - 1, 1))
    return;
  if (parse.verbs_in(*joint) == 0)
    report_order(draft, {draft.time(id).sentence, {*cue, *cue + 1}}, id, id - 1, 1, findings);
}

void run(const Draft& draft, SentenceId id, Findings& findings) {
  if (draft.times_in(id).empty()) return;
  check_succession(draft, id, findings);
  for (const TimeId time : draft.times_in(id)) check_handover(draft, time, findings);
  const Parse& parse = draft.parse(id);
  std::optional<ClauseId> ordered;
  for (TokenId token = 0; token < parse.size(); ++token) {
    const std::string_view word = parse.folded(token);
    if (const int direction = direction_of(draft, {id, token})) {
      // "It then finally closed" is one mistake.
      if (std::exchange(ordered, parse.words[token].clause) != parse.words[token].clause)
        check_sequence(draft, {id, token}, direction, findings);
    } else if (is_one_of(word, {"after", "before", "following", "once", "having"}) ||
               (word == "prior" && parse.folded(token + 1) == "to") ||
               (word == "ahead" && parse.folded(token + 1) == "of")) {
      check_connective(draft, {id, token}, findings);
    }
  }
  if (!ordered) check_stages(draft, id, findings);
  check_lives(draft, id, findings);
}

}  // namespace

const Check kOrderConflict{
    .name = "order-conflict",
    .what = "Finds events whose dates contradict the order that the text gives them.",
    .why =
        R"(A word such as "after", "then" or "earlier" says one thing and the dates another. It )"
        "also finds one event with two dates, and a deed dated outside its doer's life.",
    .flagged = "The mill closed in «1980, after the fire of 1985».",
    .accepted = "The mill closed in 1986, after the fire of 1985.",
    .run = run,
};

}  // namespace thence::checks
