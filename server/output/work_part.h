// One file's share of a work's analysis, for the formats that write a file at a time.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "ide/entity_list.h"
#include "output/outputs.h"

namespace thence {

struct WorkPart {
  const WorkFile& file;
  std::span<const ListedEntity> entities;
  ReaderMode reader = ReaderMode::kOff;  // The mode of the file's own analysis.
};

// The sentences that the report covers: those of its file in a work, and otherwise all.
inline SentenceRange sentences_in(const Report& report) {
  if (report.name.part) return report.analysis.sentences_of(report.name.part->file);
  return {0, static_cast<SentenceId>(report.analysis.sentences.size())};
}

// The items that the report covers, from a list in reading order. `sentence` gives an item's
// sentence.
template <typename Item, typename Key>
std::span<const Item> items_in(const Report& report, const std::vector<Item>& items, Key sentence) {
  const SentenceRange sentences = sentences_in(report);
  return {std::ranges::lower_bound(items, sentences.start, {}, sentence),
          std::ranges::lower_bound(items, sentences.end, {}, sentence)};
}

inline const DocumentDate& date_in(const Report& report) {
  return report.name.part ? report.name.part->file.date : report.analysis.date;
}

// The file of the work that holds a range. Null if that is the report's own.
inline const WorkFile* other_file(const Report& report, Range range) {
  const WorkFile* file = file_at(report.analysis.files, range.start);
  return report.name.part && file == &report.name.part->file ? nullptr : file;
}

}  // namespace thence
