// Tells prose from code and data by its shape, where the markup does not say which it is: in an
// unknown directive, a template's arguments or a preamble.
#pragma once

#include <optional>
#include <string_view>

#include "base/range.h"

namespace thence {

// Whether the text is mostly words, and opens or ends as a sentence does, or is many words and
// nothing else. Only its opening and its last mark are looked at, so nested passages may each be
// tested.
bool looks_like_prose(std::string_view);

// Whether it ends with a full stop or the like, inside any closing marks.
bool ends_sentence(std::string_view);

// The first words in the range that run on as those of a sentence do, whatever is around them.
// A list of names is no such run, and a line of comment in code is passed over.
std::optional<Range> first_run_of_words(std::string_view source, Range);

}  // namespace thence
