// Conventions for reading times that are inferred from a whole document: whether it is a narrative,
// and whether it writes the day before the month.
#pragma once

#include <optional>

#include "calendar/document_date.h"
#include "timex/meaning.h"

namespace thence::grammar {

struct Conventions {
  // The text is set in a time other than that of its writing, as history and fiction are. A bare "5
  // March" is then in the story's year, and not near the document's date.
  bool narrative = false;
  // Whether 03/04/2021 has the day first. Set only if the document's unambiguous numeric dates
  // agree.
  std::optional<bool> day_first;
  // A weaker guess at the same, which also uses dates in words: "5 March" against "March 5".
  bool spells_day_first = false;

  friend bool operator==(const Conventions&, const Conventions&) = default;
};

// Counts the evidence for the conventions. An edit updates the counts without a pass over the text.
class ConventionCounts {
 public:
  // `step` is 1 for a time that enters the document, and -1 for one that leaves it.
  void count(const Meaning&, const DocumentDate&, int step);
  Conventions conventions(const DocumentDate&) const;

 private:
  int present_ = 0;
  int past_ = 0;
  int day_first_ = 0;
  int month_first_ = 0;
  int spelt_balance_ = 0;
};

// A date in digits, with its day and month exchanged.
Meaning with_day_first(Meaning);

// Whether a numeric date has the day first, if its written weekday fits only one of the two orders.
std::optional<bool> day_first_by_weekday(const Meaning&);

}  // namespace thence::grammar
