// Writes a document's timeline out. In every format the document's words stay words: they cannot
// become markup, script or a terminal's control codes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/analysis.h"
#include "checks/diagnostic.h"

namespace thence {

enum class TimelineFormat : std::uint8_t { kText, kJson, kMermaid, kHtml };

// It ends with a line break.
std::string render_timeline(const Analysis&, const std::vector<Diagnostic>&, std::string_view id,
                            TimelineFormat);

}  // namespace thence
