#include "ide/actions.h"

#include <set>

#include "checks/check.h"
#include "ide/comments.h"
#include "ide/date_rewrites.h"
#include "ide/descriptions.h"
#include "ide/lookup.h"

namespace thence::ide {
namespace {

// A selection may hold a whole book. All its fixes are offered, but only this many actions of each
// other kind.
constexpr std::size_t kMostOfAKind = 8;

void add_for_findings(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
                      Range range, std::vector<Action>& actions) {
  std::vector<const Diagnostic*> touched;
  for (const Diagnostic& diagnostic : touching(diagnostics, range)) {
    // Only a check's finding can be suppressed by a comment.
    if (touched.size() < kMostOfAKind && find_check(diagnostic.code))
      touched.push_back(&diagnostic);
    for (const Fix& fix : diagnostic.fixes) {
      actions.push_back(
          {Action::Kind::kFix, fix.title, fix.edits, &diagnostic, diagnostic.fixes.size() == 1});
    }
  }
  std::set<std::string_view> codes;
  for (const Diagnostic* diagnostic : touched) {
    const std::string code(diagnostic->code);
    const auto suppress = [&](std::string title, const std::optional<Edit>& edit) {
      if (edit) actions.push_back({Action::Kind::kSuppress, std::move(title), {*edit}, diagnostic});
    };
    suppress("Ignore " + code + " here", ignore_finding(analysis, *diagnostic, diagnostics));
    if (!codes.insert(diagnostic->code).second) continue;
    suppress("Switch " + code + " off in this document", switch_check_off(analysis, code));
  }
}

std::optional<Action> adopt_as_date(const Analysis& analysis, const Time& time) {
  // A document gives its own date in a byline or a signature, if anywhere.
  constexpr std::size_t kBlocksAtEitherEnd = 4;
  const std::size_t block = analysis.sentences[time.sentence].paragraph;
  const bool needs_date =
      analysis.date.source >= DateSource::kFileName &&
      std::min(block, analysis.prose.blocks.size() - 1 - block) < kBlocksAtEitherEnd;
  if (!needs_date || time.basis != Basis::kStated || !time.calendar ||
      time.calendar->grain > Grain::kDay || !interval_of(*time.calendar)) {
    return std::nullopt;
  }
  const CalendarTime day = day_of(*time.calendar);
  const auto edit = set_document_date(analysis, day);
  if (!edit) return std::nullopt;
  return Action{Action::Kind::kSetDate,
                "Set the document’s date to " + written_in(usual_style(analysis), day),
                {*edit}};
}

void add_rewrites(const Analysis& analysis, Range range, std::vector<Action>& actions) {
  auto thens = touching(analysis.thens, range) | std::views::take(kMostOfAKind);
  auto times = touching(analysis.times, range) | std::views::take(kMostOfAKind);
  if (thens.empty() && times.empty()) return;
  const auto style = usual_style(analysis);
  const auto add = [&](const std::string& title, const Rewrite& rewrite) {
    actions.push_back(
        {Action::Kind::kRewrite, rewrite.guessed ? title + " (a guess)" : title, rewrite.edits});
  };
  bool any_sure = false;
  const auto add_explicit = [&](std::string_view words, const std::optional<Rewrite>& rewrite) {
    if (!rewrite) return;
    add("Replace “" + std::string(words) + "” with “" + rewrite->date + "”", *rewrite);
    any_sure = any_sure || !rewrite->guessed;
  };
  for (const Then& then : thens) {
    add_explicit(analysis.text(then.range), make_explicit(analysis, then, style));
  }
  for (const Time& time : times) {
    add_explicit(analysis.prose_of(time), make_explicit(analysis, time, style));
    if (const auto rewrite = style ? restyle(analysis, time, *style) : std::nullopt) {
      add("Write as “" + rewrite->date + "”, like the other dates", *rewrite);
    }
    if (auto action = adopt_as_date(analysis, time)) actions.push_back(std::move(*action));
  }
  if (any_sure) actions.push_back(rewrite_all_action());
}

// How many times and "then"s the edits replace. It is not the number of edits, since a date that
// moves to the front of its clause takes two.
std::size_t count_replaced(const Analysis& analysis, const std::vector<Edit>& edits) {
  std::set<std::ptrdiff_t> replacing;
  const auto look_at = [&](Range words) {
    const auto edit = std::ranges::partition_point(
        edits, [&](const Edit& each) { return each.range.end <= words.start; });
    if (edit != edits.end() && edit->range.overlaps(words)) replacing.insert(edit - edits.begin());
  };
  for (const Then& then : analysis.thens) look_at(then.range);
  for (const Time& time : analysis.times) {
    if (time.origin != Origin::kNone) look_at(time.range);
  }
  return replacing.size();
}

}  // namespace

std::vector<Action> actions_in(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
                               Range range) {
  std::vector<Action> actions;
  add_for_findings(analysis, diagnostics, range, actions);
  add_rewrites(analysis, range, actions);
  return actions;
}

std::optional<Action> write_down_date(const Analysis& analysis, Range range) {
  const bool rests_on_it =
      std::ranges::any_of(touching(analysis.times, range),
                          [](const Time& time) { return time.origin == Origin::kDocumentDate; });
  if (analysis.date.source != DateSource::kAssumed || !rests_on_it) return std::nullopt;
  const auto edit = set_document_date(analysis, *analysis.date.value);
  if (!edit) return std::nullopt;
  return Action{
      Action::Kind::kSetDate,
      "Write down the assumed date, " + written_in(usual_style(analysis), *analysis.date.value),
      {*edit}};
}

Action rewrite_all_action() {
  return {Action::Kind::kRewriteAll, "Replace relative times with dates in the whole document"};
}

Action counted_rewrite_all_action(const Analysis& analysis) {
  std::vector<Edit> edits = make_all_explicit(analysis);
  const std::size_t count = count_replaced(analysis, edits);
  const std::string what =
      count == 1 ? " relative time with its date" : " relative times with dates";
  return {Action::Kind::kRewriteAll,
          "Replace " + std::to_string(count) + what + " in the whole document", std::move(edits)};
}

}  // namespace thence::ide
