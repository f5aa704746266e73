// Runs the command on one document: reads it, analyses it, fixes it if asked, and renders the
// result. Errors are returned in the outcome, so that the other documents are still processed. Any
// thread may call it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "cli/inputs.h"
#include "cli/outcome.h"
#include "cli/pipeline.h"
#include "config/text_file.h"
#include "document/document.h"
#include "output/terminal.h"

namespace thence {

struct DocumentName;
struct CorpusRow;
class SourceIndex;

struct CheckedText {
  std::shared_ptr<const Analysis> analysis;
  std::vector<Diagnostic> diagnostics;
  std::shared_ptr<const SourceIndex> index;
  std::optional<BaselineEntries> recorded;
};

// Calls `work`, and turns an exception into an Error.
Result<Outcome> guarded(const std::function<Result<Outcome>()>& work);

struct Job {
  const Options& options;
  Palette palette;
  Effort effort;
  // Set if the run has only one document. Its output may then be printed as it is written.
  Pipeline::Delivery print;

  Outcome run_on_file(const Input&) const;
  Outcome run_on_line(const Input&, std::size_t number, std::string line) const;
  // Moves the text out of the row. It may throw.
  Outcome run_on_row(CorpusRow&, const Settings&, const std::string& corpus) const;

  // The steps of the functions above, which WorkJob uses too.
  CheckedText check(std::string text, AnalysisOptions, const Settings&) const;
  Outcome outcome(const DocumentName&, const CheckedText&) const;
  std::string diff(const std::string& name, const TextFile&, std::vector<Edit>) const;
};

}  // namespace thence
