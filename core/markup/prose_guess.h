// Tells prose from code and data by its shape, where the markup does not say which it is: in an
// unknown directive, a template's arguments or a preamble.
#pragma once

#include <optional>
#include <string_view>

#include "base/range.h"

namespace thence {

// Whether the text is mostly words and starts or ends like a sentence, or is many words with no
// symbols. Only its opening and its last mark are examined, so testing nested passages stays
// linear.
bool looks_like_prose(std::string_view);

// Whether it ends with a full stop or the like, inside any closing marks.
bool ends_sentence(std::string_view);

// The first run of five or more mostly lower-case words in the range, whatever is around it. A list
// of names does not count, and comments in code are skipped.
std::optional<Range> first_run_of_words(std::string_view source, Range);

}  // namespace thence
