#include "checks/precedence.h"

#include <fmt/core.h>

#include <algorithm>

#include "checks/gap.h"
#include "checks/voice.h"

namespace thence::checks {
namespace {

// A clock time that is earlier by less than this is a slip, and not a time of the next day.
constexpr double kLongestSlip = 3 * 3600;
// Two dates that are no more than this many bytes from first to last are marked together.
constexpr std::size_t kLongestMark = 60;

bool is_earlier_that_day(const Draft& draft, TimeId a, TimeId b, const Gap& gap) {
  const auto [first, last] = std::minmax(draft.time(a).sentence, draft.time(b).sentence);
  return gap.cycle == kSecondsInDay && gap.seconds < 0 && -gap.seconds < kLongestSlip &&
         std::ranges::all_of(
             draft.times_in(first, last),
             [&](TimeId id) { return draft.time(id).written.clock.has_value(); }) &&
         draft.time(a).written.named_zone == draft.time(b).written.named_zone &&
         !has_any_in(draft, first, last,
                     "next|following|day|days|tomorrow|yesterday|night*|overnight|local|clock*|"
                     "land*|arriv*|flight*|flew|fly|flies|cross*|zone*|time");
}

// Whether `a` is wholly before `b`, by what is written.
bool is_before(const Draft& draft, TimeId a, TimeId b) {
  const auto gap = gap_between(draft, b, a);
  if (!gap || gap->from.grain > Grain::kYear) return false;
  // A year that is written after a date with none is a new one.
  if (gap->cycle > 0 && !draft.time(std::min(a, b)).written.year &&
      draft.time(std::max(a, b)).written.year && draft.time(a).sentence != draft.time(b).sentence)
    return false;
  if (is_earlier_that_day(draft, a, b, *gap)) return true;
  // Within a day, two places may keep different clocks.
  return gap->is_reversed() && (gap->from.grain >= Grain::kDay || gap->seconds < -kSecondsInDay);
}

}  // namespace

void report_order(const Draft& draft, const OrderCue& cue, TimeId time, TimeId other, int direction,
                  Findings& findings) {
  if (owns_up(draft, cue.sentence)) return;
  const Parse& parse = draft.parse(cue.sentence);
  // Either date may be the wrong one, and the words between them say why.
  const Range both = draft.time(time).range.joined(draft.time(other).range);
  const bool together = time < other && both.size() <= kLongestMark;
  Diagnostic& found = findings.add(
      together ? both : draft.time(time).range,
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

}  // namespace thence::checks
