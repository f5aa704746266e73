#include <fmt/core.h>

#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/conflict_explainer.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "checks/rules/file_rules.h"
#include "facts/occurrences.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

void offer_fixes(const CheckContext& context, TimeId id, TokenId mark, bool future,
                 Diagnostic& found) {
  const Time& time = context.time(id);
  const Parse& parse = context.parse_of(id);
  if (!time.written.year) return;
  CalendarTime moved = *time.calendar;
  moved.year = context.now()->year;
  const auto order = units_between(*context.now(), moved, std::max(moved.grain, Grain::kDay));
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
        change_word(context, {time.sentence, mark},
                    fmt::format("{}{}", plural ? "were" : "was", word == "will" ? " to" : "")));
  offer(found, change_time(context, id, moved));
}

void explain(const CheckContext& context, const Conflict& conflict, Findings& findings) {
  const ConflictExplainer explainer(context, conflict);
  const PlacedFact& tense = explainer.main();
  if (tense.kind != Fact::Kind::kTense) return;
  const TimeId id = context.passage().first_time(tense.sentence) + tense.to.point.index;
  const bool future = tense.constraint.gap.most >= kUnbounded;
  const std::string_view stated = future ? "still to come" : "past";
  const bool is_offset = context.time(id).meaning().root().form == Meaning::Form::kOffset;
  const std::string truth =
      is_offset || !context.now()
          ? fmt::format(R"("{}" is {})", context.prose(id), future ? "past" : "still to come")
          : fmt::format("{} was {} on {}", context.prose(id),
                        future ? "already past" : "still to come",
                        describe(day_of(*context.now())));
  Diagnostic& found = explainer.report(findings, context.time(id).range,
                                       fmt::format("this is told as {}, but {}.", stated, truth));
  if (!is_offset && context.now()) offer_fixes(context, id, tense.cue.start, future, found);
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
    .run_on_file = check_past_plans,
};

}  // namespace thence::checks
