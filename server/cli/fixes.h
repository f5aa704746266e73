// What `--fix` and `--diff` do to a text.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checks/diagnostic.h"
#include "output/terminal.h"

namespace thence {

struct Repair {
  std::vector<Edit> edits;  // In order, none overlapping.
  std::size_t findings = 0;
};

// The safe fixes and, if asked, any other that is its finding's only one. Of two that touch the
// same text, the first.
Repair repair_of(std::span<const Diagnostic>, bool unsafe_too);

std::string with_edits(std::string_view source, std::span<const Edit>);

// In the unified format, which `patch -p0` applies. Empty if there is no edit.
std::string unified_diff(std::string_view name, std::string_view source, std::span<const Edit>);
// In colour, if the palette is on.
std::string shown_diff(std::string_view diff, Palette);

}  // namespace thence
