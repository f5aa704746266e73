#include <fmt/core.h>

#include <algorithm>

#include "base/words.h"
#include "checks/conflict_explainer.h"
#include "checks/fixes/time_fixes.h"
#include "checks/registry.h"
#include "chronology/windows.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

using Kind = Fact::Kind;

// Two dates are underlined as one range if that is at most this many bytes long.
constexpr std::size_t kLongestMark = 60;

Range range_at(const CheckContext& context, const ConflictExplainer& explainer, NodeId node) {
  const auto time = explainer.time_at(node);
  return time ? context.time(*time).range : explainer.range(explainer.main());
}

void explain_order(const CheckContext& context, const ConflictExplainer& explainer,
                   Findings& findings) {
  const PlacedFact& order = explainer.main();
  const bool after = order.constraint.gap.least >= 0;
  const Range own = range_at(context, explainer, explainer.to());
  const Range other = range_at(context, explainer, explainer.from());
  // Either date may be the wrong one, and the words between them say why.
  const bool together = own < other && own.joined(other).size() <= kLongestMark;
  explainer.report(findings, together ? own.joined(other) : own,
                   fmt::format(R"("{}" puts this {} {}, but {} is {}.)", explainer.words(order),
                               after ? "after" : "before", explainer.when(explainer.from()),
                               explainer.when(explainer.to()), after ? "earlier" : "later"));
}

void explain_life(const CheckContext& context, const ConflictExplainer& explainer,
                  Findings& findings) {
  const PlacedFact& life = explainer.main();
  const bool from_birth = life.from.point.kind == Point::Kind::kBirth;
  const NodeId deed = from_birth ? explainer.to() : explainer.from();
  const PlacedPoint owner = from_birth ? life.from : life.to;
  const std::string_view side = !from_birth                      ? "after"
                                : life.constraint.gap.least == 0 ? "before"
                                                                 : "more than a lifetime after";
  const std::string_view verb = !from_birth
                                    ? (explainer.is_person(owner) ? "died" : "came to an end")
                                : explainer.is_person(owner) ? "was born"
                                                             : "was founded";
  // If the action's date is in another sentence, the action is underlined instead of the date.
  const auto date = explainer.time_at(deed);
  const bool is_own = date && context.time(*date).sentence == life.sentence;
  explainer.report(
      findings, is_own ? range_at(context, explainer, deed) : explainer.range(life),
      fmt::format("{} is {} {} {}, {}.", explainer.when(deed), side, explainer.owner_of(owner),
                  verb, explainer.at(from_birth ? explainer.from() : explainer.to())));
}

// Whether the times are in two headings, or in two rows of one list. Each of those has its own
// occasion, even if they use the same word.
bool are_entries(const CheckContext& context, TimeId first, TimeId second) {
  const PlacedSentence& a = context.sentence(context.time(first).sentence);
  const PlacedSentence& b = context.sentence(context.time(second).sentence);
  if (a.paragraph == b.paragraph || a.block->kind != b.block->kind) return false;
  if (a.block->kind == BlockKind::kHeading) return true;
  // A list that runs on for this many blocks is taken to hold both, which bounds the cost.
  constexpr std::uint32_t kFarthest = 1000;
  const Block* last = a.block + std::min(b.paragraph - a.paragraph, kFarthest);
  return is_one_of(a.block->kind, {BlockKind::kListItem, BlockKind::kTableCell}) &&
         std::all_of(a.block + 1, last + 1, [&](const Block& block) {
           return block.kind == a.block->kind && block.layout.opens != Layout::Opens::kGroup;
         });
}

// The tagger may take "UTC" for an event.
bool is_zone(const CheckContext& context, PlacedPoint point) {
  if (!is_one_of(point.point.kind, {Point::Kind::kStart, Point::Kind::kEnd})) return false;
  const TokenId word = context.analysis().facts(point.sentence).occurrences[point.point.index].word;
  return std::ranges::any_of(context.times_in(point.sentence), [&](TimeId id) {
    return context.tokens(id).contains(word) && context.time(id).written.zone;
  });
}

// Whether two linked mentions may rightly have different dates. "Node 14 ends in April" and "Node
// 16 ends in September" are about two things, and what is "now" planned has been rescheduled.
bool are_set_apart(const CheckContext& context, const PlacedFact& link) {
  const auto numbers_of = [&](PlacedPoint point) {
    const Parse& parse = context.parse(point.sentence);
    std::vector<std::string_view> numbers;
    for (TokenId id = 1; id < parse.size(); ++id) {
      if (is_ascii_digit(parse.folded(id).front()) &&
          is_ascii_upper(parse.written(id - 1).front()) &&
          parse.words[id].time_tag == TimeTag::kOutside)
        numbers.push_back(parse.folded(id));
    }
    return numbers;
  };
  const auto is_revised = [&](PlacedPoint point) {
    return point.point.kind <= Point::Kind::kEnd && has_any(context.parse(point.sentence), "now") &&
           context.analysis().facts(point.sentence).occurrences[point.point.index].modality ==
               Modality::kPlanned;
  };
  const auto first = numbers_of(link.from);
  const auto second = numbers_of(link.to);
  return (!first.empty() && !second.empty() && first.front() != second.front()) ||
         is_revised(link.from) || is_revised(link.to);
}

void explain_two_dates(const CheckContext& context, const ConflictExplainer& explainer,
                       bool is_firm, Findings& findings) {
  auto first = explainer.time_at(explainer.from());
  auto second = explainer.time_at(explainer.to());
  if (!first || !second) return;
  if (second < first) std::swap(first, second);
  const PlacedPoint point = explainer.main().to;
  if (explainer.main().kind == Kind::kSame && point.point.kind <= Point::Kind::kEnd && !is_firm &&
      (are_entries(context, *first, *second) || is_zone(context, point) ||
       are_set_apart(context, explainer.main())))
    return;
  const std::string what = point.point.kind <= Point::Kind::kEnd
                               ? "the same event"
                               : fmt::format("the {} of {}",
                                             point.point.kind == Point::Kind::kDeath ? "death"
                                             : explainer.is_person(point)            ? "birth"
                                                                                     : "founding",
                                             explainer.owner_of(point));
  Diagnostic& found = explainer.report(findings, context.time(*second).range,
                                       fmt::format("{} is dated {} here, and {} before.", what,
                                                   context.prose(*second), context.prose(*first)));
  const auto one = firm_date(context.analysis().times, *first);
  const auto other = firm_date(context.analysis().times, *second);
  if (!one || !other) return;
  offer(found, change_time(context, *second, *one));
  offer(found, change_time(context, *first, *other));
  drop_lone_fix(found);
}

void explain(const CheckContext& context, const Conflict& conflict, Findings& findings) {
  const ConflictExplainer explainer(context, conflict);
  const Kind kind = explainer.main().kind;
  if (kind == Kind::kOrder) explain_order(context, explainer, findings);
  if (kind == Kind::kLife) explain_life(context, explainer, findings);
  if (kind == Kind::kSame || kind == Kind::kJoin)
    explain_two_dates(context, explainer, conflict.firm, findings);
}

}  // namespace

const Check kOrderConflict{
    .name = "order-conflict",
    .what = "Finds events whose dates contradict the order that the text gives them.",
    .why =
        R"(A word such as "after", "then" or "earlier" says one thing and the dates another. It )"
        "also finds one event with two dates, and an action dated before the person's birth or "
        "after their death.",
    .flagged = "The mill closed in «1980, after the fire of 1985».",
    .accepted = "The mill closed in 1986, after the fire of 1985.",
    .explain = explain,
};

}  // namespace thence::checks
