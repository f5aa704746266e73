#include "checks/rules/zone_mismatch_lists.h"

#include <algorithm>
#include <cstdlib>

#include "base/words.h"
#include "checks/rules/zone_mismatch_label.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

using Joint = ZonedTime::Joint;

// The limit is needed because every pair of members is compared.
constexpr std::size_t kLongestList = 12;
// How many lines to either side may belong to a line's list.
constexpr SentenceId kLineReach = 8;
constexpr SentenceId kCellReach = 12;
// How many tokens a line may have beside its time: "Berlin and Paris: 09:00 CEST".
constexpr TokenId kLongestCaption = 6;

bool is_in_one_zone(const Time& a, const Time& b) {
  return a.written.named_zone == b.written.named_zone &&
         (a.written.named_zone || a.calendar->utc_offset == b.calendar->utc_offset);
}

Joint joint_between(const Draft& draft, TimeId first, TimeId second) {
  if (first + 1 != second) return Joint::kNone;
  const Parse& parse = draft.parse_of(first);
  // A slash with no space around it may lie inside a token.
  const std::string_view text = slice(parse.text, Span{draft.time(first).expression->span.end,
                                                       draft.time(second).expression->span.start});
  if (text == "/" || text == "|" || text == " | ") return Joint::kRestates;
  // Two lines of one paragraph are joined by a space.
  if (text == " ") return Joint::kListed;
  const auto joint = draft.between(first, second);
  if (!joint || joint->empty()) return Joint::kNone;
  if (reads_as(parse, *joint, "(|[|/|=|-- from?") ||
      reads_as(parse, *joint, "is|equals|means|corresponds|converts to?") ||
      reads_as(parse, *joint, ",|(|--? which|that|i.e.|equivalent is|was|'s|to? ,? at?"))
    return Joint::kRestates;
  const Time& a = draft.time(first);
  const Time& b = draft.time(second);
  if (a.written.day && b.written.day &&
      std::abs(units_between(*a.calendar, *b.calendar, Grain::kDay).value_or(2)) > 1)
    return Joint::kNone;
  if (reads_as(parse, *joint, ",")) return Joint::kComma;
  if (reads_as(parse, *joint, ",? and")) return Joint::kListed;
  return reads_as(parse, *joint, ",|(? or") ? Joint::kOr : Joint::kNone;
}

ZoneList zoned_times(const Draft& draft, SentenceId sentence) {
  ZoneList times;
  for (const TimeId id : draft.times_in(sentence)) {
    if (!is_zoned(draft, id)) continue;
    ZonedTime time{.end = id};
    if (const auto start = draft.time(id).range_start) {
      const Time& opening = draft.time(*start);
      const bool is_clock = opening.written.clock && opening.calendar && opening.calendar->hour &&
                            !opening.impossible;
      const bool is_listed = !times.empty() && times.back().end == *start;
      // "07:00 UTC to 11:00 UTC" is one range.
      if (is_listed && !times.back().start && is_in_one_zone(opening, draft.time(id))) {
        times.back().start = start;
        times.back().end = id;
        continue;
      }
      if (is_clock && !opening.written.zone) time.start = start;
    }
    if (!times.empty()) time.joint = joint_between(draft, times.back().end, time.first());
    times.push_back(time);
  }
  return times;
}

// The time of a list item or a cell that holds little else.
std::optional<ZonedTime> time_of_line(const Draft& draft, SentenceId sentence) {
  if (!is_one_of(draft.sentence(sentence).block->kind,
                 {BlockKind::kListItem, BlockKind::kTableCell}) ||
      draft.times_in(sentence).size() > 3)
    return std::nullopt;
  const ZoneList times = zoned_times(draft, sentence);
  if (times.size() != 1) return std::nullopt;
  ZonedTime time = times.front();
  time.joint = Joint::kListed;
  const TokenRange tokens = draft.tokens(time.first()).joined(draft.tokens(time.end));
  if (draft.parse(sentence).size() > tokens.size() + kLongestCaption) return std::nullopt;
  return time;
}

ZoneList lines_around(const Draft& draft, SentenceId sentence) {
  const Block& own = *draft.sentence(sentence).block;
  const bool is_cell = own.kind == BlockKind::kTableCell;
  const SentenceId reach = is_cell ? kCellReach : kLineReach;
  // In a table the lines are the cells of one column.
  const auto is_beside = [&](SentenceId id) {
    const Block& block = *draft.sentence(id).block;
    return is_cell && block.kind == own.kind && block.layout.column != own.layout.column &&
           block.layout.opens != Layout::Opens::kGroup && draft.times_in(id).empty();
  };
  const auto is_line = [&](SentenceId id) {
    const Block& block = *draft.sentence(id).block;
    return block.kind == own.kind && block.layout.column == own.layout.column &&
           time_of_line(draft, id);
  };
  SentenceId first = sentence;
  while (first > back_from(sentence, reach) && (is_beside(first - 1) || is_line(first - 1)))
    --first;
  ZoneList lines;
  for (SentenceId id = first; id < std::min(sentence + reach + 1, draft.size()); ++id) {
    if (is_beside(id)) continue;
    const auto time = is_line(id) ? time_of_line(draft, id) : std::nullopt;
    if (!time) break;
    lines.push_back(*time);
  }
  return lines;
}

}  // namespace

std::vector<ZoneList> zone_lists(const Draft& draft, SentenceId sentence) {
  std::vector<ZoneList> lists;
  for (const ZonedTime& time : time_of_line(draft, sentence) ? lines_around(draft, sentence)
                                                             : zoned_times(draft, sentence)) {
    // A zone that occurs again starts a new list, for another session.
    const auto repeats = [&](const ZonedTime& other) {
      return is_in_one_zone(draft.time(other.end), draft.time(time.end));
    };
    if (lists.empty() || time.joint == Joint::kNone || lists.back().size() == kLongestList ||
        std::ranges::any_of(lists.back(), repeats))
      lists.emplace_back();
    lists.back().push_back(time);
  }
  std::erase_if(lists, [&](const ZoneList& list) {
    return draft.time(list.front().end).sentence > sentence ||
           draft.time(list.back().end).sentence < sentence;
  });
  return lists;
}

}  // namespace thence::checks
