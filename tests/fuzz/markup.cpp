// Reads the input in the format that $THENCE_FUZZ_FORMAT names.
#include "sound_prose.h"

namespace thence {

void fuzz(std::string_view source) {
  static const Format format = [] {
    const char* name = std::getenv("THENCE_FUZZ_FORMAT");
    const std::optional<Format> named = format_named(name != nullptr ? name : "");
    REQUIRE(named);
    return named.value_or(Format::kText);
  }();
  require_sound(read_prose(source, format), source);
}

}  // namespace thence
