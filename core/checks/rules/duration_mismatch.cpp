#include <fmt/core.h>

#include "checks/conflict_explainer.h"
#include "checks/fixes/amounts.h"
#include "checks/registry.h"
#include "checks/rules/file_rules.h"

namespace thence::checks {
namespace {

void explain(const CheckContext& context, const Conflict& conflict, Findings& findings) {
  const ConflictExplainer explainer(context, conflict);
  if (explainer.main().kind != Fact::Kind::kLength) return;
  const TimeId length = *explainer.length();
  const Grain unit = context.time(length).meaning().period.unit;
  const auto distance = explainer.distance(unit);
  const std::string timespan = fmt::format("from {} to {}", explainer.when(explainer.from()),
                                           explainer.when(explainer.to()));
  Diagnostic& found =
      explainer.report(findings, context.time(length).range,
                       distance && distance->least >= 0
                           ? fmt::format(R"({} is {}, not "{}".)", timespan, distance->words(),
                                         context.prose(length))
                           : fmt::format(R"({} cannot be "{}".)", timespan, context.prose(length)));
  // Days are counted with both the first and the last, but nights are not.
  const bool inclusive =
      unit == Grain::kDay && context.prose(length).find("night") == std::string_view::npos;
  offer_fixes(context, explainer, inclusive, found);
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
    .explain = explain,
    .run_on_file = check_lengths_in_records,
};

}  // namespace thence::checks
