// Warnings about the parts of a document that thence could not use: a date that does not parse, a
// comment that names no check, or prose that it does not read. Without them the writer would
// believe that everything had been checked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/outputs.h"

namespace thence {

// Each starts with the file and line.
std::vector<std::string> input_warnings(const Report&);

// Warns that a file includes others, which are not read without `--work`.
std::optional<std::string> unread_includes_warning(const std::string& name, std::string_view source,
                                                   Format);

}  // namespace thence
