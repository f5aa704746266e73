#include "handlers/timeline_requests.h"

#include <algorithm>
#include <filesystem>

#include "output/timeline_json.h"
#include "protocol/params.h"
#include "protocol/serialized.h"
#include "protocol/uri.h"
#include "timeline/builder.h"
#include "timeline/page.h"
#include "timeline/selection.h"
#include "timeline/table.h"

namespace thence {
namespace {

using lsp::ErrorCode;
using lsp::RpcError;

bool has(const Json& params, const char* key) { return !lsp::member(params, key).is_null(); }

std::vector<std::string> asked_events(const Json& params) {
  std::vector<std::string> ids;
  for (const Json& id : lsp::array_at(params, "events")) {
    if (!id.is_string())
      throw RpcError(ErrorCode::kInvalidParams, "events must be ids, such as \"e1\"");
    ids.push_back(id.get<std::string>());
  }
  return ids;
}

TimelineData timeline_in(View& view, TimelineBuilder& builder) {
  const DocumentState& state = view.snapshot.state;
  const std::string name = !view.analysis().files.empty()
                               ? view.snapshot.work->name
                               : std::filesystem::path(lsp::path_of(state.uri)).filename().string();
  TimelineData timeline = builder.build(view.analysis(), view.snapshot.diagnostics, name,
                                        [&](Range range) { return view.positions(range); });
  timeline.version = state.version;
  return timeline;
}

}  // namespace

Json whole_timeline(View& view, const Json& params) {
  TimelineBuilder builder;
  TimelineData timeline = timeline_in(view, builder);
  const bool is_chosen = has(params, "events");
  if (is_chosen) keep_events(timeline, asked_events(params));
  const std::string format = has(params, "format") ? lsp::string_at(params, "format") : "json";
  if (format == "json") return lsp::serialized(timeline_as_json(timeline));
  if (format == "html") {
    const auto has_no_time = [](const TimelineRow& row) { return !row.time.timed; };
    const bool all = is_chosen && std::ranges::any_of(timeline.in_order(), has_no_time);
    return {{format, timeline_page(timeline_as_json(timeline), all)}};
  }
  if (!is_chosen) keep_rows(timeline, false);
  if (format == "csv") return {{format, timeline_csv(timeline)}};
  if (format == "markdown") return {{format, timeline_markdown(timeline)}};
  throw RpcError(ErrorCode::kInvalidParams,
                 "format must be json, html, csv or markdown, and not \"" + format + "\"");
}

bool asks_for_changes(const Json& params) { return has(params, "previousResultId"); }

struct TimelineUpdates::Sent {
  TimelineBuilder builder;
  TimelineData timeline;
  std::string id;
  std::string uri;
};

TimelineUpdates::TimelineUpdates() = default;
TimelineUpdates::~TimelineUpdates() = default;

Json TimelineUpdates::answer(View& view, const Json& params) {
  if (has(params, "events") || (has(params, "format") && params["format"] != "json")) {
    throw RpcError(
        ErrorCode::kInvalidParams,
        "previousResultId is for the whole timeline as JSON, without events or a format");
  }
  const std::string& previous = lsp::string_at(params, "previousResultId");
  std::unique_lock lock(mutex_);
  std::unique_ptr<Sent> sent = sent_ ? std::move(sent_) : std::make_unique<Sent>();
  const std::string id = std::to_string(++answers_);
  lock.unlock();

  TimelineData timeline = timeline_in(view, sent->builder);
  const TimelineData& before = sent->timeline;
  const bool is_update =
      previous == sent->id && timeline.files == before.files && timeline.is_work == before.is_work;
  Json result =
      lsp::serialized(is_update ? timeline_changes_as_json(
                                      timeline, changes_between(before, timeline), id, previous)
                                : timeline_as_json(timeline, id));
  sent->timeline = std::move(timeline);
  sent->id = id;
  sent->uri = view.snapshot.state.uri;

  lock.lock();
  sent_ = std::move(sent);
  return result;
}

void TimelineUpdates::forget(const std::string& uri) {
  const std::scoped_lock lock(mutex_);
  if (sent_ && sent_->uri == uri) sent_.reset();
}

}  // namespace thence
