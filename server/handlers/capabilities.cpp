#include "handlers/capabilities.h"

#include "handlers/code_actions.h"
#include "handlers/folder_work.h"
#include "handlers/request_handlers.h"

namespace thence {

Json initialize_result(const lsp::Client& client) {
  constexpr int kIncremental = 2;
  Json can;
  can["positionEncoding"] = name(client.encoding);
  can["textDocumentSync"] = {{"openClose", true}, {"change", kIncremental}, {"save", true}};
  for (const char* provider :
       {"hoverProvider", "definitionProvider", "referencesProvider", "documentHighlightProvider",
        "inlayHintProvider", "codeActionProvider", "workspaceSymbolProvider"}) {
    can[provider] = true;
  }
  if (client.action_literals) {
    can["codeActionProvider"] = {{"codeActionKinds", action_kinds()}, {"resolveProvider", true}};
  }
  can["documentSymbolProvider"] = {{"label", "Dated events"}};
  can["semanticTokensProvider"] = {{"legend", token_legend()}, {"full", true}, {"range", true}};
  // Only the files of a work depend on each other, and the client is told when to pull those again.
  can["diagnosticProvider"] = {
      {"identifier", "thence"}, {"interFileDependencies", false}, {"workspaceDiagnostics", false}};
  can["executeCommandProvider"]["commands"] =
      Json::array({kApplyEditCommand, kSetDateCommand, kFolderWorkCommand});
  can["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};
  return {{"capabilities", std::move(can)},
          {"serverInfo", {{"name", "thence"}, {"version", THENCE_VERSION}}}};
}

}  // namespace thence
