#include "work/merge_findings.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "base/words.h"

namespace thence {
namespace {

// Whether the check reports that a time is never named, which another file may put right.
bool misses_context(std::string_view code) {
  return is_one_of(code, {"dangling-then", "relative-time"});
}

}  // namespace

bool asks_the_reader(std::string_view code) {
  return is_one_of(code, {"then-than", "than-then", "dangling-then", "ambiguous-then"});
}

CheckSettings settings_for_work(CheckSettings settings) {
  for (const char* code : {"then-than", "than-then", "ambiguous-then", "date-conflict",
                           "date-style", "out-of-sequence"}) {
    settings.severities[code] = Severity::kOff;
  }
  return settings;
}

std::vector<std::vector<Diagnostic>> findings_by_file(const Analysis& work,
                                                      std::span<const Diagnostic> findings) {
  std::vector<std::vector<Diagnostic>> by_file(work.files.size());
  for (const Diagnostic& finding : findings) {
    const WorkFile* file = file_at(work.files, finding.range.start);
    const bool rests_on_another = std::ranges::any_of(finding.related, [&](const Related& related) {
      return file_at(work.files, related.range.start) != file;
    });
    if (rests_on_another || misses_context(finding.code) || file->date.value == work.date.value)
      by_file[file - work.files.data()].push_back(finding);
  }
  return by_file;
}

std::vector<Diagnostic> merge_findings(std::vector<Diagnostic> own, std::vector<Diagnostic> work) {
  // The work's finding wins. It may stand at another fact of the same conflict, so its related
  // ranges count too.
  std::set<std::pair<std::string_view, Range>> told;
  for (const Diagnostic& finding : work) {
    told.emplace(finding.code, finding.range);
    for (const Related& related : finding.related) told.emplace(finding.code, related.range);
  }
  std::erase_if(own, [&](const Diagnostic& finding) {
    return told.contains({finding.code, finding.range}) != misses_context(finding.code);
  });
  for (Diagnostic& finding : work) {
    if (!misses_context(finding.code)) own.push_back(std::move(finding));
  }
  std::ranges::stable_sort(own, {}, &Diagnostic::range);
  return own;
}

}  // namespace thence
