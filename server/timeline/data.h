// A timeline as plain values, from which its JSON, text, tables and page are all made. It refers to
// no analysis, but its builder owns the text of its events. docs/timeline.md explains the fields,
// under the keys that they have in JSON.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "checks/diagnostic.h"
#include "ide/placement.h"
#include "ide/row_text.h"
#include "protocol/text.h"

namespace thence {

struct RowId {
  bool is_record = false;  // A row of a table or a list, and not an event.
  std::uint32_t index = 0;

  friend constexpr auto operator<=>(const RowId&, const RowId&) = default;
};

// "e1", "r1".
inline std::string to_string(RowId id) {
  return (id.is_record ? "r" : "e") + std::to_string(id.index + 1);
}

struct TimelineFile {
  std::string id;
  std::string name;

  friend bool operator==(const TimelineFile&, const TimelineFile&) = default;
};

struct TimelinePlace {
  std::uint32_t file = 0;   // An index into the timeline's files.
  std::uint32_t start = 0;  // In code points.
  std::uint32_t end = 0;
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  lsp::PositionRange range;  // Only for an editor.
};

struct TimelineRow {
  struct Time {
    std::string_view when;
    bool is_guess = false;
    std::optional<Basis> timed;
    std::string reference;
    Anchor anchor = Anchor::kAt;
    Basis basis = Basis::kGuessed;
    std::optional<ide::Placement> placed;
    std::optional<Moment> seconds;

    friend bool operator==(const Time&, const Time&) = default;
  };
  struct Age {
    EntityId person = 0;
    std::int64_t least = 0;
    std::int64_t most = 0;
  };

  RowId id;
  std::uint32_t told = 0;
  TimelinePlace place;
  const ide::RowText* text = nullptr;
  Time time;
  std::optional<RowId> repeats;
  std::vector<std::string> conflicts;
  std::vector<EntityId> people;
  std::vector<Age> ages;

  bool is_listed() const { return time.timed && !repeats; }
};

struct PersonRow {
  EntityId id = 0;
  std::string name;
  std::vector<std::string> aliases;
  std::optional<ide::Placement> born;
  std::optional<ide::Placement> died;
  bool is_main = false;
};

struct ConflictStep {
  std::string text;
  std::string message;
  TimelinePlace place;
};

struct TimelineConflict : ConflictStep {
  std::string code;
  Severity severity = Severity::kWarning;
  std::vector<RowId> events;
  std::vector<ConflictStep> chain;
};

struct TimelineData {
  std::string id;
  DocumentDate date;
  ReaderMode reader = ReaderMode::kOff;
  bool is_work = false;
  std::optional<std::int64_t> version;  // Only for an editor.
  // The events in reading order, and then the rows of tables and lists.
  std::vector<TimelineRow> rows;
  // The indices of the rows that are shown, in the order they happened.
  std::vector<std::uint32_t> order;
  std::vector<TimelineConflict> conflicts;
  std::vector<PersonRow> people;
  std::vector<TimelineFile> files;
  // What the rows point to, besides the builder's texts. Most rows share their `when` with many.
  std::vector<std::unique_ptr<const ide::RowText>> own_texts;
  std::unordered_set<std::string> dates;

  std::string_view keep(std::string when) { return *dates.insert(std::move(when)).first; }
  const ide::RowText* keep(ide::RowText text) {
    return own_texts.emplace_back(std::make_unique<ide::RowText>(std::move(text))).get();
  }
  auto in_order() const {
    return std::views::transform(order, [this](std::uint32_t n) -> auto& { return rows[n]; });
  }
};

}  // namespace thence
