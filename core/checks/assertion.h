// Tells whether the writer asserts some words, or only quotes them, discusses them or calls them a
// mistake. The checks stay silent on what is not asserted.
#pragma once

#include <string_view>

#include "checks/check_context.h"

namespace thence::checks {

// Whether a sentence from `first` to `last` has one of the words in `element`, such as
// "julian|o.s.".
bool has_any_in(const CheckContext&, SentenceId first, SentenceId last, std::string_view element);

// Whether quotation marks hold these tokens and little else, so that the words are mentioned and
// not used.
bool is_cited(const Parse&, TokenRange);

// Whether the time's sentence, or the next, says that it is wrong or was displayed wrongly.
bool is_called_a_mistake(const CheckContext&, TimeId);

// Whether `is_cited` or `is_called_a_mistake` holds for the time.
bool is_cited_or_called_wrong(const CheckContext&, TimeId);

bool is_quoted(const CheckContext&, TimeId);

}  // namespace thence::checks
