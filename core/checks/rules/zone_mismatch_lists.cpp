#include "checks/rules/zone_mismatch_lists.h"

#include <algorithm>
#include <cstdlib>

#include "base/words.h"
#include "checks/rules/zone_mismatch_label.h"
#include "text/token_patterns.h"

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

Joint joint_between(const CheckContext& context, TimeId first, TimeId second) {
  if (first + 1 != second) return Joint::kNone;
  const Parse& parse = context.parse_of(first);
  // A slash with no space around it may lie inside a token.
  const std::string_view text = slice(
      parse.text,
      Span{context.time(first).expression->span.end, context.time(second).expression->span.start});
  if (text == "/" || text == "|" || text == " | ") return Joint::kRestates;
  // Two lines of one paragraph are joined by a space.
  if (text == " ") return Joint::kListed;
  const auto joint = context.between(first, second);
  if (!joint || joint->empty()) return Joint::kNone;
  if (reads_as(parse, *joint, "(|[|/|=|-- from?") ||
      reads_as(parse, *joint, "is|equals|means|corresponds|converts to?") ||
      reads_as(parse, *joint, ",|(|--? which|that|i.e.|equivalent is|was|'s|to? ,? at?"))
    return Joint::kRestates;
  const Time& a = context.time(first);
  const Time& b = context.time(second);
  if (a.written.day && b.written.day &&
      std::abs(units_between(*a.calendar, *b.calendar, Grain::kDay).value_or(2)) > 1)
    return Joint::kNone;
  if (reads_as(parse, *joint, ",")) return Joint::kComma;
  if (reads_as(parse, *joint, ",? and")) return Joint::kListed;
  return reads_as(parse, *joint, ",|(? or") ? Joint::kOr : Joint::kNone;
}

ZoneList zoned_times(const CheckContext& context, SentenceId sentence) {
  ZoneList times;
  for (const TimeId id : context.times_in(sentence)) {
    if (!is_zoned(context, id)) continue;
    ZonedTime time{.end = id};
    if (const auto start = context.time(id).range_start) {
      const Time& opening = context.time(*start);
      const bool is_clock = opening.written.clock && opening.calendar && opening.calendar->hour &&
                            !opening.impossible;
      const bool is_listed = !times.empty() && times.back().end == *start;
      // "07:00 UTC to 11:00 UTC" is one range.
      if (is_listed && !times.back().start && is_in_one_zone(opening, context.time(id))) {
        times.back().start = start;
        times.back().end = id;
        continue;
      }
      if (is_clock && !opening.written.zone) time.start = start;
    }
    if (!times.empty()) time.joint = joint_between(context, times.back().end, time.first());
    times.push_back(time);
  }
  return times;
}

// The time of a list item or a cell that holds little else.
std::optional<ZonedTime> time_of_line(const CheckContext& context, SentenceId sentence) {
  if (!is_one_of(context.sentence(sentence).block->kind,
                 {BlockKind::kListItem, BlockKind::kTableCell}) ||
      context.times_in(sentence).size() > 3)
    return std::nullopt;
  const ZoneList times = zoned_times(context, sentence);
  if (times.size() != 1) return std::nullopt;
  ZonedTime time = times.front();
  time.joint = Joint::kListed;
  const TokenRange tokens = context.tokens(time.first()).joined(context.tokens(time.end));
  if (context.parse(sentence).size() > tokens.size() + kLongestCaption) return std::nullopt;
  return time;
}

ZoneList lines_around(const CheckContext& context, SentenceId sentence) {
  const Block& own = *context.sentence(sentence).block;
  const bool is_cell = own.kind == BlockKind::kTableCell;
  const SentenceId reach = is_cell ? kCellReach : kLineReach;
  // In a table the lines are the cells of one column.
  const auto is_beside = [&](SentenceId id) {
    const Block& block = *context.sentence(id).block;
    return is_cell && block.kind == own.kind && block.layout.column != own.layout.column &&
           block.layout.opens != Layout::Opens::kGroup && context.times_in(id).empty();
  };
  const auto is_line = [&](SentenceId id) {
    const Block& block = *context.sentence(id).block;
    return block.kind == own.kind && block.layout.column == own.layout.column &&
           time_of_line(context, id);
  };
  SentenceId first = sentence;
  while (first > back_from(sentence, reach) && (is_beside(first - 1) || is_line(first - 1)))
    --first;
  ZoneList lines;
  for (SentenceId id = first; id < std::min(sentence + reach + 1, context.size()); ++id) {
    if (is_beside(id)) continue;
    const auto time = is_line(id) ? time_of_line(context, id) : std::nullopt;
    if (!time) break;
    lines.push_back(*time);
  }
  return lines;
}

}  // namespace

std::vector<ZoneList> zone_lists(const CheckContext& context, SentenceId sentence) {
  std::vector<ZoneList> lists;
  for (const ZonedTime& time : time_of_line(context, sentence) ? lines_around(context, sentence)
                                                               : zoned_times(context, sentence)) {
    // A zone that occurs again starts a new list, for another session.
    const auto repeats = [&](const ZonedTime& other) {
      return is_in_one_zone(context.time(other.end), context.time(time.end));
    };
    if (lists.empty() || time.joint == Joint::kNone || lists.back().size() == kLongestList ||
        std::ranges::any_of(lists.back(), repeats))
      lists.emplace_back();
    lists.back().push_back(time);
  }
  std::erase_if(lists, [&](const ZoneList& list) {
    return context.time(list.front().end).sentence > sentence ||
           context.time(list.back().end).sentence < sentence;
  });
  return lists;
}

}  // namespace thence::checks
