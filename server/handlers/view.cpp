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
  const lsp::Position asked = lsp::position_at(params, "position");
  return offset(later_.forward({asked, asked}).start);
}

Range View::asked_range(const Json& params) const {
  const auto [start, end] = lsp::range_at(params, "range");
  const lsp::PositionRange range = later_.forward({std::min(start, end), std::max(start, end)});
  return {offset(range.start), offset(range.end)};
}

std::int64_t View::asked_version() const {
  return later_.asked_version().value_or(snapshot.draft.version);
}

lsp::PositionRange View::latest_positions(Range range) {
  const std::uint32_t origin = snapshot.draft.origin;
  return {locator_.position_of(lsp::ByteOffset{origin + range.start}),
          locator_.position_of(lsp::ByteOffset{origin + range.end})};
}

bool View::was_there(Range range) {
  return later_.empty() || !later_.changed(latest_positions(range));
}

lsp::PositionRange View::positions(Range range) { return later_.backward(latest_positions(range)); }

Json View::range(Range range) { return positions(range); }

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

Json View::workspace_edit(const std::vector<Edit>& edits, std::string_view confirmation) {
  constexpr const char* kAnnotation = "thence.confirm";
  const bool annotated = !confirmation.empty() && client.versioned_edits && client.annotated_edits;
  Json list = Json::array();
  for (const Edit& edit : edits) {
    list.push_back({{"range", latest_positions(edit.range)}, {"newText", edit.text}});
    if (annotated) list.back()["annotationId"] = kAnnotation;
  }
  const Draft& draft = snapshot.draft;
  Json json;
  if (annotated) {
    json["changeAnnotations"][kAnnotation] = {{"label", confirmation}, {"needsConfirmation", true}};
  }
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
