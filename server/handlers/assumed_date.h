// In the editor, an undated note is assumed to date from the day that its file was modified. That
// is a guess, so the note is also analysed without the date, and a finding that depends on the
// guess is lowered to a question.
#pragma once

#include <memory>
#include <vector>

#include "checks/checker.h"
#include "document/document.h"

namespace thence {

// Whether the text is short, undated, not a story, and plausibly written on this day.
bool may_assume_date(const Analysis&, const CalendarTime& day);

class UndatedAnalysis {
 public:
  // Brings the undated analysis up to date with the given dated one, and returns it. `findings`
  // come in as the dated analysis's, and go out as those to show. `options` hold no assumed date.
  std::shared_ptr<const Analysis> update(const Analysis&, AnalysisOptions options,
                                         const CheckSettings&, std::vector<Diagnostic>& findings);

 private:
  Document document_{"", {}};
  Checker checker_;
};

// A sentence that says which day is assumed.
std::string assumption_in_words(const Analysis&);

}  // namespace thence
