#include "handlers/code_actions.h"

#include <array>

#include "ide/actions.h"
#include "ide/comments.h"
#include "ide/rewrite.h"
#include "protocol/params.h"

namespace thence {
namespace {

using Kind = ide::Action::Kind;
using lsp::ErrorCode;
using lsp::RpcError;

constexpr std::string_view kSourceKind = "source.explicitDates.thence";

std::string_view name(Kind kind) {
  return kind == Kind::kFix || kind == Kind::kSilence ? "quickfix" : "refactor.rewrite";
}

// Kinds form a tree: to ask for "refactor" is to ask for "refactor.rewrite" too.
bool is_wanted(std::string_view kind, const Json& only) {
  return std::any_of(only.begin(), only.end(), [&](const Json& wanted) {
    if (!wanted.is_string()) return false;
    const auto& branch = wanted.get_ref<const std::string&>();
    return branch.empty() || kind == branch || kind.starts_with(branch + ".");
  });
}

// A document that is closed and opened again may have another text under the same version.
void require_version(const View& view, const Json& version, const Json& opening) {
  const Draft& draft = view.snapshot.draft;
  if (version != draft.version || !draft.in_step ||
      (!opening.is_null() && opening != draft.opening)) {
    throw RpcError(ErrorCode::kContentModified, "The text has changed since this was offered");
  }
}

void add_action(View& view, ide::Action action, std::string_view kind, Json& list) {
  const Draft& draft = view.snapshot.draft;
  Json json{{"title", action.title}, {"kind", kind}};
  if (action.kind == Kind::kRewriteAll && view.client.resolves_edits) {
    json["data"] = {{"uri", draft.uri}, {"version", draft.version}, {"opening", draft.opening}};
    return list.push_back(std::move(json));
  }
  if (action.kind == Kind::kRewriteAll) action.edits = ide::make_all_explicit(view.analysis());
  if (action.edits.empty()) return;
  Json edit = view.workspace_edit(action.edits);
  if (!view.client.action_literals && view.client.applies_edits) {
    return list.push_back(
        {{"title", action.title},
         {"command", kApplyEditCommand},
         {"arguments", Json::array({draft.uri, draft.version, edit, draft.opening})}});
  }
  json["edit"] = std::move(edit);
  if (action.diagnostic) json["diagnostics"].push_back(view.diagnostic(*action.diagnostic));
  if (action.preferred && view.client.preferred_actions) json["isPreferred"] = true;
  list.push_back(std::move(json));
}

}  // namespace

Json action_kinds() { return Json::array({name(Kind::kFix), name(Kind::kRewrite), kSourceKind}); }

Json code_actions(View& view, const Json& params) {
  Json list = Json::array();
  if (!view.snapshot.draft.in_step) return list;
  const Json& only = lsp::member(params, "context.only");
  for (ide::Action& action :
       ide::actions_in(view.analysis(), view.snapshot.diagnostics, view.asked_range(params))) {
    // An excerpt knows too little for an action on the whole document.
    if (view.snapshot.stage != Snapshot::Stage::kDone && action.kind != Kind::kRewrite) continue;
    const std::string_view kind = name(action.kind);
    if (only.empty() || is_wanted(kind, only)) add_action(view, std::move(action), kind, list);
  }
  if (is_wanted(kSourceKind, only)) add_action(view, ide::rewrite_all_action(), kSourceKind, list);
  return list;
}

bool needs_whole_text(const Json& params) {
  const Json& context = lsp::member(params, "context");
  return !lsp::member(context, "diagnostics").empty() || !lsp::member(context, "only").empty();
}

Json resolve_action(View& view, const Json& action) {
  require_version(view, lsp::member(action, "data.version"), lsp::member(action, "data.opening"));
  Json resolved = action;
  resolved["edit"] = view.workspace_edit(ide::make_all_explicit(view.analysis()));
  return resolved;
}

Json command_edit(View& view, const Json& params) {
  const std::string& command = lsp::string_at(params, "command");
  const Json& arguments = lsp::array_at(params, "arguments");
  if (command == kApplyEditCommand && (arguments.size() == 3 || arguments.size() == 4) &&
      arguments[2].is_object()) {
    require_version(view, arguments[1], arguments.size() == 4 ? arguments[3] : Json());
    return arguments[2];
  }
  if (command != kSetDateCommand || arguments.size() != 2 || !arguments[1].is_string()) {
    throw RpcError(ErrorCode::kInvalidParams, "No command " + command + " takes these arguments");
  }
  require_version(view, view.snapshot.draft.version, nullptr);
  const Result<CalendarTime> date = parse_date(arguments[1].get<std::string>());
  if (!date) throw RpcError(ErrorCode::kRequestFailed, date.error().message);
  const auto edit = ide::set_document_date(view.analysis(), *date);
  if (!edit) throw RpcError(ErrorCode::kRequestFailed, "There is no prose to put a date above");
  return view.workspace_edit({*edit});
}

}  // namespace thence
