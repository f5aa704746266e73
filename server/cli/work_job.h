// Runs the command on a work. `prepare` analyses the joined files, and fixes them if asked. Then
// any thread may call `report` for a file.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "cli/job.h"
#include "cli/work_inputs.h"
#include "ide/entity_list.h"

namespace thence {

class WorkJob {
 public:
  WorkJob(const Job&, WorkInput, std::span<const Input>);

  // The outcome holds the work's problems and, for `timeline`, the output. After a failure, `files`
  // is empty.
  Outcome prepare(const Effort&);
  // The files to report on, and their sizes.
  std::vector<std::pair<std::size_t, std::uintmax_t>> files() const;
  Outcome report(std::size_t file) const;

 private:
  // The result of `--fix` or `--diff` for one file.
  struct FixResult {
    std::string diff;
    std::size_t fixed = 0;
    std::vector<std::string> errors;
  };

  const Input& input(std::size_t file) const { return inputs_[*work_.inputs[file]]; }
  void analyse(const Effort&);
  CheckedText check_alone(std::size_t file) const;
  CheckedText check(std::size_t file, const CheckedText& alone) const;
  bool apply_fixes();
  Result<> save(std::size_t file, std::span<const Edit>);
  Outcome timeline() const;

  Job job_;
  WorkInput work_;
  std::span<const Input> inputs_;
  std::shared_ptr<const Analysis> analysis_;  // Null until it is prepared.
  std::shared_ptr<const SourceIndex> index_;
  std::vector<std::vector<Diagnostic>> findings_;
  std::vector<std::vector<ListedEntity>> entities_;
  std::vector<FixResult> fix_results_;
};

}  // namespace thence
