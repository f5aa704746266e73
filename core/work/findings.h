// The findings of a work. Each file is checked alone and keeps what that finds, so its own date,
// title and comments count as they do outside the work. The checks then run over the joined files,
// and add what needs more than one of them.
#pragma once

#include <span>
#include <vector>

#include "checks/check.h"

namespace thence {

// Whether the reader has a say in this check's findings.
bool asks_the_reader(std::string_view code);

// For the joined files: without the checks that are about one document, or about one sentence's
// wording.
CheckSettings settings_for_work(CheckSettings);

// The findings on the joined files, by the file that each stands in. Where the files' dates differ
// the work has none, so of a dated file only those are kept that rest on another file.
std::vector<std::vector<Diagnostic>> findings_by_file(const Analysis&, std::span<const Diagnostic>);

// A file's findings, from its own and the work's, in reading order. The ranges of both must count
// from the same start.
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
