// Lists a sentence's occurrences, each with its subject and object.
#pragma once

#include <span>
#include <vector>

#include "facts/fact.h"
#include "timex/time_role.h"

namespace thence {

// Lists every clause, every noun for an event or a period, and any other noun that a time modifies
// or counts from: "the 1954 treaty", "an hour before the curtain".
std::vector<Occurrence> list_occurrences(const Parse&, std::span<const TimeExpression>,
                                         std::span<const TimeRole>);

// The noun or verb that a step counts from, by the order of the words alone: "call" in "two days
// before that call", and "close" in "a week after entries close".
std::optional<TokenId> word_counted_from(const Parse&, TokenId connective);

// The clause's logical subject. It may be shared with another clause, or be the noun that a
// participle or a relative clause modifies.
std::optional<TokenId> subject_of(const Parse&, ClauseId);

// What an occurrence happens to: its object, or else its subject.
std::optional<TokenId> theme_of(const Occurrence&);

// Whether the word is a noun for an event or a period.
bool names_event(const Parse&, TokenId);

}  // namespace thence
