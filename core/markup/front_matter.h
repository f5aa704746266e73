// Lists the fields of YAML or TOML front matter, found line by line. A value that is prose also
// becomes a block of the document. A bare date does not, so the checks read it from here.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/range.h"

namespace thence {

struct MetadataField {
  Range key;
  Range value;  // Without its quotes.
  // An ID shared by the fields of one mapping or table. 0 at the top level.
  std::uint32_t record = 0;
  // An ID shared by the records under one top-level key.
  std::uint32_t list = 0;
};

// The fields whose value is on the key's line, in order.
std::vector<MetadataField> front_matter_fields(std::string_view source);

}  // namespace thence
