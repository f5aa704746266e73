#include "checks/records/checked_file.h"

#include <algorithm>
#include <cstdlib>

namespace thence::checks {
namespace {

// A row is followed no farther than this many blocks, since a page may be laid out as one row.
constexpr std::uint32_t kLongestRow = 256;

bool continues_row(const Block& block) {
  return block.kind == BlockKind::kTableCell && block.layout.opens == Layout::Opens::kNothing;
}

}  // namespace

std::size_t file_count(const Analysis& analysis) {
  return std::max<std::size_t>(analysis.files.size(), 1);
}

CheckedFile checked_file(const Analysis& analysis, std::size_t number) {
  CheckedFile file;
  if (analysis.files.empty()) {
    file = {analysis.file_name,
            {0, static_cast<std::uint32_t>(analysis.source.size())},
            analysis.format,
            analysis.date};
    if (analysis.prose.date) file.metadata_date = analysis.prose.date->range;
  } else {
    const WorkFile& own = analysis.files[number];
    file = {own.id, own.range, own.format, own.date};
    if (own.date.source == DateSource::kMetadata) file.metadata_date = own.date.range;
  }
  const std::vector<Block>& blocks = analysis.prose.blocks;
  const auto first_block = [&](std::uint32_t at) {
    const auto first = std::ranges::partition_point(
        blocks, [&](const Block& block) { return block.pieces.front().source.start < at; });
    return static_cast<std::uint32_t>(first - blocks.begin());
  };
  file.blocks = {first_block(file.range.start), first_block(file.range.end)};
  file.sentences = sentences_of(analysis, file.blocks);
  file.path = date_in_path(file.id);
  // A year far from the document's date is a serial number: "2094-lifetimes.md".
  if (file.path && file.path->in_name && !file.path->value.month && file.date.value &&
      std::abs(file.date.value->year.value_or(0) - *file.path->value.year) > 2)
    file.path.reset();
  return file;
}

SentenceRange sentences_of(const Analysis& analysis, BlockRange blocks) {
  const auto first_in = [&](std::uint32_t block) {
    return static_cast<SentenceId>(
        std::ranges::lower_bound(analysis.sentences, block, {}, &PlacedSentence::paragraph) -
        analysis.sentences.begin());
  };
  return {first_in(blocks.start), first_in(blocks.end)};
}

SentenceRange whole_rows(const Analysis& analysis, SentenceRange range) {
  const PlacedSentence& first = analysis.sentences[range.start];
  const PlacedSentence& last = analysis.sentences[range.end - 1];
  const SentenceRange rows = sentences_of(
      analysis, {row_start(analysis, first.paragraph), row_end(analysis, last.paragraph)});
  return {first.block->kind == BlockKind::kParagraph ? range.start : rows.start,
          last.block->kind == BlockKind::kParagraph ? range.end : rows.end};
}

std::uint32_t row_start(const Analysis& analysis, std::uint32_t block) {
  const std::vector<Block>& blocks = analysis.prose.blocks;
  const std::uint32_t limit = block - std::min(block, kLongestRow);
  while (block > limit && continues_row(blocks[block]) &&
         blocks[block - 1].kind == BlockKind::kTableCell)
    --block;
  return block;
}

std::uint32_t row_end(const Analysis& analysis, std::uint32_t block) {
  const std::vector<Block>& blocks = analysis.prose.blocks;
  std::uint32_t end = block + 1;
  if (blocks[block].kind != BlockKind::kTableCell) return end;
  while (end < blocks.size() && end < block + kLongestRow && continues_row(blocks[end])) ++end;
  return end;
}

}  // namespace thence::checks
