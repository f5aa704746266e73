#include "handlers/view.h"

#include <algorithm>

#include "protocol/params.h"

namespace thence {

std::uint32_t View::offset(lsp::Position position) const {
  const auto at = static_cast<std::uint32_t>(snapshot.draft.text->offset_of(position));
  return std::min(std::max(at, snapshot.draft.origin) - snapshot.draft.origin,
                  static_cast<std::uint32_t>(analysis().source.size()));
}

std::uint32_t View::asked_offset(const Json& params) const {
  return offset(lsp::position_at(params, "position"));
}

Range View::asked_range(const Json& params) const {
  const lsp::PositionRange range = lsp::range_at(params, "range");
  return {offset(std::min(range.start, range.end)), offset(std::max(range.start, range.end))};
}

lsp::Position View::position(std::uint32_t offset) {
  return locator_.position_of(lsp::ByteOffset{snapshot.draft.origin + offset});
}

Json View::range(Range range) {
  return lsp::PositionRange{position(range.start), position(range.end)};
}

Json View::location(Range at) { return {{"uri", snapshot.draft.uri}, {"range", range(at)}}; }

Json View::diagnostic(const Diagnostic& diagnostic) {
  Json json{{"range", range(diagnostic.range)},
            {"severity", static_cast<int>(diagnostic.severity) + 1},
            {"code", diagnostic.code},
            {"source", "thence"},
            {"message", diagnostic.message}};
  if (!client.related_information) return json;
  for (const Related& related : diagnostic.related) {
    json["relatedInformation"].push_back(
        {{"location", location(related.range)}, {"message", related.message}});
  }
  return json;
}

Json View::diagnostics() {
  Json list = Json::array();
  for (const Diagnostic& each : snapshot.diagnostics) list.push_back(diagnostic(each));
  return list;
}

Json View::workspace_edit(const std::vector<Edit>& edits) {
  Json list = Json::array();
  for (const Edit& edit : edits) {
    list.push_back({{"range", range(edit.range)}, {"newText", edit.text}});
  }
  const Draft& draft = snapshot.draft;
  Json json;
  if (client.versioned_edits) {
    json["documentChanges"].push_back(
        {{"textDocument", {{"uri", draft.uri}, {"version", draft.version}}},
         {"edits", std::move(list)}});
  } else {
    json["changes"][draft.uri] = std::move(list);
  }
  return json;
}

}  // namespace thence
