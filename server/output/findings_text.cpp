// Findings for a person: the source line with the range underlined, and the related facts.
#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/utf8.h"
#include "markup/scan.h"
#include "output/outputs.h"
#include "output/work_part.h"

namespace thence {
namespace {

// A paragraph may be one line, of which only this many bytes are shown.
constexpr std::uint32_t kExcerptBytes = 88;

struct Mark {
  Range range;  // Within one line.
  std::string_view label;
  bool primary;
};

TextStyle style_of(Severity severity) {
  if (severity == Severity::kError) return TextStyle::kError;
  return severity == Severity::kWarning ? TextStyle::kWarning : TextStyle::kNote;
}

// A mark for each line of each range, in reading order. Those in the finding's own file come first.
std::vector<Mark> marks_of(const Report& report, const Diagnostic& diagnostic) {
  constexpr int kMostLines = 3;
  std::vector<Mark> marks;
  const auto add = [&](Range range, std::string_view label, bool primary) {
    const std::string_view text = std::string_view(report.analysis.source).substr(0, range.end);
    for (int lines = 1;; ++lines) {
      const std::size_t end = line_end(text, range.start);
      const bool last = end == range.end || lines == kMostLines;
      marks.push_back({range_of(range.start, end), last ? label : "", primary});
      if (last) break;
      range.start = static_cast<std::uint32_t>(skip_while(text, end, is_blank));
    }
  };
  add(diagnostic.range, "", true);
  for (const Related& related : diagnostic.related) add(related.range, related.message, false);
  std::ranges::stable_sort(marks, {}, [&](const Mark& mark) {
    return std::pair(other_file(report, mark.range) != nullptr, mark.range.start);
  });
  return marks;
}

// The part of the line to show around `focus`, cut between words where it can be.
Range excerpt_around(std::string_view source, Range line, Range focus) {
  if (line.size() <= kExcerptBytes) return line;
  focus.end = std::min(focus.end, focus.start + kExcerptBytes);
  const std::uint32_t spare = kExcerptBytes - focus.size();
  std::uint32_t start = focus.start - std::min(focus.start - line.start, spare / 2);
  std::uint32_t end = std::min(line.end, start + kExcerptBytes);
  start = std::min(start, end - kExcerptBytes);
  while (start > line.start && start < focus.start && source[start - 1] != ' ') ++start;
  while (end < line.end && end > focus.end && source[end] != ' ') --end;
  while (continues_character(char_at(source, end))) ++end;
  return {start, end};
}

std::string excerpts(const Report& report, const Diagnostic& diagnostic, Palette palette) {
  const Analysis& analysis = report.analysis;
  const auto width_of = [&](Range range) { return display_width(printable(analysis.text(range))); };
  const std::vector<Mark> marks = marks_of(report, diagnostic);
  std::size_t digits = 0;
  for (const Mark& mark : marks)
    digits = std::max(digits, std::to_string(report.index.position(mark.range.start).line).size());
  const auto gutter = [&](std::string_view number) {
    return palette.paint(TextStyle::kFaint, fmt::format(" {:>{}} | ", number, digits));
  };

  std::string text;
  const WorkFile* file = nullptr;
  for (std::size_t first = 0, end = 1; first < marks.size(); first = end++) {
    const Range line = report.index.line_around(marks[first].range.start);
    Range focus = marks[first].range;
    if (const WorkFile* other = other_file(report, focus); std::exchange(file, other) != other) {
      const SourceIndex::Position at = report.index.position(focus.start);
      text +=
          fmt::format(" {:{}} {} {}:{}:{}\n", "", digits, palette.paint(TextStyle::kFaint, "in"),
                      printable(other->id), at.line, at.column);
    }
    for (; end < marks.size() && line.contains(marks[end].range); ++end) {
      if (line.size() > kExcerptBytes && focus.joined(marks[end].range).size() > kExcerptBytes)
        break;
      focus = focus.joined(marks[end].range);
    }
    const Range shown = excerpt_around(analysis.source, line, focus);
    const std::string_view before = shown.start > line.start ? "…" : "";
    text +=
        fmt::format("{}{}{}{}\n", gutter(std::to_string(report.index.position(line.start).line)),
                    before, printable(analysis.text(shown)), shown.end < line.end ? "…" : "");
    for (const Mark& mark : std::span(marks).subspan(first, end - first)) {
      const std::size_t width = width_of({mark.range.start, std::min(mark.range.end, shown.end)});
      std::string underline(std::max<std::size_t>(width, 1), mark.primary ? '^' : '-');
      if (!mark.label.empty()) underline += " " + printable(mark.label);
      text += gutter("");
      text.append(display_width(before) + width_of({shown.start, mark.range.start}), ' ');
      text += palette.paint(mark.primary ? style_of(diagnostic.severity) : TextStyle::kNote,
                            underline) +
              "\n";
    }
  }
  for (const Fix& fix : diagnostic.fixes) {
    const std::string_view lead = &fix == diagnostic.fixes.data() ? "fix:" : " or:";
    const WorkFile* other = fix.edits.empty() ? nullptr : other_file(report, fix.edits[0].range);
    text += fmt::format(" {:{}} = {} {}\n", "", digits, palette.paint(TextStyle::kGood, lead),
                        printable(other ? fix.title + " in " + other->id : fix.title));
  }
  return text;
}

}  // namespace

std::string findings_as_text(const Report& report, Palette palette) {
  std::string text;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const SourceIndex::Position at = report.index.position(diagnostic.range.start);
    const std::string place =
        fmt::format("{}:{}:{}:", printable(report.name.text), at.line, at.column);
    text += fmt::format(
        "{} {} {} {}\n{}\n", palette.paint(TextStyle::kStrong, place),
        palette.paint(style_of(diagnostic.severity), fmt::format("{}:", name(diagnostic.severity))),
        printable(diagnostic.message),
        palette.paint(TextStyle::kFaint, fmt::format("[{}]", diagnostic.code)),
        excerpts(report, diagnostic, palette));
  }
  return text;
}

}  // namespace thence
