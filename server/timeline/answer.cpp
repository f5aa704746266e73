#include "timeline/answer.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "protocol/params.h"
#include "timeline/page.h"
#include "timeline/selection.h"
#include "timeline/table.h"

namespace thence {
namespace {

using Json = nlohmann::json;

std::vector<std::string> asked_events(const Json& params) {
  std::vector<std::string> ids;
  for (const Json& id : lsp::array_at(params, "events")) {
    if (!id.is_string())
      throw lsp::RpcError(lsp::ErrorCode::kInvalidParams, "events must be ids, such as \"e1\"");
    ids.push_back(id.get<std::string>());
  }
  return ids;
}

}  // namespace

Json timeline_answer(Json timeline, const Json& params) {
  const bool is_chosen = !lsp::member(params, "events").is_null();
  if (is_chosen) keep_events(timeline, asked_events(params));
  if (lsp::member(params, "format").is_null()) return timeline;
  const std::string& format = lsp::string_at(params, "format");
  if (format == "json") return timeline;
  if (format == "html") {
    const Json& events = timeline["events"];
    const auto has_no_time = [](const Json& event) { return event["timed"].is_null(); };
    const bool all = is_chosen && std::any_of(events.begin(), events.end(), has_no_time);
    return {{format, timeline_page(timeline, all)}};
  }
  if (!is_chosen) keep_rows(timeline, false);
  if (format == "csv") return {{format, timeline_csv(timeline)}};
  if (format == "markdown") return {{format, timeline_markdown(timeline)}};
  throw lsp::RpcError(lsp::ErrorCode::kInvalidParams,
                      "format must be json, html, csv or markdown, and not \"" + format + "\"");
}

}  // namespace thence
