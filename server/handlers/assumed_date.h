// A note that gives no date is taken to be of its file's day. That is a guess, so the note is
// analysed a second time without it, and a finding that only the guess brings is a question.
#pragma once

#include <memory>
#include <vector>

#include "checks/checker.h"
#include "document/document.h"

namespace thence {

// Whether it gives no date, is no story, and may well be of this day.
bool may_assume_date(const Analysis&, const CalendarTime& day);

class UndatedTwin {
 public:
  // Follows the analysis with the assumed date, and makes its findings those that are to be shown.
  // `options` have no such date.
  std::shared_ptr<const Analysis> follow(const Analysis&, AnalysisOptions options,
                                         const CheckSettings&, std::vector<Diagnostic>& findings);

 private:
  Document document_{"", {}};
  Checker checker_;
};

// A sentence that says which day is assumed.
std::string assumption_in_words(const Analysis&);

}  // namespace thence
