// The handlers of the requests about one document. Each converts its parameters, calls core/ide,
// and converts the result to LSP's JSON.
#pragma once

#include <cstdint>
#include <string_view>

#include "handlers/view.h"

namespace thence {

struct RequestHandler {
  // What the request asks about, and so what must be analysed before it can be answered.
  enum class Scope : std::uint8_t {
    kPosition,
    kRange,
    kVersion,   // The whole text, in the positions of the version that was asked about.
    kLatest,    // The whole text, including edits that arrive while the request waits.
    kFindings,  // The same, once no finding waits for the reader.
    kSettled,   // The same, once the reader has answered every question.
  };

  // Which analysis the request reads, if the file belongs to a work.
  enum class Source : std::uint8_t {
    kFile,
    kFindings,  // The file's own analysis, with the work's findings.
    kWork,
  };

  std::string_view method;
  Scope scope = Scope::kVersion;
  Json (*answer)(View&, const Json& params) = nullptr;
  Source source = Source::kFile;
};

// Null for an unknown method.
const RequestHandler* find_handler(std::string_view method);

// The names of the semantic tokens' types and modifiers.
Json token_legend();

}  // namespace thence
