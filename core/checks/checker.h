// Runs the checks over each version of a document. It caches the findings of each sentence, each
// conflict of the chronology and each chunk of a file, and after an edit checks again only those
// that may read what has changed.
#pragma once

#include <memory>
#include <vector>

#include "checks/check.h"
#include "document/revision.h"

namespace thence {

class Checker {
 public:
  Checker();
  Checker(Checker&&) noexcept;
  Checker& operator=(Checker&&) noexcept;
  ~Checker();

  // It must be given every revision of the analysis in turn. The findings are in reading order,
  // without those that a comment in the document switches off.
  std::vector<Diagnostic> run(const Analysis&, const Revision&, const CheckSettings&);

 private:
  class State;

  std::unique_ptr<State> state_;  // Null until the first run.
};

}  // namespace thence
