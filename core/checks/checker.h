// Runs the checks over each version of a document. It caches each sentence's findings, and after an
// edit checks again only the sentences whose checks may read what has changed. The checks on the
// chronology's conflicts and on whole files run afresh each time.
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
  struct SentenceResult;

  std::vector<SentenceId> update(const Revision&);
  SentenceResult check_sentence(SentenceId) const;
  void explain_conflicts(std::vector<Diagnostic>&) const;

  CheckSettings settings_;
  std::vector<std::pair<const Check*, Severity>> checks_;  // The checks that are on.
  std::unique_ptr<checks::CheckContext> context_;
  // In reading order. Sentences with nothing to remember are left out.
  std::vector<SentenceResult> results_;
};

}  // namespace thence
