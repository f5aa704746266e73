#include "checks/file_checks.h"

#include <algorithm>
#include <map>

#include "base/words.h"
#include "checks/assertion.h"
#include "checks/check_findings.h"
#include "checks/records/records.h"
#include "checks/registry.h"
#include "checks/rules/file_rules.h"
#include "markup/language.h"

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

// A set of ranges that do not overlap.
class RangeSet {
 public:
  bool overlaps(Range range) const {
    const auto next = ends_.lower_bound(range.end);
    return next != ends_.begin() && std::prev(next)->second > range.start;
  }
  void add(Range range) {
    if (!overlaps(range)) ends_.emplace(range.start, range.end);
  }

 private:
  std::map<std::uint32_t, std::uint32_t> ends_;  // The end of each range, by its start.
};

// Whether the text at the range is in English, and is not merely quoted or called a mistake.
bool is_asserted(const CheckContext& context, Range range) {
  const Analysis& analysis = context.analysis();
  const std::vector<Block>& blocks = analysis.prose.blocks;
  const auto next = std::ranges::upper_bound(blocks, range.start, {}, [](const Block& block) {
    return block.pieces.front().source.start;
  });
  if (next == blocks.begin() || std::prev(next)->pieces.back().source.end <= range.start)
    return true;
  const auto block = static_cast<std::uint32_t>(next - blocks.begin() - 1);
  if (!is_english_at(analysis.prose, block, range.start)) return false;
  const auto time = std::ranges::partition_point(analysis.times, [&](const Time& each) {
    const std::uint32_t own = context.sentence(each.sentence).paragraph;
    return own < block || (own == block && each.range.end <= range.start);
  });
  return time == analysis.times.end() || !time->range.overlaps(range) ||
         !is_cited_or_called_wrong(context, static_cast<TimeId>(time - analysis.times.begin()));
}

// Merges `found`, the whole-file findings, into `diagnostics`. Two findings are duplicates if they
// are at one place, or if one's related location is the other's range. The more severe is kept, and
// on a tie the one from `diagnostics`.
void merge(std::vector<Diagnostic> found, std::vector<Diagnostic>& diagnostics) {
  RangeSet reported;
  RangeSet cited;
  std::vector<Diagnostic> merged;
  const auto keep = [&](Diagnostic& diagnostic) {
    if (claims_wrong_date(diagnostic)) {
      reported.add(diagnostic.range);
      for (const Related& related : diagnostic.related) cited.add(related.range);
    }
    merged.push_back(std::move(diagnostic));
  };
  RangeSet file_findings;
  for (auto level = Severity::kError; level < Severity::kOff;
       level = static_cast<Severity>(static_cast<int>(level) + 1)) {
    for (Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.severity != level) continue;
      if (!claims_wrong_date(diagnostic) || !file_findings.overlaps(diagnostic.range))
        keep(diagnostic);
    }
    for (Diagnostic& diagnostic : found) {
      if (diagnostic.severity != level) continue;
      const bool is_duplicate =
          reported.overlaps(diagnostic.range) ||
          (level > Severity::kWarning && cited.overlaps(diagnostic.range) &&
           !diagnostic.related.empty()) ||
          std::ranges::any_of(diagnostic.related, [&](const Related& related) {
            return reported.overlaps(related.range);
          });
      if (claims_wrong_date(diagnostic) && is_duplicate) continue;
      if (claims_wrong_date(diagnostic)) file_findings.add(diagnostic.range);
      keep(diagnostic);
    }
  }
  diagnostics = std::move(merged);
}

}  // namespace

void run_file_checks(const CheckContext& context,
                     std::span<const std::pair<const Check*, Severity>> checks,
                     std::vector<Diagnostic>& diagnostics) {
  std::vector<Diagnostic> found;
  RangeSet confirmed;
  for (const Records& records : read_records(context.analysis())) {
    for (const auto& [check, severity] : checks) {
      Findings findings(check->name, severity, found);
      if (check->run_on_file) check->run_on_file(context, records, findings);
    }
    for (const Stamp& stamp : records.stamps) {
      if (fits_inherited_year(records, stamp)) confirmed.add(stamp.range);
    }
  }
  // The sentence check takes a missing year from the document's date. Its finding is dropped if the
  // weekday fits the year of a heading, which is better evidence.
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.code == kWeekdayMismatch.name && confirmed.overlaps(diagnostic.range);
  });
  std::erase_if(found, [&](const Diagnostic& each) { return !is_asserted(context, each.range); });
  if (!found.empty()) merge(std::move(found), diagnostics);
}

}  // namespace thence::checks
