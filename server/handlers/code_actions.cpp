#include "handlers/code_actions.h"

#include <array>

#include "config/date_setting.h"
#include "handlers/diagnostics_json.h"
#include "handlers/folder_work.h"
#include "ide/actions.h"
#include "ide/comments.h"
#include "ide/descriptions.h"
#include "markup/scan.h"
#include "protocol/params.h"
#include "protocol/uri.h"

namespace thence {
namespace {

using Kind = ide::Action::Kind;
using lsp::ErrorCode;
using lsp::RpcError;

constexpr std::string_view kSourceKind = "source.explicitDates.thence";
// LSP's numbers.
constexpr int kInvokedTrigger = 1;
constexpr int kAutomaticTrigger = 2;
// The title of "rewrite all" counts its edits. In a text longer than this, counting at each move of
// the cursor would delay typing.
constexpr std::size_t kMostBytesToCount = 64 << 10;

std::string_view name(Kind kind) {
  return kind == Kind::kFix || kind == Kind::kSuppress ? "quickfix" : "refactor.rewrite";
}

// Kinds form a tree: to ask for "refactor" is to ask for "refactor.rewrite" too.
bool is_wanted(std::string_view kind, const Json& only) {
  return std::any_of(only.begin(), only.end(), [&](const Json& wanted) {
    if (!wanted.is_string()) return false;
    const auto& branch = wanted.get_ref<const std::string&>();
    return branch.empty() || kind == branch || kind.starts_with(branch + ".");
  });
}

// Throws if the text has changed since an action was offered. The version is not enough: a document
// that is closed and reopened may have another text under the same version.
void require_current(const DocumentState& state, bool same_version, const Json& opened_revision) {
  if (!same_version || !state.in_sync ||
      (!opened_revision.is_null() && opened_revision != state.opened_revision)) {
    throw RpcError(ErrorCode::kContentModified, "The text has changed since this was offered");
  }
}

// The analysis to make edits from. An assumed date must never be written into the writer's text.
const Analysis& analysis_for_edits(const View& view) {
  return view.snapshot.undated ? *view.snapshot.undated : view.analysis();
}

std::string title_of(const View& view, const ide::Action& action) {
  const Range first = action.edits.front().range;
  if (view.is_in_this_file(first)) return action.title;
  return action.title + " in " +
         std::filesystem::path(lsp::path_of(view.uri_of(first))).filename().string();
}

void add_action(View& view, const ide::Action& action, std::string_view kind, bool confirm,
                Json& list) {
  if (action.edits.empty()) return;
  const DocumentState& state = view.snapshot.state;
  const std::string title = title_of(view, action);
  Json edit = view.workspace_edit(action.edits, confirm ? title : "");
  if (!view.client.action_literals && view.client.applies_edits) {
    return list.push_back(
        {{"title", title},
         {"command", kApplyEditCommand},
         {"arguments", Json::array({state.uri, state.version, edit, state.opened_revision})}});
  }
  Json json{{"title", title}, {"kind", kind}, {"edit", std::move(edit)}};
  if (action.diagnostic)
    json["diagnostics"] = Json::parse(diagnostics_json(view, {&*action.diagnostic, 1}));
  if (action.preferred && view.client.preferred_actions) json["isPreferred"] = true;
  list.push_back(std::move(json));
}

void add_rewrite_all(View& view, std::string_view kind, const Json& trigger, Json& list) {
  // A writer who has the source action run on saving has agreed to it already.
  const bool confirm = trigger != kAutomaticTrigger || kind != kSourceKind;
  const bool counts = !view.client.resolves_edits || trigger == kInvokedTrigger ||
                      view.analysis().source.size() <= kMostBytesToCount;
  const ide::Action action = counts ? ide::counted_rewrite_all_action(analysis_for_edits(view))
                                    : ide::rewrite_all_action();
  if (counts && action.edits.empty()) return;
  if (!view.client.resolves_edits) return add_action(view, action, kind, confirm, list);
  const DocumentState& state = view.snapshot.state;
  const Json data{{"uri", state.uri},
                  {"version", state.version},
                  {"opening", state.opened_revision},
                  {"confirm", confirm}};
  list.push_back({{"title", action.title}, {"kind", kind}, {"data", data}});
}

// Offers "Treat this folder as one work", only on a document's first line.
void add_folder_work_action(View& view, Range range, Json& list) {
  const DocumentState& state = view.snapshot.state;
  if (state.in_work || state.excluded || view.snapshot.stage != Snapshot::Stage::kDone ||
      range.start > line_end(view.analysis().source, 0) || !has_sibling_files(state.uri))
    return;
  const Json command{{"title", kFolderWorkTitle},
                     {"command", kFolderWorkCommand},
                     {"arguments", Json::array({state.uri})}};
  list.push_back(
      view.client.action_literals
          ? Json{{"title", kFolderWorkTitle}, {"kind", name(Kind::kRewrite)}, {"command", command}}
          : command);
}

Edit date_edit(const View& view, std::string_view text) {
  const Analysis& analysis = analysis_for_edits(view);
  const auto failure = [](const std::string& why) {
    return RpcError(ErrorCode::kRequestFailed, why);
  };
  if (trim(text).empty()) {
    if (auto edit = ide::remove_document_date(analysis)) return *std::move(edit);
    if (!analysis.date.value) throw failure("The document has no date to remove");
    throw failure("There is no thence-date comment to remove: the document has its date " +
                  std::string(ide::where_from(analysis.date.source)));
  }
  const Result<DateSetting> date = parse_date_setting(text);
  if (!date) throw failure(date.error().message);
  if (auto edit =
          ide::set_document_date(analysis, date->value_for(view.snapshot.state.options.file_name)))
    return *std::move(edit);
  throw failure("There is no place for a comment that would leave the text as it is");
}

}  // namespace

Json action_kinds() { return Json::array({name(Kind::kFix), name(Kind::kRewrite), kSourceKind}); }

Json code_actions(View& view, const Json& params) {
  Json list = Json::array();
  if (!view.snapshot.state.in_sync) return list;
  const Json& only = lsp::member(params, "context.only");
  const Json& trigger = lsp::member(params, "context.triggerKind");
  const Range range = view.asked_range(params);
  std::vector<ide::Action> actions =
      ide::actions_in(analysis_for_edits(view), view.snapshot.diagnostics, range);
  if (auto action = ide::write_down_date(view.analysis(), range))
    actions.push_back(*std::move(action));
  for (const ide::Action& action : actions) {
    // An excerpt knows too little for an action on the whole document.
    if (view.snapshot.stage != Snapshot::Stage::kDone && action.kind != Kind::kRewrite) continue;
    const std::string_view kind = name(action.kind);
    if (!only.empty() && !is_wanted(kind, only)) continue;
    if (action.kind == Kind::kRewriteAll) {
      add_rewrite_all(view, kind, trigger, list);
    } else {
      add_action(view, action, kind, false, list);
    }
  }
  if (is_wanted(kSourceKind, only)) add_rewrite_all(view, kSourceKind, trigger, list);
  if (only.empty() || is_wanted(name(Kind::kRewrite), only))
    add_folder_work_action(view, range, list);
  return list;
}

bool needs_whole_text(const Json& params) {
  const Json& context = lsp::member(params, "context");
  return !lsp::member(context, "diagnostics").empty() || !lsp::member(context, "only").empty();
}

Json resolve_action(View& view, const Json& action) {
  require_current(view.snapshot.state, lsp::member(action, "data.version") == view.asked_version(),
                  lsp::member(action, "data.opening"));
  const ide::Action all = ide::counted_rewrite_all_action(analysis_for_edits(view));
  const bool confirm = lsp::member(action, "data.confirm") == true;
  Json resolved = action;
  resolved["edit"] = view.workspace_edit(all.edits, confirm ? all.title : "");
  return resolved;
}

Json command_edit(View& view, const Json& params) {
  const std::string& command = lsp::string_at(params, "command");
  const Json& arguments = lsp::array_at(params, "arguments");
  const DocumentState& state = view.snapshot.state;
  if (command == kApplyEditCommand && (arguments.size() == 3 || arguments.size() == 4) &&
      arguments[2].is_object()) {
    // The edit was computed for one version, and would damage any later text.
    require_current(state, arguments[1] == state.version,
                    arguments.size() == 4 ? arguments[3] : Json());
    return arguments[2];
  }
  if (command != kSetDateCommand || arguments.size() != 2 || !arguments[1].is_string()) {
    throw RpcError(ErrorCode::kInvalidParams, "No command " + command + " takes these arguments");
  }
  require_current(state, true, nullptr);
  return view.workspace_edit({date_edit(view, arguments[1].get<std::string>())});
}

}  // namespace thence
