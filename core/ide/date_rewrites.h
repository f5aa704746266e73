// Rewrites a "then" or a relative time as the date that it stands for, and a date in the
// document's usual style. It knows a few constructions in which the result is sure to be
// grammatical, and offers nothing elsewhere, nor in a quotation, nor across markup.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/diagnostic.h"
#include "document/analysis.h"
#include "ide/date_style.h"

namespace thence::ide {

struct Rewrite {
  std::string date;         // As it will read: "in 1974".
  std::vector<Edit> edits;  // In order, none overlapping.
  bool guessed = false;     // Only `restyle` can give a guess.
};

std::optional<Rewrite> make_explicit(const Analysis&, const Then&, std::optional<DateForm>);
std::optional<Rewrite> make_explicit(const Analysis&, const Time&, std::optional<DateForm>);

// The edits of `make_explicit` for every "then" and every time in the document.
std::vector<Edit> make_all_explicit(const Analysis&);

std::optional<Rewrite> restyle(const Analysis&, const Time&, DateForm);

}  // namespace thence::ide
