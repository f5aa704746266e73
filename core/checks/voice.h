// Whether the writer asserts some words, or only quotes, supposes or discusses them.
#pragma once

#include <string_view>

#include "checks/draft.h"

namespace thence::checks {

// Whether one of the sentences from `first` to `last` has a word that the element lists.
bool has_any_in(const Draft&, SentenceId first, SentenceId last, std::string_view element);

// Whether quotation marks hold these tokens and little else, so that the words themselves are
// the subject.
bool is_cited(const Parse&, TokenRange);

// Whether its sentence, or the next, says that the time is wrong or was shown wrongly.
bool is_called_a_mistake(const Draft&, TimeId);

// Either of those, for a time.
bool is_disowned(const Draft&, TimeId);

bool is_quoted(const Draft&, TimeId);

}  // namespace thence::checks
