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

// Whether the sentence, or the next, says that something in it is wrong or in dispute.
bool owns_up(const Draft&, SentenceId);

// Either of those, for a time.
bool is_disowned(const Draft&, TimeId);

bool is_quoted(const Draft&, TimeId);

// Whether the clause tells what happened, rather than what might, did not or would have.
bool is_factual(const Parse&, ClauseId);

// The date of the diary or changelog entry that holds the sentence: that of the nearest heading,
// or of a line with little but a date.
std::optional<TimeId> entry_date(const Draft&, SentenceId);

}  // namespace thence::checks
