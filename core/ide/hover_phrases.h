// The phrases that several kinds of hover share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ide/hover.h"

namespace thence::ide {

inline constexpr std::size_t kQuotationBytes = 60;

Run strong(std::string text);
std::string in_quotes(std::string_view text);
std::string percent(float share);
std::string guess_mark(Basis);
std::string full_stop(Basis);

// These two quote the document. A time is quoted with its preposition, which makes it easier to
// find.
std::string word_at(const Analysis&, Place);
std::string phrase_of(const Analysis&, const Time&);

// " in this sentence", " two sentences back".
std::string how_far(SentenceId here, SentenceId there);
std::string pointer_to(const Analysis&, const Time&, SentenceId from);

// A sentence that says whether a clause is before, at or after its reference time.
std::string anchor_of(const Analysis&, const Event&);

}  // namespace thence::ide
