#include <fmt/core.h>

#include "base/words.h"
#include "checks/dating.h"
#include "checks/findings.h"
#include "checks/gap.h"
#include "checks/milestones.h"
#include "checks/registry.h"
#include "checks/rewrite.h"
#include "checks/voice.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

using Kind = Milestone::Kind;

// Whether `a` is wholly before `b`, by what is written.
bool is_before(const Draft& draft, TimeId a, TimeId b) {
  const auto gap = gap_between(draft, b, a);
  if (!gap || gap->from.grain > Grain::kYear) return false;
  // A year that is written after a date with none is a new one.
  if (gap->cycle > 0 && !draft.time(std::min(a, b)).written.year &&
      draft.time(std::max(a, b)).written.year && draft.time(a).sentence != draft.time(b).sentence)
    return false;
  // Within a day, two places may keep different clocks.
  return gap->is_reversed() && (gap->from.grain >= Grain::kDay || gap->seconds < -kSecondsInDay);
}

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
  if (word == "next") return at == 0 && parse.folded(1) == "," ? 1 : 0;
  if (parse.words[at].pos != Pos::kAdv) return 0;
  if (word == "then") {
    const auto& thens = draft.analysis().thens;
    const auto then = std::ranges::lower_bound(thens, place, {}, &Then::place);
    const bool sequential =
        then != thens.end() && then->place == place && then->then_class == ThenClass::kSequential;
    return sequential && parse.folded(at - 1) != "but" && parse.folded(at + 1) != "again" ? 1 : 0;
  }
  const int direction =
      is_one_of(word, {"later", "afterwards", "afterward", "subsequently", "thereafter"}) ? 1
      : is_one_of(word, {"earlier", "previously", "beforehand"})                          ? -1
                                                                                          : 0;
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

// The words that give an order.
struct Cue {
  SentenceId sentence = 0;
  TokenRange tokens;
};

void report(const Draft& draft, const Cue& cue, TimeId time, TimeId other, int direction,
            Findings& findings) {
  if (owns_up(draft, cue.sentence)) return;
  const Parse& parse = draft.parse(cue.sentence);
  Diagnostic& found = findings.add(
      draft.time(time).range,
      fmt::format(R"("{}" puts this {} {}, but {} is {}.)",
                  slice(parse.text, parse.span(cue.tokens)), direction > 0 ? "after" : "before",
                  draft.prose(other), draft.prose(time), direction > 0 ? "earlier" : "later"));
  found.related.push_back({draft.time(other).range, "The other date."});
  found.related.push_back(
      {draft.sentence(cue.sentence).range(cue.tokens), "This gives the order."});
}

bool conflicts(const Draft& draft, TimeId time, TimeId other, int direction) {
  return direction > 0 ? is_before(draft, time, other) : is_before(draft, other, time);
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

// "… in 2005, and then … in 2001".
void check_sequence(const Draft& draft, Place place, int direction, Findings& findings) {
  const Parse& parse = draft.parse(place.sentence);
  const auto clause = parse.words[place.token].clause;
  const auto time = clause ? date_of(draft, place.sentence, *clause) : std::nullopt;
  if (!time || !is_main_line(parse, *clause) || !is_factual(parse, *clause)) return;
  const Clause& own = parse.clauses[*clause];
  if (direction > 0 && (own.aspect == Aspect::kPerfect || own.verb != own.predicate)) return;
  if (place.token > own.verb && place.token + 3 < draft.tokens(*time).start) return;

  const auto nearest = conflicting_date_before(draft, *time, direction);
  if (!nearest) return;
  const Parse& before = draft.parse_of(*nearest);
  const auto dated = clause_dated(draft, *nearest);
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
  const bool two_words = is_one_of(parse.folded(place.token), {"that", "this", "which"});
  const TokenRange cue{place.token - two_words - (parse.folded(place.token - 1) == "to"),
                       place.token + 1};
  report(draft, {place.sentence, cue}, *time, *nearest, direction, findings);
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
  const Place last{place.sentence, place.token + (word == "prior")};
  const auto host = host_of(parse, place.token);
  const auto time = host ? date_of(draft, place.sentence, *host) : std::nullopt;
  if (!time) return;
  auto other = date_after_connective(draft, last);
  if (!other) other = draft.milestones().date_of_mention({place.sentence, last.token + 1});
  const int direction = word == "before" || word == "prior" ? -1 : 1;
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
  report(draft, {place.sentence, cue}, *time, *other, direction, findings);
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
  report(draft, {sentence, cue}, times[1], times[0], direction, findings);
}

void check_dated_twice(const Draft& draft, const Milestone& milestone, Findings& findings) {
  if (!milestone.is_unique() && !milestone.presupposed) return;
  const Milestone* earlier =
      draft.milestones().find_before(milestone.kind, milestone.who, milestone.time);
  const auto gap = earlier ? gap_between(draft, earlier->time, milestone.time) : std::nullopt;
  if (!gap || gap->seconds == 0 || gap->from.grain < Grain::kDay ||
      (gap->cycle > 0 && gap->cycle < 20 * kSecondsInDay))
    return;
  const SentenceId first = draft.time(earlier->time).sentence;
  const SentenceId second = draft.time(milestone.time).sentence;
  // Dates this far apart are of two people with one name, or of a second opening.
  const int most = milestone.is_unique() ? 12 : 6;
  // A fuller name, or a life in brackets, brings in someone new.
  if (milestone.who.words.size() > earlier->who.words.size() ||
      milestone.who.qualifier.size() > earlier->who.qualifier.size() ||
      draft.role(milestone.time).in_brackets ||
      (milestone.kind > Kind::kLaunch && first + 6 < second)) {
    return;
  }
  constexpr std::string_view kDoubt =
      "according|sources|source|claim*|some|other|others|or|possibly|probably|perhaps|either|"
      "julian|o.s.|style|"
      "official*|formal*|again|second|first|re|reopen*|original*|partial*|section|phase|stage|"
      "although|though";
  if (std::abs(gap->count(Grain::kYear)) > most || has_any(draft.parse(first), kDoubt) ||
      has_any(draft.parse(second), kDoubt) || is_quoted(draft, milestone.time) ||
      owns_up(draft, second) || (first == second && !milestone.presupposed)) {
    return;
  }
  Diagnostic& found =
      findings.add(draft.time(milestone.time).range,
                   fmt::format("The same {} is dated {} here, and {} before.", name(milestone.kind),
                               draft.prose(milestone.time), draft.prose(earlier->time)));
  found.related.push_back({draft.time(earlier->time).range, "The other date."});
  offer(found, change_time(draft, milestone.time, gap->from));
  offer(found, change_time(draft, earlier->time, gap->to));
  drop_lone_fix(found);
}

// Nobody marries before their birth or after their death.
void check_lifetime(const Draft& draft, TimeId id, Findings& findings) {
  const Time& time = draft.time(id);
  const auto clause = time.written.year ? clause_dated(draft, id) : std::nullopt;
  if (!clause) return;
  const Parse& parse = draft.parse_of(id);
  const Clause& own = parse.clauses[*clause];
  if (!is_any(
          parse.folded(own.verb),
          "died|married|graduated|retired|resigned|joined|moved|emigrated|enlisted|enrolled|"
          "founded|wrote|"
          "travelled|traveled|visited|met|settled|studied|elected|appointed|closed|dissolved") ||
      !is_factual(parse, *clause) || !is_main_line(parse, *clause) ||
      (own.passive && parse.folded(own.verb) == "founded")) {
    return;
  }
  const auto who = referent_of_subject(draft.passage(), time.sentence, *clause);
  if (!who || is_quoted(draft, id) || owns_up(draft, time.sentence)) return;
  for (const Kind kind : {Kind::kBirth, Kind::kDeath}) {
    const Milestone* bound = draft.milestones().find_before(kind, *who, id);
    const bool birth = kind == Kind::kBirth;
    if (!bound || !conflicts(draft, id, bound->time, birth ? 1 : -1) ||
        (!birth && parse.folded(own.verb) == "died"))
      continue;
    // Far from its source, a name may be an ancestor's or an heir's.
    if (draft.time(bound->time).sentence + 6 < time.sentence || has_any(parse, "posthum*|bc|bce"))
      continue;
    findings
        .add(time.range,
             fmt::format("{} is {} the {}, which is dated {}.", draft.prose(id),
                         birth ? "before" : "after", name(kind), draft.prose(bound->time)))
        .related.push_back({draft.time(bound->time).range, fmt::format("The {}.", name(kind))});
  }
}

void run(const Draft& draft, Findings& findings) {
  for (SentenceId id = 0; id < draft.size(); ++id) {
    if (draft.times_in(id).empty()) continue;
    check_succession(draft, id, findings);
    const Parse& parse = draft.parse(id);
    for (TokenId token = 0; token < parse.size(); ++token) {
      const std::string_view word = parse.folded(token);
      if (is_one_of(word, {"after", "before", "following", "once", "having"}) ||
          (word == "prior" && parse.folded(token + 1) == "to")) {
        check_connective(draft, {id, token}, findings);
      } else if (const int direction = direction_of(draft, {id, token})) {
        check_sequence(draft, {id, token}, direction, findings);
      }
    }
  }
  const auto milestones = draft.milestones().all();
  for (const Milestone& milestone : milestones) check_dated_twice(draft, milestone, findings);
  if (milestones.empty()) return;
  for (const TimeId id : draft.times()) check_lifetime(draft, id, findings);
}

}  // namespace

const Check kOrderConflict{
    .name = "order-conflict",
    .what = "Finds events whose dates contradict the order that the text gives them.",
    .why =
        R"(A word such as "after", "then" or "earlier" says one thing and the dates another. It )"
        "also finds one event with two dates, and a deed dated outside its doer's life.",
    .flagged = "The mill closed in «1980», after the fire of 1985.",
    .accepted = "The mill closed in 1986, after the fire of 1985.",
    .run = run,
};

}  // namespace thence::checks
