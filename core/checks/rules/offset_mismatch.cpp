#include <fmt/core.h>

#include "calendar/english_names.h"
#include "checks/conflict_explainer.h"
#include "checks/fixes/amounts.h"
#include "checks/registry.h"

namespace thence::checks {
namespace {

// An offset and its date are underlined as one range if at most this many bytes separate them.
constexpr std::uint32_t kLongestJoint = 16;

void explain(const CheckContext& context, const Conflict& conflict, Findings& findings) {
  const ConflictExplainer explainer(context, conflict);
  if (explainer.main().kind != Fact::Kind::kStep) return;
  const TimeId step = *explainer.length();
  const Time& length = context.time(step);
  const auto distance = explainer.distance(length.meaning().root().period.unit);
  const std::string landing = explainer.when(explainer.to());
  const std::string origin = explainer.when(explainer.from());
  std::string message =
      fmt::format(R"({} cannot be "{}" from {}.)", landing, context.prose(step), origin);
  if (distance) {
    const std::string apart =
        distance->least == 0 && distance->most == 0 && !distance->rounded
            ? fmt::format("the same {} as", name(distance->unit))
            : fmt::format("{} {}", distance->words(), distance->most > 0 ? "after" : "before");
    message = fmt::format(R"({} is {} {}, not "{}".)", landing, apart, origin, context.prose(step));
  }
  Range range = length.range;
  if (const auto date = explainer.time_at(explainer.to())) {
    const Range both = range.joined(context.time(*date).range);
    if (both.size() <= range.size() + context.time(*date).range.size() + kLongestJoint)
      range = both;
  }
  offer_fixes(context, explainer, false, explainer.report(findings, range, message));
}

}  // namespace

const Check kOffsetMismatch{
    .name = "offset-mismatch",
    .what =
        R"(Finds a step such as "five years later" that does not land on the date given for it.)",
    .why =
        "The step and the date say the same thing twice, and one of them is wrong. It passes if it "
        "fits any time told shortly before, or could count from an event with no date. A count "
        "that is off by one is a question. So is a deadline outside the period that the text "
        "allows for it.",
    .flagged = "The line opened in 1990. «Five years later, in 1997», it was electrified.",
    .accepted = "The line opened in 1990. Seven years later, in 1997, it was electrified.",
    .explain = explain,
};

}  // namespace thence::checks
