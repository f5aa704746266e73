// Whether the writer asserts a clause, or only reports, plans, supposes or denies it.
#pragma once

#include "facts/fact.h"

namespace thence {

// The weakest modality among the clause and those that embed it.
Modality modality_of(const Parse&, ClauseId);

// Whether the sentence has a word such as "wrong" or "sic". If not, the next two functions need not
// be called.
bool speaks_of_a_mistake(const Parse&);

// Whether the sentence calls these very words a mistake: "31 April [sic]", "wrongly dated 1890",
// "the date 31 April is invalid". "The wrong ship" says nothing of when it sailed.
bool is_called_wrong(const Parse&, TokenRange);

// Whether the sentence opens by calling what was just said a mistake: "That is wrong."
bool retracts(const Parse&);

// Whether the clause is a main clause, or is conjoined with one.
bool is_main_line(const Parse&, ClauseId);

}  // namespace thence
