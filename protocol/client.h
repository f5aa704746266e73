// The capabilities that the editor declares in `initialize`. One that is missing or malformed
// counts as unsupported.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "protocol/text.h"

namespace thence::lsp {

struct Client {
  Encoding encoding = Encoding::kUtf16;

  bool markdown_hovers = false;
  bool definition_links = false;
  bool nested_symbols = false;
  bool event_symbols = false;  // Whether it supports the symbol kind "event".
  bool related_information = false;
  bool pulls_diagnostics = false;

  bool action_literals = false;
  bool preferred_actions = false;
  bool resolves_edits = false;
  bool versioned_edits = false;
  bool annotated_edits = false;
  bool applies_edits = false;

  bool gives_settings = false;
  bool registers_settings = false;
  bool watches_files = false;
  bool shows_progress = false;
  bool refreshes_diagnostics = false;
  bool refreshes_hints = false;
  bool refreshes_tokens = false;
};

Client read_client(const nlohmann::json& capabilities);

// As LSP writes it: "utf-16".
std::string_view name(Encoding);

}  // namespace thence::lsp
