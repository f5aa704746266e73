// The fields of YAML or TOML front matter, found line by line. A value that is prose is also a
// block of the document. One that is only a date is not, so the checks read it from here.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/range.h"

namespace thence {

struct MetadataField {
  Range key;
  Range value;  // Without its quotes.
  // The same for the fields of one mapping or table. 0 at the top level.
  std::uint32_t record = 0;
  // The same for the records that stand under one key of the top level.
  std::uint32_t list = 0;
};

// Those that have a value on their own line, in order.
std::vector<MetadataField> front_matter_fields(std::string_view source);

}  // namespace thence
