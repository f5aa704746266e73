// Merges the findings of a work with those of its files. Each file is checked alone and keeps those
// findings, so its own date, title and comments apply just as outside a work. The checks then run
// over the joined files, and add the findings that need more than one file.
#pragma once

#include <span>
#include <vector>

#include "checks/check.h"

namespace thence {

// Whether this check consults the reader model.
bool asks_the_reader(std::string_view code);

// The settings for checking the joined files. They turn off the checks that are about one document,
// or about one sentence's wording.
CheckSettings settings_for_work(CheckSettings);

// Splits the findings on the joined files by file. If the files' dates differ the work has no date,
// so for a dated file only the findings that involve another file are kept.
std::vector<std::vector<Diagnostic>> findings_by_file(const Analysis&, std::span<const Diagnostic>);

// Merges a file's own findings with the work's findings in it, in reading order. The ranges of both
// must count from the same start.
std::vector<Diagnostic> merge_findings(std::vector<Diagnostic> own, std::vector<Diagnostic> work);

// Calls `visit` with each range of a finding, its related facts and its fixes.
template <typename Finding, typename Visit>
void for_each_range(Finding& finding, const Visit& visit) {
  visit(finding.range);
  for (auto& related : finding.related) visit(related.range);
  for (auto& fix : finding.fixes) {
    for (auto& edit : fix.edits) visit(edit.range);
  }
}

}  // namespace thence
