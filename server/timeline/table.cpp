#include "timeline/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "base/byte_order_mark.h"
#include "base/words.h"

namespace thence {
namespace {

using Json = nlohmann::json;
using Cells = std::array<std::string, 6>;
using Names = std::map<std::string, std::string>;

const std::string& text_of(const Json& json) { return json.get_ref<const std::string&>(); }

Names names_by_id(const Json& list) {
  Names names;
  for (const Json& each : list) names[text_of(each["id"])] = text_of(each["name"]);
  return names;
}

std::string date_of(const Json& event) {
  const bool has_year = !event["seconds"].is_null();
  if (has_year) return text_of(event["when"]);
  if (event["timed"].is_null()) return {};
  // A spreadsheet would give "5 March" the current year.
  const bool has_story_day = event["placed"].is_object() && !event["placed"]["day"].is_null();
  return text_of(event["when"]) + (has_story_day ? "" : " (no year)");
}

std::vector<Cells> rows_of(const Json& timeline) {
  const Names people = names_by_id(timeline["people"]);
  const Names files = names_by_id(timeline["files"]);
  std::vector<Cells> rows{{"date", "event", "people", "basis", "file", "line"}};
  for (const Json& event : timeline["events"]) {
    std::string names;
    for (const Json& id : event["people"]) {
      names += (names.empty() ? "" : "; ") + people.at(text_of(id));
    }
    const std::string date = date_of(event);
    std::string basis = date.empty() ? "" : "guessed";
    if (!event["timed"].is_null()) basis = text_of(event["timed"]);
    rows.push_back({date, text_of(event["label"]), names, basis, files.at(text_of(event["file"])),
                    event["line"].dump()});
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

std::string markdown_place(const Json& place, const Names& files) {
  return markdown_text(fmt::format("{} ({}, line {})", step_in_words(place),
                                   files.at(text_of(place["file"])), place["line"].dump()));
}

}  // namespace

std::string step_in_words(const Json& step) {
  const std::string quoted = '"' + text_of(step["text"]) + '"';
  const std::string& message = text_of(step["message"]);
  return message.starts_with(quoted) ? message : quoted + ": " + message;
}

std::string timeline_csv(const Json& timeline) {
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

std::string timeline_markdown(const Json& timeline) {
  std::string text;
  for (const Cells& row : rows_of(timeline)) {
    const bool is_header = text.empty();
    for (const std::string& cell : row) text += "| " + markdown_text(cell) + " ";
    text += is_header ? "|\n| --- | --- | --- | --- | --- | --: |\n" : "|\n";
  }
  if (timeline["conflicts"].empty()) return text;
  const Names files = names_by_id(timeline["files"]);
  text += "\nConflicts:\n\n";
  for (const Json& conflict : timeline["conflicts"]) {
    text += "- " + markdown_place(conflict, files) + "\n";
    for (const Json& step : conflict["chain"]) text += "  - " + markdown_place(step, files) + "\n";
  }
  return text;
}

}  // namespace thence
