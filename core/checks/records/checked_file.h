// Where one file lies in an analysis: a lone file, or one of a work's.
#pragma once

#include <optional>
#include <string_view>

#include "checks/records/path_date.h"
#include "document/analysis.h"

namespace thence::checks {

using BlockRange = BasicRange<struct Blocks>;

struct CheckedFile {
  std::string_view id;
  Range range;
  Format format = Format::kText;
  DocumentDate date;
  std::optional<Range> metadata_date;
  BlockRange blocks;
  SentenceRange sentences;
  std::optional<PathDate> path;  // Without a date in the name that only the text can settle.
};

std::size_t file_count(const Analysis&);
CheckedFile checked_file(const Analysis&, std::size_t number);

// The range may pass the last block.
SentenceRange sentences_of(const Analysis&, BlockRange);

// Widens some sentences to whole rows, items and headings. Only a paragraph may be cut.
SentenceRange whole_rows(const Analysis&, SentenceRange);

// The first block of the table row that holds this block, or else the block itself.
std::uint32_t row_start(const Analysis&, std::uint32_t block);
// The end of the run of cells that continues the row of this block.
std::uint32_t row_end(const Analysis&, std::uint32_t block);

}  // namespace thence::checks
