#include "handlers/view.h"

#include <algorithm>

#include "protocol/params.h"

namespace thence {

std::optional<View> View::alone() const {
  if (!snapshot.alone) return std::nullopt;
  return View(*snapshot.alone, client, later_);
}

std::uint32_t View::size() const {
  const bool is_of_work = snapshot.work && snapshot.work_start == 0;
  return static_cast<std::uint32_t>(
      is_of_work ? snapshot.work->file_at(snapshot.start).source->file.text.size()
                 : analysis().source.size());
}

const WorkText::File* View::file_of(Range range) const {
  if (!snapshot.work || (snapshot.start <= range.start && range.start <= snapshot.start + size()))
    return nullptr;
  return &snapshot.work->file_at(range.start - snapshot.work_start);
}

const std::string& View::uri_of(Range range) const {
  const WorkText::File* file = file_of(range);
  return file ? file->uri : snapshot.state.uri;
}

std::uint32_t View::offset(lsp::Position position) const {
  const auto at = static_cast<std::uint32_t>(snapshot.state.text->offset_of(position));
  return snapshot.start +
         std::min(std::max(at, snapshot.state.origin) - snapshot.state.origin, size());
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
  return later_.asked_version().value_or(snapshot.state.version);
}

lsp::PositionRange View::latest_positions(Range range) {
  const WorkText::File* file = file_of(range);
  lsp::Locator& locator = file ? others_.try_emplace(file, *file->text).first->second : locator_;
  const auto position = [&](std::uint32_t at) {
    return locator.position_of(
        lsp::ByteOffset{file ? at - snapshot.work_start - file->start + file->origin
                             : at - snapshot.start + snapshot.state.origin});
  };
  return {position(range.start), position(range.end)};
}

bool View::is_unedited(Range range) {
  return later_.empty() || !is_in_this_file(range) || !later_.changed(latest_positions(range));
}

lsp::PositionRange View::positions(Range range) {
  return is_in_this_file(range) ? later_.backward(latest_positions(range))
                                : latest_positions(range);
}

Json View::range(Range range) { return positions(range); }

Json View::location(Range at) { return {{"uri", uri_of(at)}, {"range", range(at)}}; }

Json View::workspace_edit(const std::vector<Edit>& edits, std::string_view confirmation) {
  constexpr const char* kAnnotation = "thence.confirm";
  const bool annotated = !confirmation.empty() && client.versioned_edits && client.annotated_edits;
  std::map<const WorkText::File*, Json> lists;
  if (edits.empty()) lists[nullptr] = Json::array();
  for (const Edit& edit : edits) {
    Json& list = lists[file_of(edit.range)];
    list.push_back({{"range", latest_positions(edit.range)}, {"newText", edit.text}});
    if (annotated) list.back()["annotationId"] = kAnnotation;
  }
  Json json;
  if (annotated) {
    json["changeAnnotations"][kAnnotation] = {{"label", confirmation}, {"needsConfirmation", true}};
  }
  for (auto& [file, list] : lists) {
    const std::string& uri = file ? file->uri : snapshot.state.uri;
    const std::optional<std::int64_t> version = file ? file->version : snapshot.state.version;
    if (client.versioned_edits) {
      json["documentChanges"].push_back(
          {{"textDocument", {{"uri", uri}, {"version", version ? Json(*version) : Json()}}},
           {"edits", std::move(list)}});
    } else {
      json["changes"][uri] = std::move(list);
    }
  }
  return json;
}

}  // namespace thence
