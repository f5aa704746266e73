#include "checks/implied_order.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "checks/dating.h"
#include "checks/fixes/rewrite.h"
#include "checks/gap.h"
#include "checks/precedence.h"
#include "checks/voice.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

using Kind = Milestone::Kind;

// What can only happen to a thing after something else has.
struct Stages {
  std::string_view first;
  std::string_view second;
};

constexpr auto kStages = std::to_array<Stages>({
    {"built|constructed|erected|completed",
     "demolished|razed|destroyed|rebuilt|renovated|restored|enlarged|extended|collapsed"},
    {"destroyed|demolished|burned|burnt|fell|collapsed", "rebuilt|reconstructed"},
    {"closed|shut", "reopened"},
    {"launched|commissioned", "sank|sunk|scrapped|wrecked|decommissioned|discontinued"},
    {"founded|established|formed", "renamed|liquidated|folded|bankrupt"},
    {"passed|enacted|adopted|signed", "repealed|amended|ratified"},
    {"filed|submitted", "granted|approved|accepted|rejected"},
    {"arrested|charged", "convicted|acquitted|sentenced"},
    {"written|composed|recorded|filmed", "published|premiered|released"},
});

void check_stage(const Draft& draft, TimeId id, Findings& findings) {
  const SentenceId sentence = draft.time(id).sentence;
  if (id == 0 || draft.time(id - 1).sentence + 1 < sentence || !conflicts(draft, id, id - 1, 1))
    return;
  const auto own = clause_dated(draft, id);
  const auto earlier = clause_dated(draft, id - 1);
  const Parse& parse = draft.parse_of(id);
  const Parse& before = draft.parse_of(id - 1);
  if (!own || !earlier || !is_main_line(parse, *own) || !is_main_line(before, *earlier) ||
      !is_factual(parse, *own) || !is_factual(before, *earlier))
    return;
  const Clause& clause = parse.clauses[*own];
  const TokenId verb = clause.verb + (parse.folded(clause.verb) == "went");
  const bool staged = std::ranges::any_of(kStages, [&](const Stages& stages) {
    return is_any(before.folded(before.clauses[*earlier].verb), stages.first) &&
           is_any(parse.folded(verb), stages.second);
  });
  const auto subject = subject_of(parse, *own);
  // With an object, the two verbs may be done to different things.
  if (!staged || !subject || clause.aspect != Aspect::kNone ||
      parse.child(clause.predicate, Relation::kObj) ||
      before.child(before.clauses[*earlier].predicate, Relation::kObj) ||
      has_any_in(draft, draft.time(id - 1).sentence, sentence,
                 "also|again|already|first|original*|present|current|new|last|once|twice"))
    return;
  const bool same = &parse == &before ? subject == subject_of(before, *earlier)
                                      : before.clauses.size() == 1 &&
                                            is_any(parse.folded(*subject), "it|he|she") &&
                                            draft.in_one_paragraph(sentence - 1, sentence);
  if (same) report_order(draft, {sentence, {clause.verb, verb + 1}}, id, id - 1, 1, findings);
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
      "julian|o.s.|style|official*|formal*|again|second|first|re|reopen*|original*|partial*|"
      "section|phase|stage|although|though";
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
  if (!is_any(parse.folded(own.verb),
              "died|married|graduated|retired|resigned|joined|moved|emigrated|enlisted|enrolled|"
              "founded|wrote|travelled|traveled|visited|met|settled|studied|elected|appointed|"
              "closed|dissolved") ||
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

}  // namespace

void check_stages(const Draft& draft, SentenceId sentence, Findings& findings) {
  for (const TimeId id : draft.times_in(sentence)) check_stage(draft, id, findings);
}

void check_lives(const Draft& draft, SentenceId sentence, Findings& findings) {
  for (const Milestone& milestone : draft.milestones().told_in(sentence)) {
    check_dated_twice(draft, milestone, findings);
  }
  for (const TimeId id : draft.times_in(sentence)) check_lifetime(draft, id, findings);
}

}  // namespace thence::checks
