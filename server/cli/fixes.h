// Chooses the fixes for `--fix` and `--diff`, and applies them to a text or shows them as a diff.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checks/diagnostic.h"
#include "output/terminal.h"

namespace thence {

struct FixPlan {
  std::vector<Edit> edits;  // In order, none overlapping.
  std::size_t findings = 0;
};

// Takes each finding that has exactly one fix, if that is safe or `unsafe_too` is set. Where two
// fixes touch the same text, the first wins.
FixPlan plan_fixes(std::span<const Diagnostic>, bool unsafe_too);

std::string with_edits(std::string_view source, std::span<const Edit>);

// In the unified format, which `patch -p0` applies. Empty if there is no edit.
std::string unified_diff(std::string_view name, std::string_view source, std::span<const Edit>);
// In colour, if the palette is on.
std::string shown_diff(std::string_view diff, Palette);

}  // namespace thence
