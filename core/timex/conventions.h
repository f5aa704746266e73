// What a whole document shows about how to read its times.
#pragma once

#include <optional>

#include "calendar/document_date.h"
#include "timex/meaning.h"

namespace thence::grammar {

struct Conventions {
  // It tells of a time apart from that of its writing, as history and fiction do. A bare "5 March"
  // is then in the story's year, and not near the document's date.
  bool narrative = false;
  // Whether 03/04/2021 has the day first, where the document's other dates in digits agree.
  std::optional<bool> day_first;
  // The same, by how it writes dates in words. That is enough only for a guess.
  bool spells_day_first = false;

  friend bool operator==(const Conventions&, const Conventions&) = default;
};

// The evidence for them, counted so that a time can be taken out again.
class Habits {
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

// The order that a date's own weekday shows.
std::optional<bool> day_first_by_weekday(const Meaning&);

}  // namespace thence::grammar
