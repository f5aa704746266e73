#include <fmt/core.h>

#include <algorithm>

#include "base/words.h"
#include "checks/chain.h"
#include "checks/fixes/rewrite.h"
#include "checks/registry.h"
#include "chronology/windows.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

using Kind = Fact::Kind;

// Two dates are underlined as one range if that is at most this many bytes long.
constexpr std::size_t kLongestMark = 60;

Range range_at(const Draft& draft, const Chain& chain, NodeId node) {
  const auto time = chain.time_at(node);
  return time ? draft.time(*time).range : chain.range(chain.main());
}

void explain_order(const Draft& draft, const Chain& chain, Findings& findings) {
  const PlacedFact& order = chain.main();
  const bool after = order.constraint.gap.least >= 0;
  const Range own = range_at(draft, chain, chain.to());
  const Range other = range_at(draft, chain, chain.from());
  // Either date may be the wrong one, and the words between them say why.
  const bool together = own < other && own.joined(other).size() <= kLongestMark;
  chain.report(findings, together ? own.joined(other) : own,
               fmt::format(R"("{}" puts this {} {}, but {} is {}.)", chain.words(order),
                           after ? "after" : "before", chain.when(chain.from()),
                           chain.when(chain.to()), after ? "earlier" : "later"));
}

void explain_life(const Draft& draft, const Chain& chain, Findings& findings) {
  const PlacedFact& life = chain.main();
  const bool from_birth = life.from.point.kind == Point::Kind::kBirth;
  const NodeId deed = from_birth ? chain.to() : chain.from();
  const PlacedPoint owner = from_birth ? life.from : life.to;
  const std::string_view side = !from_birth                      ? "after"
                                : life.constraint.gap.least == 0 ? "before"
                                                                 : "more than a lifetime after";
  const std::string_view verb = !from_birth ? (chain.is_person(owner) ? "died" : "came to an end")
                                : chain.is_person(owner) ? "was born"
                                                         : "was founded";
  // If the action's date is in another sentence, the action is underlined instead of the date.
  const auto date = chain.time_at(deed);
  const bool is_own = date && draft.time(*date).sentence == life.sentence;
  chain.report(findings, is_own ? range_at(draft, chain, deed) : chain.range(life),
               fmt::format("{} is {} {} {}, {}.", chain.when(deed), side, chain.owner_of(owner),
                           verb, chain.at(from_birth ? chain.from() : chain.to())));
}

// Whether the times are in two headings, or in two rows of one list. Each of those has its own
// occasion, even if they use the same word.
bool are_entries(const Draft& draft, TimeId first, TimeId second) {
  const PlacedSentence& a = draft.sentence(draft.time(first).sentence);
  const PlacedSentence& b = draft.sentence(draft.time(second).sentence);
  if (a.paragraph == b.paragraph || a.block->kind != b.block->kind) return false;
  if (a.block->kind == BlockKind::kHeading) return true;
  return is_one_of(a.block->kind, {BlockKind::kListItem, BlockKind::kTableCell}) &&
         std::all_of(a.block + 1, b.block + 1, [&](const Block& block) {
           return block.kind == a.block->kind && block.layout.opens != Layout::Opens::kGroup;
         });
}

// The tagger may take "UTC" for an event.
bool is_zone(const Draft& draft, PlacedPoint point) {
  if (!is_one_of(point.point.kind, {Point::Kind::kStart, Point::Kind::kEnd})) return false;
  const TokenId word = draft.analysis().facts(point.sentence).occurrences[point.point.index].word;
  return std::ranges::any_of(draft.times_in(point.sentence), [&](TimeId id) {
    return draft.tokens(id).contains(word) && draft.time(id).written.zone;
  });
}

// Whether two linked mentions may rightly have different dates. "Node 14 ends in April" and "Node
// 16 ends in September" are about two things, and what is "now" planned has been rescheduled.
bool are_set_apart(const Draft& draft, const PlacedFact& link) {
  const auto numbers_of = [&](PlacedPoint point) {
    const Parse& parse = draft.parse(point.sentence);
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
    return point.point.kind <= Point::Kind::kEnd && has_any(draft.parse(point.sentence), "now") &&
           draft.analysis().facts(point.sentence).occurrences[point.point.index].modality ==
               Modality::kPlanned;
  };
  const auto first = numbers_of(link.from);
  const auto second = numbers_of(link.to);
  return (!first.empty() && !second.empty() && first.front() != second.front()) ||
         is_revised(link.from) || is_revised(link.to);
}

void explain_two_dates(const Draft& draft, const Chain& chain, bool is_firm, Findings& findings) {
  auto first = chain.time_at(chain.from());
  auto second = chain.time_at(chain.to());
  if (!first || !second) return;
  if (second < first) std::swap(first, second);
  const PlacedPoint point = chain.main().to;
  if (chain.main().kind == Kind::kSame && point.point.kind <= Point::Kind::kEnd && !is_firm &&
      (are_entries(draft, *first, *second) || is_zone(draft, point) ||
       are_set_apart(draft, chain.main())))
    return;
  const std::string what = point.point.kind <= Point::Kind::kEnd
                               ? "the same event"
                               : fmt::format("the {} of {}",
                                             point.point.kind == Point::Kind::kDeath ? "death"
                                             : chain.is_person(point)                ? "birth"
                                                                                     : "founding",
                                             chain.owner_of(point));
  Diagnostic& found = chain.report(findings, draft.time(*second).range,
                                   fmt::format("{} is dated {} here, and {} before.", what,
                                               draft.prose(*second), draft.prose(*first)));
  const auto one = firm_date(draft.analysis().times, *first);
  const auto other = firm_date(draft.analysis().times, *second);
  if (!one || !other) return;
  offer(found, change_time(draft, *second, *one));
  offer(found, change_time(draft, *first, *other));
  drop_lone_fix(found);
}

void explain(const Draft& draft, const Conflict& conflict, Findings& findings) {
  const Chain chain(draft, conflict);
  const Kind kind = chain.main().kind;
  if (kind == Kind::kOrder) explain_order(draft, chain, findings);
  if (kind == Kind::kLife) explain_life(draft, chain, findings);
  if (kind == Kind::kSame || kind == Kind::kJoin)
    explain_two_dates(draft, chain, conflict.firm, findings);
}

}  // namespace

const Check kOrderConflict{
    .name = "order-conflict",
    .what = "Finds events whose dates contradict the order that the text gives them.",
    .why =
        R"(A word such as "after", "then" or "earlier" says one thing and the dates another. It )"
        "also finds one event with two dates, and a deed dated outside its doer's life.",
    .flagged = "The mill closed in «1980, after the fire of 1985».",
    .accepted = "The mill closed in 1986, after the fire of 1985.",
    .explain = explain,
};

}  // namespace thence::checks
