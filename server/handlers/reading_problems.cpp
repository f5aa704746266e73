#include "handlers/reading_problems.h"

#include <algorithm>

#include "base/capitalized.h"
#include "checks/check.h"
#include "checks/quoted_words.h"
#include "checks/scene_comment.h"
#include "checks/suppression.h"
#include "config/nearest.h"
#include "ide/descriptions.h"

namespace thence {
namespace {

std::optional<std::string> problem_with(const Directive& comment) {
  if (comment.kind == Directive::Kind::kDate) {
    const Result<CalendarTime> date = parse_date(comment.argument);
    if (date) return std::nullopt;
    return "This date is not used: " + date.error().message;
  }
  if (comment.kind == Directive::Kind::kScene) {
    const auto problem = checks::problem_with_scene(comment.argument);
    return problem ? std::optional(capitalized(*problem)) : std::nullopt;
  }
  if (const std::optional<std::string> code = checks::unknown_code(comment.argument)) {
    std::vector<std::string_view> codes(all_checks().size());
    std::ranges::transform(all_checks(), codes.begin(), &Check::name);
    return capitalized(unknown_name("check", *code, codes).message);
  }
  if (comment.kind == Directive::Kind::kIgnoreAt && !checks::quoted_words_in(comment.argument)) {
    return std::string(checks::kNothingQuoted);
  }
  return std::nullopt;
}

}  // namespace

void add_reading_problems(const Prose& prose, std::vector<Diagnostic>& diagnostics) {
  const auto findings = std::ssize(diagnostics);
  for (const Directive& comment : prose.directives) {
    std::optional<std::string> problem = problem_with(comment);
    if (!problem) continue;
    if (!problem->ends_with('?')) *problem += '.';
    diagnostics.push_back(
        {"invalid-comment", Severity::kWarning, comment.range, *std::move(problem)});
  }
  for (const UnreadPassage& passage : prose.unread) {
    diagnostics.push_back({"unread-text", Severity::kInformation, passage.range,
                           capitalized(std::string(passage.message)) + "."});
  }
  std::ranges::stable_sort(diagnostics.begin() + findings, diagnostics.end(), {},
                           &Diagnostic::range);
  std::ranges::inplace_merge(diagnostics, diagnostics.begin() + findings, {}, &Diagnostic::range);
}

}  // namespace thence
