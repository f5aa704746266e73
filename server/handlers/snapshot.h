// One version of an open document, before and after it is analysed.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "checks/diagnostic.h"
#include "config/settings.h"
#include "protocol/text.h"

namespace thence {

struct Draft {
  std::string uri;
  std::int64_t version = 0;  // The client's.
  // Ours. It also grows when the settings change, and no two drafts share one.
  std::uint64_t revision = 0;
  std::shared_ptr<const lsp::Text> text;
  Format format = Format::kText;
  Settings settings;
  bool excluded = false;  // The settings say to leave it alone, so it gets no findings or hints.
  bool in_step = true;    // False once an edit is lost, after which ours could damage the text.

  AnalysisOptions options() const;
};

struct Snapshot {
  Draft draft;
  // Where the analysed source starts in the text: past a byte-order mark, or at an excerpt.
  std::uint32_t origin = 0;
  std::shared_ptr<const Analysis> analysis;  // Null if it failed.
  std::string failure;
  bool provisional = false;  // It covers only a part of the text, and has no diagnostics.
  std::vector<Diagnostic> diagnostics;

  // The end of what is analysed, in bytes of the source.
  std::uint32_t covered() const;
};

// Analyses one range of a provisional snapshot's source with a page before it, which is quick and
// nearly always gives what the whole will.
Snapshot excerpt_of(const Snapshot&, Range);

}  // namespace thence
