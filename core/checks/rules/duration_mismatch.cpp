#include <fmt/core.h>

#include "base/words.h"
#include "checks/findings.h"
#include "checks/fixes/rewrite.h"
#include "checks/gap.h"
#include "checks/length_tie.h"
#include "checks/registry.h"
#include "checks/stretch.h"
#include "checks/voice.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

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
