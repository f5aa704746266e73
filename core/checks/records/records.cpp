#include "checks/records/records.h"

#include <algorithm>

#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

constexpr std::size_t kLongestLeadIn = 120;

Span bounds_of(const Records& records, const Stamp& stamp) {
  const DocumentRow& row = records.row_of(stamp);
  if (row.kind != DocumentRow::Kind::kCells) return row.span;
  return {0, static_cast<std::uint32_t>(records.block(*stamp.block).text.size())};
}

std::string_view text_above_group(const Records& records, const DocumentRow& row) {
  const std::uint32_t first = records.groups[row.group].first_block;
  if (row.group == 0 || first == 0) return {};
  const Block& above = records.block(first - 1);
  return records.range.contains(above.pieces.front().source.start) ? lead_in_text(above) : "";
}

}  // namespace

std::span<const PlacedSentence> Records::sentences_in(BlockRange blocks) const {
  const SentenceRange own = sentences_of(*analysis, blocks);
  return std::span(analysis->sentences).subspan(own.start, own.size());
}

const Stamp* Records::first_day(const DocumentRow& row) const {
  const auto own = stamps_of(row);
  const auto found = std::ranges::find_if(own, &Stamp::has_day);
  return found == own.end() ? nullptr : &*found;
}

const Stamp* Records::range_end(const Stamp& stamp) const {
  const Stamp* next = &stamp + 1;
  return &stamp != &stamps.back() && next->ends_range ? next : nullptr;
}

std::string_view Records::text(const Stamp& stamp) const {
  return slice(stamp.block ? block(*stamp.block).text : analysis->source, stamp.span);
}

std::string_view Records::text_before(const Stamp& stamp) const {
  if (!stamp.block) return {};
  const std::uint32_t start = std::min(bounds_of(*this, stamp).start, stamp.span.start);
  return slice(block(*stamp.block).text, Span{start, stamp.span.start});
}

std::string_view Records::text_after(const Stamp& stamp) const {
  if (!stamp.block) return {};
  const std::uint32_t end = std::max(bounds_of(*this, stamp).end, stamp.span.end);
  return slice(block(*stamp.block).text, Span{stamp.span.end, end});
}

bool Records::leads(const Stamp& stamp) const {
  const DocumentRow& row = row_of(stamp);
  if (!stamp.block) return false;
  // It still leads after a weekday, or as the end of a range that leads.
  const Stamp& first = stamps[row.stamps.start];
  const Stamp& opening =
      &stamp == &first + 1 && (first.is_weekday() || stamp.ends_range) ? first : stamp;
  return *opening.block == row.blocks.start &&
         std::ranges::none_of(text_before(opening), is_alphanumeric);
}

std::string Records::word_before(const Stamp& stamp) const {
  const std::string_view before = trim(text_before(stamp));
  return lower_case(before.substr(before.find_last_of(" (") + 1));
}

bool Records::follows_preposition(const Stamp& stamp) const {
  if (!stamp.time) return false;
  const Time& time = analysis->times[*stamp.time];
  const Parse& parse = analysis->parse(time.sentence);
  TokenId start = time.expression->tokens.start;
  if (parse.folded(start - 1) == "the") --start;
  return start > 0 && parse.words[start - 1].pos == Pos::kAdp;
}

bool Records::is_in_title(const Stamp& stamp) const {
  return std::ranges::any_of(titles,
                             [&](std::uint32_t title) { return sections[title].row == stamp.row; });
}

std::optional<Tense> Records::tense_of(const Stamp& stamp) const {
  if (!stamp.time) return std::nullopt;
  const Parse& parse = analysis->parse(analysis->times[*stamp.time].sentence);
  const auto clause = parse.words[analysis->passage.role(*stamp.time).head].clause;
  if (!clause) return std::nullopt;
  return parse.clauses[*clause].aspect == Aspect::kPerfect ? Tense::kPast
                                                           : parse.governing_tense(*clause);
}

bool Records::is_limit(const Stamp& stamp) const {
  const std::string word = word_before(stamp);
  return is_any(word,
                "since|until|till|by|before|after|beyond|through|vs|vs.|versus|©|copyright") ||
         (word == "from" && !range_end(stamp));
}

std::string_view Records::header(const DocumentRow& row, std::uint32_t number) const {
  if (row.kind != DocumentRow::Kind::kCells) return {};
  const BlockRange cells = groups[row.group].header;
  for (std::uint32_t cell = cells.start; cell < cells.end; ++cell) {
    if (block(cell).layout.column == block(number).layout.column) return block(cell).text;
  }
  return {};
}

std::string_view Records::label(const Stamp& stamp) const {
  if (!stamp.block) return analysis->text(stamp.key);
  const DocumentRow& row = row_of(stamp);
  if (row.kind == DocumentRow::Kind::kCells) {
    const std::string_view name = header(row, *stamp.block);
    // A table of two columns names each value in the cell before it.
    const bool is_pair = row.blocks.size() == 2 && *stamp.block > row.blocks.start &&
                         stamps[row.stamps.start].block == stamp.block;
    return is_pair ? std::string_view(block(row.blocks.start).text) : name;
  }
  std::string_view before = text_before(stamp);
  if (&stamp != &stamps[row.stamps.start])
    before.remove_prefix(
        std::min<std::size_t>(before.size(), (&stamp - 1)->span.end - row.span.start));
  return before;
}

std::string Records::subject(const DocumentRow& row) const {
  const auto own = stamps_of(row);
  if (row.kind == DocumentRow::Kind::kCells) {
    for (std::uint32_t cell = row.blocks.start; cell < row.blocks.end; ++cell) {
      const auto first = std::ranges::find(own, std::optional(cell), &Stamp::block);
      if (first == own.end()) return block(cell).text;
      // A name with only a time in brackets is a subject too: "Code freeze (18:00)".
      const std::string_view name = text_before(*first);
      if (!first->value.day && name.ends_with('(') && name.size() > 1) return std::string(name);
    }
  }
  if (row.kind == DocumentRow::Kind::kFields) return {};
  const std::string_view text = block(row.blocks.start).text;
  const Span whole = row.kind == DocumentRow::Kind::kCells
                         ? Span{0, static_cast<std::uint32_t>(text.size())}
                         : row.span;
  std::string words;
  std::uint32_t at = whole.start;
  for (const Stamp& stamp : own) {
    if (stamp.block != row.blocks.start) break;
    if (stamp.span.start > at && !stamp.ends_range)
      words += slice(text, Span{at, stamp.span.start});
    at = std::max(at, stamp.span.end);
  }
  return at < whole.end ? words.append(slice(text, Span{at, whole.end})) : words;
}

std::string_view lead_in_text(const Block& block) {
  const bool introduces = block.kind != BlockKind::kHeading &&
                          block.kind != BlockKind::kTableCell &&
                          block.text.size() <= kLongestLeadIn;
  return introduces ? std::string_view(block.text) : std::string_view();
}

std::string_view Records::lead_in(const DocumentRow& row) const {
  return groups[row.group].first_block > first_block ? text_above_group(*this, row) : "";
}

std::string_view Records::heading(const DocumentRow& row) const {
  const auto number = sections[row.section].heading;
  return number >= first_block ? std::string_view(block(*number).text) : std::string_view();
}

CalendarTime Records::completed(const Stamp& stamp) const {
  CalendarTime date = date_of(stamp.value);
  const CalendarTime& inherited = section_of(stamp).inherited;
  if (date.year || (!date.month && !date.day)) return date;
  if (!date.month && !inherited.day) date.month = inherited.month;
  if (!date.month) return date;
  date.year = inherited.year;
  // Under "December 2024", 6 January is in the new year.
  const auto days = inherited.month ? days_of(inherited) : std::nullopt;
  return days ? in_year_nearest(date, days->last) : date;
}

std::optional<LabelZone> Records::zone_of(const Stamp& stamp) const {
  const Stamp* end = range_end(stamp);
  for (const Stamp* own : {&stamp, end}) {
    if (own && (own->zone || own->value.utc_offset))
      return LabelZone{own->zone, own->value.utc_offset};
  }
  if (!stamp.block) return std::nullopt;
  const DocumentRow& row = row_of(stamp);
  for (const std::string_view name : {header(row, *stamp.block), text_above_group(*this, row)}) {
    if (const auto zone = zone_in_label(name)) return zone;
  }
  for (std::uint32_t at = row.section; at != 0; at = sections[at].parent) {
    if (const auto zone = zone_in_label(block(*sections[at].heading).text)) return zone;
  }
  return std::nullopt;
}

}  // namespace thence::checks
