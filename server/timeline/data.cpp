#include "timeline/data.h"

#include <nlohmann/json.hpp>

#include "base/utf8.h"
#include "ide/timeline.h"
#include "ide/wording.h"
#include "protocol/text.h"

namespace thence {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kContextBytes = 160;

Json string_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json json_of(const ide::Placement& placed) {
  return {{"value", placed.value ? Json(to_timex(*placed.value)) : Json()},
          {"earliest", string_or_null(ide::iso_date(placed.earliest))},
          {"latest", string_or_null(ide::iso_date(placed.latest))},
          {"day", nullptr},
          {"basis", name(placed.basis)}};
}

std::string heading_of(const Analysis& analysis, const ide::TimelineEntry& entry) {
  if (entry.is_redated()) return ide::date_in_words(*entry.placed);
  const Event& event = analysis.events[entry.event];
  return entry.date ? ide::reference_of(analysis, event) : ide::when(analysis, event);
}

// The chronology may confirm a reference time that was a guess.
bool is_guess(const Event& event, const ide::TimelineEntry& entry) {
  const bool shows_placed = entry.is_redated() || (entry.date && entry.placed);
  return (shows_placed ? entry.placed->basis : event.basis) == Basis::kGuessed;
}

Json facts_of(const Analysis& analysis, const ide::TimelineEntry& entry) {
  const Event& event = analysis.events[entry.event];
  const Parse& parse = analysis.parse(event.place.sentence);
  const std::string_view sentence = parse.text;
  const Span word = parse.tokens[event.place.token].span;
  Json json;
  json["id"] = "e" + std::to_string(entry.event + 1);
  json["told"] = entry.told + 1;
  json["text"] = slice(sentence, word);
  json["label"] = ide::label_of(analysis, event);
  json["before"] = ide::tail_of(sentence.substr(0, word.start), kContextBytes);
  json["after"] = ide::head_of(sentence.substr(word.end), kContextBytes);
  json["when"] = ide::capitalized(heading_of(analysis, entry));
  json["guessed"] = is_guess(event, entry);
  json["reference"] = analysis.reference(event);
  json["anchor"] = name(event.anchor);
  json["basis"] = name(event.basis);
  json["placed"] = entry.placed ? json_of(*entry.placed) : Json();
  json["seconds"] = entry.date ? Json(entry.date->start) : Json();
  json["conflicts"] = entry.conflicts;
  return json;
}

}  // namespace

Json timeline_data(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
                   std::string_view id, const std::function<Json(Range)>& range_of) {
  const std::vector<ide::TimelineEntry> entries = ide::timeline_of(analysis, diagnostics);
  std::vector<std::size_t> as_told(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) as_told[entries[i].told] = i;

  // Places are counted in reading order, each on from the last.
  const lsp::Text text(analysis.source, lsp::Encoding::kUtf32);
  lsp::Locator locator(text);
  std::uint32_t bytes = 0;
  std::size_t code_points = 0;
  Json::array_t events(entries.size());
  for (const std::size_t i : as_told) {
    const Range range = analysis.events[entries[i].event].range;
    if (range.start >= bytes) {
      code_points += code_points_in(analysis.text({bytes, range.start}));
    } else {
      code_points -= code_points_in(analysis.text({range.start, bytes}));
    }
    bytes = range.start;
    const lsp::Position position = locator.position_of(lsp::ByteOffset{range.start});
    Json& event = events[i] = facts_of(analysis, entries[i]);
    event["start"] = code_points;
    event["end"] = code_points + code_points_in(analysis.text(range));
    event["line"] = static_cast<std::uint32_t>(position.line) + 1;
    event["column"] = static_cast<std::uint32_t>(position.column) + 1;
    if (range_of) event["range"] = range_of(range);
  }

  const DocumentDate& date = analysis.date;
  Json timeline;
  timeline["schema"] = 1;
  timeline["id"] = id;
  timeline["date"]["value"] = date.value ? Json(to_timex(*date.value)) : Json();
  timeline["date"]["source"] = name(date.source);
  timeline["reader"] = name(analysis.reader);
  timeline["events"] = std::move(events);
  return timeline;
}

}  // namespace thence
