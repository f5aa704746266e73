#include <fmt/core.h>

#include "base/words.h"
#include "calendar/names.h"
#include "checks/chain.h"
#include "checks/fixes/rewrite.h"
#include "checks/registry.h"
#include "checks/rules/surveys.h"
#include "facts/occurrences.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

void offer_fixes(const Draft& draft, TimeId id, TokenId mark, bool future, Diagnostic& found) {
  const Time& time = draft.time(id);
  const Parse& parse = draft.parse_of(id);
  if (!time.written.year) return;
  CalendarTime moved = *time.calendar;
  moved.year = draft.now()->year;
  const auto order = units_between(*draft.now(), moved, std::max(moved.grain, Grain::kDay));
  const auto clause = parse.words[mark].clause;
  if (!order || !clause) return;
  *moved.year += future ? order < 0 : -(order > 0);
  const std::string_view word = parse.folded(mark);
  const auto subject = subject_of(parse, *clause);
  const bool plural =
      word == "are" ||
      (subject && (is_one_of(parse.words[*subject].penn, {Penn::kNns, Penn::kNnps}) ||
                   is_any(parse.folded(*subject), "we|they|you")));
  // The new year is only a guess, so it is offered only beside a change of tense. A lone fix would
  // be applied by `--unsafe-fixes`.
  if (!future || !is_any(word, "will|is|are") || !exists(moved)) return;
  offer(found,
        change_word(draft, {time.sentence, mark},
                    fmt::format("{}{}", plural ? "were" : "was", word == "will" ? " to" : "")));
  offer(found, change_time(draft, id, moved));
}

void explain(const Draft& draft, const Conflict& conflict, Findings& findings) {
  const Chain chain(draft, conflict);
  const PlacedFact& tense = chain.main();
  if (tense.kind != Fact::Kind::kTense) return;
  const TimeId id = draft.passage().first_time(tense.sentence) + tense.to.point.index;
  const bool future = tense.constraint.gap.most >= kUnbounded;
  const std::string_view told = future ? "still to come" : "past";
  const bool is_offset = draft.time(id).meaning().root().form == Meaning::Form::kOffset;
  const std::string truth =
      is_offset || !draft.now()
          ? fmt::format(R"("{}" is {})", draft.prose(id), future ? "past" : "still to come")
          : fmt::format("{} was {} on {}", draft.prose(id),
                        future ? "already past" : "still to come", describe(day_of(*draft.now())));
  Diagnostic& found = chain.report(findings, draft.time(id).range,
                                   fmt::format("this is told as {}, but {}.", told, truth));
  if (!is_offset && draft.now()) offer_fixes(draft, id, tense.cue.start, future, found);
}

}  // namespace

const Check kTenseMismatch{
    .name = "tense-mismatch",
    .what =
        "Finds a past date that is told as still to come, or a future one that is told as past.",
    .why =
        "Either the year is mistyped or the text has gone stale. The present is the document's "
        "date, or `--now`. Quotations, dated changelog entries, the historical present and "
        "stories set in the future pass.",
    .flagged = "The new terminal will open in «2019».",
    .accepted = "The new terminal will open in 2029.",
    .date = "2024-03-15",
    .explain = explain,
    .survey = survey_plans,
};

}  // namespace thence::checks
