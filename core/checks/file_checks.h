// Runs the checks that read a file's records, and caches their findings. A short file is one chunk,
// which is checked again after any edit to it. A long file is cut into many, and an edit has only
// those checked again whose window it touches, or whose enclosing headings or header it changes.
#pragma once

#include <vector>

#include "checks/check_context.h"
#include "checks/edit_reach.h"
#include "checks/enabled_check.h"
#include "checks/records/chunker.h"
#include "checks/rules/offset_mismatch_deadlines.h"

namespace thence::checks {

class FileChecks {
 public:
  // Both must outlive it.
  FileChecks(const CheckContext&, EnabledChecks);
  ~FileChecks();

  // Merges its findings with those given, and leaves them unsorted. They stay valid until the next
  // call. `edit` is null on the first call.
  void update(const EditReach* edit, std::vector<const Diagnostic*>& findings);

 private:
  class File;

  const CheckContext& context_;
  EnabledChecks checks_;
  Chunker chunker_;
  std::vector<File> files_;
  Deadlines deadlines_;
};

}  // namespace thence::checks
