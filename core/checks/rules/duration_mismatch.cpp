#include <fmt/core.h>

#include "checks/chain.h"
#include "checks/fixes/amounts.h"
#include "checks/registry.h"
#include "checks/rules/surveys.h"

namespace thence::checks {
namespace {

void explain(const Draft& draft, const Conflict& conflict, Findings& findings) {
  const Chain chain(draft, conflict);
  if (chain.main().kind != Fact::Kind::kLength) return;
  const TimeId length = *chain.length();
  const Grain unit = draft.time(length).meaning().period.unit;
  const auto distance = chain.distance(unit);
  const std::string stretch =
      fmt::format("from {} to {}", chain.when(chain.from()), chain.when(chain.to()));
  Diagnostic& found = chain.report(
      findings, draft.time(length).range,
      distance && distance->least >= 0
          ? fmt::format(R"({} is {}, not "{}".)", stretch, distance->words(), draft.prose(length))
          : fmt::format(R"({} cannot be "{}".)", stretch, draft.prose(length)));
  // Days are counted with both the first and the last, but nights are not.
  const bool inclusive =
      unit == Grain::kDay && draft.prose(length).find("night") == std::string_view::npos;
  offer_repairs(draft, chain, inclusive, found);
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
    .survey = survey_lengths,
};

}  // namespace thence::checks
