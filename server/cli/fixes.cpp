#include "cli/fixes.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "markup/scan.h"

namespace thence {
namespace {

constexpr int kContextLines = 3;

// Only LF ends a line here, as in diff and patch.
std::size_t start_of_line(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::string edited(std::string_view source, Range part, std::span<const Edit> edits) {
  std::string text;
  for (const Edit& edit : edits) {
    text.append(slice(source, Range{part.start, edit.range.start})).append(edit.text);
    part.start = edit.range.end;
  }
  return text.append(slice(source, part));
}

// Whole lines that the edits change.
struct Change {
  Range lines;
  std::string text;
};

std::vector<Change> changes_of(std::string_view source, std::span<const Edit> edits) {
  std::vector<Change> changes;
  for (std::size_t first = 0, end = 0; first < edits.size(); first = end) {
    const std::size_t start = start_of_line(source, edits[first].range.start);
    std::size_t stop = start;
    for (; end < edits.size() && (end == first || edits[end].range.start < stop); ++end) {
      if (edits[end].range.end >= stop) stop = past(source, edits[end].range.end, "\n");
    }
    const Range lines = range_of(start, stop);
    changes.push_back({lines, edited(source, lines, edits.subspan(first, end - first))});
  }
  return changes;
}

// Appends each line with `sign` before it, and returns how many there are.
std::size_t add_lines(std::string& hunk, char sign, std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    const std::string_view line = text.substr(0, past(text, 0, "\n"));
    hunk.append(1, sign).append(line);
    if (!line.ends_with('\n')) hunk += "\n\\ No newline at end of file\n";
    text.remove_prefix(line.size());
  }
  return count;
}

Range with_context(std::string_view source, Range lines) {
  std::size_t start = lines.start;
  std::size_t end = lines.end;
  for (int i = 0; i < kContextLines; ++i) {
    if (start > 0) start = start_of_line(source, start - 1);
    end = past(source, end, "\n");
  }
  return range_of(start, end);
}

}  // namespace

FixPlan plan_fixes(std::span<const Diagnostic> diagnostics, bool unsafe_too) {
  std::map<std::uint32_t, Edit> taken;
  const auto is_free = [&](const Edit& edit) {
    const auto next = taken.upper_bound(edit.range.end);
    return next == taken.begin() || std::prev(next)->second.range.end < edit.range.start;
  };
  FixPlan plan;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.fixes.size() != 1 || !(unsafe_too || diagnostic.fixes.front().safe)) continue;
    const std::vector<Edit>& edits = diagnostic.fixes.front().edits;
    if (!std::ranges::all_of(edits, is_free)) continue;
    for (const Edit& edit : edits) taken.emplace(edit.range.start, edit);
    ++plan.findings;
  }
  for (auto& [start, edit] : taken) plan.edits.push_back(std::move(edit));
  return plan;
}

std::string with_edits(std::string_view source, std::span<const Edit> edits) {
  return edited(source, range_of(0, source.size()), edits);
}

std::string unified_diff(std::string_view name, std::string_view source,
                         std::span<const Edit> edits) {
  if (edits.empty()) return "";
  // A tab ends a name that has spaces in it.
  std::string diff = fmt::format("--- {0}{1}\n+++ {0}{1}\n", name, is_among(' ', name) ? "\t" : "");
  const std::vector<Change> changes = changes_of(source, edits);
  std::uint32_t at = 0;
  std::size_t old_line = 1;
  std::size_t new_line = 1;
  for (std::size_t i = 0; i < changes.size();) {
    Range extent = with_context(source, changes[i].lines);
    const auto skipped =
        static_cast<std::size_t>(std::ranges::count(slice(source, Range{at, extent.start}), '\n'));
    std::string hunk;
    std::size_t kept = 0;
    std::size_t removed = 0;
    std::size_t added = 0;
    for (at = extent.start; i < changes.size(); at = changes[i++].lines.end) {
      const Range next = with_context(source, changes[i].lines);
      if (next.start > extent.end) break;
      extent.end = next.end;
      kept += add_lines(hunk, ' ', slice(source, Range{at, changes[i].lines.start}));
      removed += add_lines(hunk, '-', slice(source, changes[i].lines));
      added += add_lines(hunk, '+', changes[i].text);
    }
    kept += add_lines(hunk, ' ', slice(source, Range{at, extent.end}));
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", old_line + skipped, kept + removed,
                        new_line + skipped, kept + added, hunk);
    at = extent.end;
    old_line += skipped + kept + removed;
    new_line += skipped + kept + added;
  }
  return diff;
}

std::string shown_diff(std::string_view diff, Palette palette) {
  std::string shown;
  while (palette.on && !diff.empty()) {
    const std::string_view line = diff.substr(0, diff.find('\n'));
    diff.remove_prefix(line.size() + 1);
    const TextStyle style = line.starts_with('-')   ? TextStyle::kError
                            : line.starts_with('+') ? TextStyle::kGood
                                                    : TextStyle::kFaint;
    shown += palette.paint(style, printable(line)) + "\n";
  }
  return shown.append(diff);
}

}  // namespace thence
