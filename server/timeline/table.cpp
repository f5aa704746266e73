#include "timeline/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/byte_order_mark.h"
#include "base/words.h"

namespace thence {
namespace {

using Cells = std::array<std::string, 6>;

std::string date_of(const TimelineRow::Time& time) {
  if (time.seconds) return std::string(time.when);
  if (!time.timed) return {};
  // A spreadsheet would give "5 March" the current year.
  return std::string(time.when) + (time.placed && time.placed->day ? "" : " (no year)");
}

std::vector<Cells> rows_of(const TimelineData& timeline) {
  std::map<EntityId, std::string_view> people;
  for (const PersonRow& person : timeline.people) people[person.id] = person.name;
  std::vector<Cells> rows{{"date", "event", "people", "basis", "file", "line"}};
  for (const TimelineRow& row : timeline.in_order()) {
    std::string names;
    for (const EntityId id : row.people) names.append(names.empty() ? "" : "; ") += people.at(id);
    const std::string date = date_of(row.time);
    std::string basis = date.empty() ? "" : "guessed";
    if (row.time.timed) basis = name(*row.time.timed);
    rows.push_back({date, row.text->label, names, basis, timeline.files[row.place.file].name,
                    std::to_string(row.place.line)});
  }
  return rows;
}

// Spreadsheets run a cell that opens with one of these signs, even in quotation marks.
bool looks_like_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"=", "+", "-", "@", "＝", "＋", "－", "＠"},
      [&](std::string_view sign) { return text.starts_with(sign); });
}

// Semicolons and tabs are quoted too, since some spreadsheets split at them.
std::string csv_field(std::string text) {
  if (looks_like_formula(text)) text.insert(0, "'");
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string markdown_text(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (is_among(c, "\\`*_[]<>|~&$")) result += '\\';
    result += c == '\n' || c == '\r' ? ' ' : c;
  }
  return result;
}

std::string markdown_step(const ConflictStep& step, const TimelineData& timeline) {
  return markdown_text(fmt::format("{} ({}, line {})", step_in_words(step),
                                   timeline.files[step.place.file].name, step.place.line));
}

}  // namespace

std::string step_in_words(const ConflictStep& step) {
  const std::string quoted = '"' + step.text + '"';
  const std::string& message = step.message;
  return message.starts_with(quoted) ? message : quoted + ": " + message;
}

std::string timeline_csv(const TimelineData& timeline) {
  std::string text;
  for (const Cells& row : rows_of(timeline)) {
    for (const std::string& cell : row)
      text += csv_field(cell) + (&cell == &row.back() ? "\r\n" : ",");
  }
  // Without the mark, Excel reads UTF-8 in the system's old encoding.
  const bool is_ascii =
      std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  return is_ascii ? text : std::string(kByteOrderMark) + text;
}

std::string timeline_markdown(const TimelineData& timeline) {
  std::string text;
  for (const Cells& row : rows_of(timeline)) {
    const bool is_header = text.empty();
    for (const std::string& cell : row) text += "| " + markdown_text(cell) + " ";
    text += is_header ? "|\n| --- | --- | --- | --- | --- | --: |\n" : "|\n";
  }
  if (timeline.conflicts.empty()) return text;
  text += "\nConflicts:\n\n";
  for (const TimelineConflict& conflict : timeline.conflicts) {
    text += "- " + markdown_step(conflict, timeline) + "\n";
    for (const ConflictStep& step : conflict.chain)
      text += "  - " + markdown_step(step, timeline) + "\n";
  }
  return text;
}

}  // namespace thence
