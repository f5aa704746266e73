#include "checks/merge_duplicates.h"

#include <algorithm>
#include <map>

#include "base/words.h"
#include "checks/registry.h"

namespace thence::checks {
namespace {

// Whether the finding says that a date is wrong. The other checks give advice, which may share a
// place with such a finding.
bool claims_wrong_date(const Diagnostic& diagnostic) {
  return diagnostic.severity <= Severity::kInformation &&
         !is_one_of(diagnostic.code,
                    {kDateStyle.name, kAmbiguousDate.name, kRelativeTime.name, kThenThan.name,
                     kThanThen.name, kDanglingThen.name, kAmbiguousThen.name});
}

// A set of ranges that do not overlap. Most are added in order, which needs no search.
class RangeSet {
 public:
  bool overlaps(Range range) const {
    const auto next = first_from(range.end);
    return next != ends_.begin() && std::prev(next)->second > range.start;
  }
  void add(Range range) {
    const auto next = first_from(range.end);
    if (next == ends_.begin() || std::prev(next)->second <= range.start)
      ends_.emplace_hint(next, range.start, range.end);
  }

 private:
  using Ends = std::map<std::uint32_t, std::uint32_t>;

  Ends::const_iterator first_from(std::uint32_t at) const {
    return ends_.empty() || ends_.rbegin()->first < at ? ends_.end() : ends_.lower_bound(at);
  }

  Ends ends_;  // The end of each range, by its start.
};

}  // namespace

void merge_duplicates(std::span<const Diagnostic* const> found,
                      std::vector<const Diagnostic*>& diagnostics) {
  if (found.empty()) return;
  RangeSet reported;
  RangeSet cited;
  std::vector<const Diagnostic*> merged;
  const auto keep = [&](const Diagnostic* diagnostic) {
    if (claims_wrong_date(*diagnostic)) {
      reported.add(diagnostic->range);
      for (const Related& related : diagnostic->related) cited.add(related.range);
    }
    merged.push_back(diagnostic);
  };
  RangeSet file_findings;
  for (auto level = Severity::kError; level < Severity::kOff;
       level = static_cast<Severity>(static_cast<int>(level) + 1)) {
    for (const Diagnostic* diagnostic : diagnostics) {
      if (diagnostic->severity != level) continue;
      if (!claims_wrong_date(*diagnostic) || !file_findings.overlaps(diagnostic->range))
        keep(diagnostic);
    }
    for (const Diagnostic* diagnostic : found) {
      if (diagnostic->severity != level) continue;
      const bool is_duplicate =
          reported.overlaps(diagnostic->range) ||
          (level > Severity::kWarning && cited.overlaps(diagnostic->range) &&
           !diagnostic->related.empty()) ||
          std::ranges::any_of(diagnostic->related, [&](const Related& related) {
            return reported.overlaps(related.range);
          });
      if (claims_wrong_date(*diagnostic) && is_duplicate) continue;
      if (claims_wrong_date(*diagnostic)) file_findings.add(diagnostic->range);
      keep(diagnostic);
    }
  }
  diagnostics = std::move(merged);
}

}  // namespace thence::checks
