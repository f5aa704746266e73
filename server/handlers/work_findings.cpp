#include "handlers/work_findings.h"

#include <algorithm>

#include "work/merge_findings.h"

namespace thence {
namespace {

Splice difference(std::string_view before, std::string_view after) {
  const auto head = std::ranges::mismatch(before, after).in1 - before.begin();
  const auto tail =
      std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head)
          .first -
      before.rbegin();
  return Splice::of(head, before.size() - tail, after.size() - head - tail);
}

}  // namespace

std::vector<Diagnostic> WorkFindings::mapped_to(const WorkText::File& file,
                                                std::string_view source) const {
  std::vector<Diagnostic> mapped;
  const std::vector<Diagnostic>& found = by_file[&file - text->files.data()];
  if (found.empty()) return mapped;
  const std::string& old = file.source->file.text;
  const bool is_edited = old != source;
  const Splice edit = is_edited ? difference(old, source) : Splice();
  for (Diagnostic finding : found) {
    std::erase_if(finding.fixes, [&](const Fix& fix) {
      return std::ranges::any_of(fix.edits, [&](const Edit& each) {
        return !text->file_at(each.range.start).takes_edits;
      });
    });
    bool is_touched = false;
    for_each_range(finding, [&](Range& range) {
      if (&text->file_at(range.start) != &file) {
        range = {range.start + kWorkStart, range.end + kWorkStart};
        return;
      }
      range = {range.start - file.start, range.end - file.start};
      if (!is_edited) return;
      is_touched = is_touched || (range.start <= edit.old_end && edit.start <= range.end);
      edit.move(range);
    });
    if (!is_touched) mapped.push_back(std::move(finding));
  }
  return mapped;
}

}  // namespace thence
