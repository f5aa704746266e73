#include "protocol/client.h"

#include <array>

#include "protocol/params.h"

namespace thence::lsp {
namespace {

// The client lists its encodings in order of preference.
Encoding first_known(const Json& encodings) {
  for (const Json& offered : encodings) {
    for (const Encoding encoding : {Encoding::kUtf8, Encoding::kUtf16, Encoding::kUtf32}) {
      if (offered == Json(name(encoding))) return encoding;
    }
  }
  return Encoding::kUtf16;
}

// The client lists its formats in order of preference.
bool prefers_markdown(const Json& formats) {
  for (const Json& format : formats) {
    if (format == "markdown" || format == "plaintext") return format == "markdown";
  }
  return false;
}

}  // namespace

std::string_view name(Encoding encoding) {
  return std::array<std::string_view, 3>{"utf-8", "utf-16", "utf-32"}[static_cast<int>(encoding)];
}

Client read_client(const Json& capabilities) {
  const Json& document = member(capabilities, "textDocument");
  const Json& workspace = member(capabilities, "workspace");
  const auto can = [](const Json& json, std::string_view path) {
    return member(json, path) == true;
  };
  return {
      .encoding = first_known(member(capabilities, "general.positionEncodings")),
      .markdown_hovers = prefers_markdown(member(document, "hover.contentFormat")),
      .definition_links = can(document, "definition.linkSupport"),
      .nested_symbols = can(document, "documentSymbol.hierarchicalDocumentSymbolSupport"),
      .event_symbols = member(document, "documentSymbol.symbolKind.valueSet").is_array(),
      .related_information = can(document, "publishDiagnostics.relatedInformation") ||
                             can(document, "diagnostic.relatedInformation"),
      .pulls_diagnostics = member(document, "diagnostic").is_object(),
      .action_literals = member(document, "codeAction.codeActionLiteralSupport").is_object(),
      .preferred_actions = can(document, "codeAction.isPreferredSupport"),
      .resolves_edits = can(document, "codeAction.dataSupport") &&
                        lists(document, "codeAction.resolveSupport.properties", "edit"),
      // Resource operations can be sent only inside `documentChanges`, so a client that supports
      // them supports that too.
      .versioned_edits = can(workspace, "workspaceEdit.documentChanges") ||
                         !member(workspace, "workspaceEdit.resourceOperations").empty(),
      .annotated_edits = member(workspace, "workspaceEdit.changeAnnotationSupport").is_object(),
      .applies_edits = can(workspace, "applyEdit"),
      .gives_settings = can(workspace, "configuration"),
      .registers_settings = can(workspace, "didChangeConfiguration.dynamicRegistration"),
      .watches_files = can(workspace, "didChangeWatchedFiles.dynamicRegistration"),
      .shows_progress = can(capabilities, "window.workDoneProgress"),
      .refreshes_diagnostics = can(workspace, "diagnostics.refreshSupport"),
      .refreshes_hints = can(workspace, "inlayHint.refreshSupport"),
      .refreshes_tokens = can(workspace, "semanticTokens.refreshSupport"),
  };
}

}  // namespace thence::lsp
