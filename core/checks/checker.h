// Runs the checks over a document, version after version. It keeps what each sentence gave, and
// after an edit looks again only at those that may read what has changed. The checks that look at a
// whole file run afresh each time.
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
  struct Verdict;

  std::vector<SentenceId> follow(const Revision&);
  Verdict judge(SentenceId) const;
  void explain_conflicts(std::vector<Diagnostic>&) const;

  CheckSettings settings_;
  std::vector<std::pair<const Check*, Severity>> checks_;  // Those that are on.
  std::unique_ptr<checks::Draft> draft_;
  std::vector<Verdict> verdicts_;  // In reading order. Most sentences need none.
};

}  // namespace thence
