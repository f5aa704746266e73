// What thence cannot follow in a document: a date that does not parse, a comment that names no
// check, or prose that it does not read. Silence would leave the writer believing that all was
// well.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/outputs.h"

namespace thence {

// Each starts with the file and line.
std::vector<std::string> remarks_on(const Report&);

// For a master file that is read alone.
std::optional<std::string> remark_on_includes(const std::string& name, std::string_view source,
                                              Format);

}  // namespace thence
