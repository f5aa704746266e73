// The requests that ask about one document. Each converts its parameters, calls core/ide, and
// converts the facts back.
#pragma once

#include <cstdint>
#include <string_view>

#include "handlers/view.h"

namespace thence {

struct Feature {
  // What it asks about, and so what must be analysed before it can be answered.
  enum class Scope : std::uint8_t {
    kPosition,
    kRange,
    kVersion,   // The whole text, in the positions that it had when asked.
    kLatest,    // The whole text, as any edits that come meanwhile leave it.
    kFindings,  // The same, once no finding waits for the reader.
    kSettled,   // The same, once nothing does.
  };

  // What it reads, for a file of a work.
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

// Null for a method that is none of them.
const Feature* find_feature(std::string_view method);

// The names of the semantic tokens' types and modifiers.
Json token_legend();

}  // namespace thence
