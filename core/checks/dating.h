// Which clause a date belongs to. One arc of the parse is too little to accuse a writer on, so the
// order of the words must agree with it.
#pragma once

#include <optional>

#include "checks/draft.h"

namespace thence::checks {

// The clause whose event happens at this time: "shut" for "shut in 1974", but not for "shut until
// 1974", "shut after the fire in 1974" or "shut its 1974 wing".
std::optional<ClauseId> clause_dated(const Draft&, TimeId);

// The time that dates this clause. A calendar date outranks "two years later".
std::optional<TimeId> date_of(const Draft&, SentenceId, ClauseId);

// A main clause, or one that is joined to it.
bool is_main_line(const Parse&, ClauseId);

// The time that dates the event which "after", "before" or "since" brings: "after the fire of
// 1985", "before she left in 1990".
std::optional<TimeId> date_after_connective(const Draft&, Place connective);

}  // namespace thence::checks
