#include "handlers/assumed_date.h"

#include <algorithm>
#include <set>
#include <utility>

#include "calendar/english_names.h"
#include "document/genre.h"
#include "work/merge_findings.h"

namespace thence {

namespace {

// A checkout or a download gives an old file a new modification time. Old minutes of a meeting can
// still be recognised, since all their dates are old.
bool has_only_old_dates(const Analysis& analysis, int this_year) {
  int old = 0;
  for (const Time& time : analysis.times) {
    const Meaning& written = time.meaning().root();
    if (!written.is_placed() || !written.fields.year || written.century_unwritten) continue;
    if (*written.fields.year >= this_year - 1) return false;
    old += written.fields.month ? 1 : 0;
  }
  return old >= 2;
}

}  // namespace

bool may_assume_date(const Analysis& analysis, const CalendarTime& day) {
  constexpr std::size_t kLongestNote = 128 << 10;
  return analysis.date.source >= DateSource::kAssumed && analysis.source.size() <= kLongestNote &&
         !tells_a_story(analysis) && !has_only_old_dates(analysis, day.year.value_or(0));
}

std::string assumption_in_words(const Analysis& analysis) {
  return "This assumes that the text is of " + describe(*analysis.date.value) + ", its file’s day.";
}

std::shared_ptr<const Analysis> UndatedAnalysis::update(const Analysis& dated,
                                                        AnalysisOptions options,
                                                        const CheckSettings& settings,
                                                        std::vector<Diagnostic>& findings) {
  options.reader = nullptr;
  document_.set_options(std::move(options));
  document_.replace(dated.source);
  const Revision revision = document_.update({.parsed = dated.parsed}).value();
  std::vector<Diagnostic> shown = checker_.run(*document_.analysis(), revision, settings);
  // The undated analysis runs without the reader, so findings that need it come from the dated one.
  std::erase_if(shown, [](const Diagnostic& finding) { return asks_the_reader(finding.code); });
  std::set<std::pair<std::string_view, Range>> firm;
  for (const Diagnostic& finding : shown) {
    firm.emplace(finding.code, finding.range);
    for (const Related& related : finding.related) firm.emplace(finding.code, related.range);
  }
  for (Diagnostic& finding : findings) {
    if (firm.contains({finding.code, finding.range})) continue;
    if (!asks_the_reader(finding.code)) {
      finding.severity = std::max(finding.severity, Severity::kInformation);
      finding.message += " " + assumption_in_words(dated);
    }
    shown.push_back(std::move(finding));
  }
  std::ranges::stable_sort(shown, {}, &Diagnostic::range);
  findings = std::move(shown);
  return document_.analysis();
}

}  // namespace thence
