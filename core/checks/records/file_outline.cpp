#include "checks/records/file_outline.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/hash.h"
#include "checks/records/block_stamps.h"
#include "checks/records/label_words.h"
#include "checks/records/records.h"
#include "markup/front_matter.h"

namespace thence::checks {
namespace {

using Kind = SectionStart::Kind;

// How many blocks may stand above a title.
constexpr std::uint32_t kBlocksAboveTitle = 4;

bool is_heading(const SectionStart& entry) { return entry.kind == Kind::kHeading; }

class Hash {
 public:
  template <typename... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }
  void add_shape(const Block& block) {
    add(block.kind, block.nested, block.layout.level, block.layout.column);
  }
  void add_zone(std::string_view label) {
    if (const auto zone = zone_in_label(label))
      add(zone->zone ? zone->zone->abbreviation : "UTC", zone->offset);
  }
  void add_words(const Block& block, std::span<const Stamp> stamps) {
    add(std::string_view(block.text));
    for (const Stamp& stamp : stamps) {
      const CalendarTime& value = stamp.value;
      add(stamp.span.start, value.year, value.month, value.day, value.hour, value.minute,
          value.utc_offset, stamp.impossible, stamp.ends_range);
    }
  }
  std::uint32_t value() const { return value_; }

 private:
  void add_one(std::string_view text) { value_ = hash_text(text, value_); }
  void add_one(std::optional<int> number) { add(number.has_value(), number.value_or(0)); }
  template <typename Number>
    requires std::is_scalar_v<Number>
  void add_one(Number number) {
    value_ = hash_step(value_, static_cast<std::uint32_t>(number));
  }

  std::uint32_t value_ = kHashSeed;
};

std::vector<Stamp> stamps_in(const Analysis& analysis, const CheckedFile& file,
                             std::uint32_t block) {
  std::vector<Stamp> stamps;
  add_stamps(analysis, file.path, sentences_of(analysis, {block, block + 1}), stamps);
  return stamps;
}

std::optional<SectionStart> heading_at(const Analysis& analysis, const CheckedFile& file,
                                       std::uint32_t number) {
  const Block& block = analysis.prose.blocks[number];
  const std::vector<Stamp> stamps = stamps_in(analysis, file, number);
  if (is_line_of_schedule(block, stamps)) return std::nullopt;
  SectionStart entry{.level = block.layout.level,
                     .is_dated = !stamps.empty(),
                     .has_day = std::ranges::any_of(stamps, &Stamp::has_day),
                     .has_zone = zone_in_label(block.text).has_value()};
  Hash hash;
  hash.add_shape(block);
  hash.add_zone(block.text);
  if (entry.is_dated) {
    hash.add_words(block, stamps);
    entry.digest.source = block.pieces.front().source.joined(block.pieces.back().source);
  }
  entry.digest.hash = hash.value();
  return entry;
}

SectionStart group_at(const Analysis& analysis, const CheckedFile& file, std::uint32_t number) {
  const std::vector<Block>& blocks = analysis.prose.blocks;
  const bool is_table = blocks[number].kind == BlockKind::kTableCell;
  Hash hash;
  if (number > file.blocks.start) hash.add_zone(lead_in_text(blocks[number - 1]));
  const std::uint32_t end = row_end(analysis, number);
  for (std::uint32_t cell = number; cell < end; ++cell) {
    hash.add_shape(blocks[cell]);
    if (is_table) hash.add_words(blocks[cell], stamps_in(analysis, file, cell));
  }
  return {.kind = is_table ? Kind::kTable : Kind::kList, .digest = {hash.value()}};
}

std::vector<SectionStart> entries_in(const Analysis& analysis, const CheckedFile& file,
                                     BlockRange blocks) {
  std::vector<SectionStart> entries;
  for (std::uint32_t number = blocks.start; number < blocks.end; ++number) {
    const Block& block = analysis.prose.blocks[number];
    std::optional<SectionStart> entry;
    if (block.kind == BlockKind::kHeading) {
      entry = heading_at(analysis, file, number);
    } else if (block.layout.opens == Layout::Opens::kGroup &&
               (block.kind == BlockKind::kTableCell || block.kind == BlockKind::kListItem)) {
      entry = group_at(analysis, file, number);
    }
    if (!entry) continue;
    entry->sentence = sentences_of(analysis, {number, number}).start;
    entries.push_back(*entry);
  }
  return entries;
}

}  // namespace

bool ContextDigest::move(const EditReach& edit) {
  if (!source) return false;
  const bool is_touched = edit.touches(*source);
  edit.revision.bytes.move(*source);
  return is_touched;
}

Outline::Outline(const Analysis& analysis, const CheckedFile& file)
    : entries_(entries_in(analysis, file, file.blocks)) {
  mark_titles(analysis, file);
}

void Outline::move(const EditReach& edit) {
  for (SectionStart& entry : entries_) {
    edit.revision.sentences.move(entry.sentence);
    entry.digest.move(edit);
  }
}

void Outline::update(const Analysis& analysis, const CheckedFile& file, SentenceRange reworded) {
  const auto block_of = [&](SentenceId id) {
    return analysis.sentences[std::clamp(id, file.sentences.start, file.sentences.end - 1)]
        .paragraph;
  };
  // A table's entry reads its whole first row, and the block above it.
  const BlockRange blocks{
      std::max(row_start(analysis, block_of(reworded.start - std::min(reworded.start, 1U))),
               file.blocks.start),
      std::min(block_of(reworded.end) + 2, file.blocks.end)};
  // The entries of deleted sentences may have been moved to just outside the file.
  const SentenceRange sentences = sentences_of(analysis, blocks);
  const auto first_from = [&](SentenceId id) {
    return std::ranges::lower_bound(entries_, id, {}, &SectionStart::sentence) - entries_.begin();
  };
  const std::size_t first = blocks.start == file.blocks.start ? 0 : first_from(sentences.start);
  const std::size_t end =
      blocks.end == file.blocks.end ? entries_.size() : first_from(sentences.end);

  std::vector<SectionStart> fresh = entries_in(analysis, file, blocks);
  const Splice replaced = Splice::of(first, end, fresh.size());
  replaced.apply(entries_, std::move(fresh));
  mark_titles(analysis, file);
}

std::vector<const SectionStart*> Outline::titles() const {
  std::vector<const SectionStart*> titles;
  for (const SectionStart& entry : entries_ | std::views::filter(is_heading)) {
    if (!entry.digest.is_title) break;
    titles.push_back(&entry);
  }
  return titles;
}

std::vector<const SectionStart*> Outline::dated_headings() const {
  std::uint8_t deepest = 0;
  for (const SectionStart& entry : entries_) {
    if (entry.is_dated) deepest = std::max(deepest, entry.level);
  }
  std::vector<const SectionStart*> headings;
  for (const SectionStart& entry : entries_) {
    if (entry.is_dated || (is_heading(entry) && (entry.level < deepest || entry.digest.is_title)))
      headings.push_back(&entry);
  }
  return headings;
}

// The first heading is not a title if dated headings of its level follow, as in a changelog or a
// diary.
void Outline::mark_titles(const Analysis& analysis, const CheckedFile& file) {
  const std::vector<MetadataField> fields = front_matter_fields(analysis.text(file.range));
  auto headings = entries_ | std::views::filter(is_heading);
  auto first = headings.begin();
  for (SectionStart& entry : entries_) entry.digest.is_title = false;
  if (first != headings.end() && !fields.empty() &&
      analysis.sentences[first->sentence].block->pieces.front().source.start <
          file.range.start + fields.back().value.end) {
    first->digest.is_title = true;
    ++first;
  }
  // If the front matter has a title, a heading below the top level only opens a section.
  if (first == headings.end() ||
      analysis.sentences[first->sentence].paragraph > file.blocks.start + kBlocksAboveTitle ||
      (first != headings.begin() && first->level > 1))
    return;
  const auto is_rival = [&](const SectionStart& later) {
    return later.is_dated && later.level <= first->level;
  };
  const bool may_have_rivals = first->level > 0 || !first->is_dated || first->has_day;
  first->digest.is_title =
      !may_have_rivals || std::none_of(std::next(first), headings.end(), is_rival);
}

ContextKinds context_kinds_at(const Analysis& analysis, SentenceId id) {
  const Block& block = *analysis.sentences[id].block;
  return {.table = block.nested || block.kind == BlockKind::kTableCell,
          .list = block.nested || block.kind == BlockKind::kListItem};
}

SectionStarts OutlineCursor::context_of(SentenceRange window, ContextKinds kinds) {
  for (; !rest_.empty() && rest_.front().sentence < window.start; rest_ = rest_.subspan(1)) {
    const SectionStart& entry = rest_.front();
    if (!is_heading(entry)) {
      (entry.kind == Kind::kTable ? table_ : list_) = &entry;
      continue;
    }
    while (!headings_.empty() && headings_.back()->level >= entry.level) headings_.pop_back();
    headings_.push_back(&entry);
  }
  context_.clear();
  std::ranges::set_union(titles_, headings_, std::back_inserter(context_));
  std::erase_if(context_, [&](const SectionStart* heading) {
    return heading->sentence < window.start
               ? !(heading->is_dated && kinds.dates) && !heading->has_zone
               : heading->sentence >= window.end;
  });
  for (const SectionStart* group : {kinds.table ? table_ : nullptr, kinds.list ? list_ : nullptr}) {
    if (group) context_.insert(std::ranges::lower_bound(context_, group), group);
  }
  return context_;
}

}  // namespace thence::checks
