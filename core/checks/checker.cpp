#include "checks/checker.h"

#include <algorithm>

#include "checks/check_context.h"
#include "checks/check_findings.h"
#include "checks/conflict_findings.h"
#include "checks/edit_reach.h"
#include "checks/file_checks.h"
#include "checks/fixes/preserve_markup.h"
#include "checks/suppression.h"
#include "markup/language.h"
#include "reader/answers.h"

namespace thence {

using namespace checks;

namespace {

struct SentenceResult {
  SentenceId sentence = 0;
  std::vector<CachedFinding> findings;
  bool read_opening = false;
};

std::vector<EnabledCheck> checks_enabled_by(const CheckSettings& settings) {
  std::vector<EnabledCheck> enabled;
  for (const Check* check : all_checks()) {
    const Severity severity = severity_of(*check, settings);
    if (severity != Severity::kOff) enabled.push_back({check, severity});
  }
  return enabled;
}

// The sentences whose checks may read a time in the `changed` sentences. That window is counted in
// times, so it may span any number of sentences.
SentenceRange sentences_reading_times(const CheckContext& context, SentenceRange changed) {
  const auto count = static_cast<TimeId>(context.analysis().times.size());
  const TimeId first = context.passage().first_time(changed.start);
  const TimeId end = context.passage().first_time(changed.end) + kCheckWindowTimes;
  return {first < kCheckWindowTimes ? 0 : context.time(first - kCheckWindowTimes).sentence,
          end < count ? context.time(end).sentence + 1 : context.size()};
}

}  // namespace

class Checker::State {
 public:
  State(const Analysis& analysis, const CheckSettings& settings)
      : settings_(settings),
        checks_(checks_enabled_by(settings)),
        context_(analysis, settings.style.value_or(DateStyle::kConsistent)),
        files_(context_, checks_) {}

  const CheckSettings& settings() const { return settings_; }

  // `revision` is null on the first call. The findings are unsorted, and valid until the next call.
  std::vector<const Diagnostic*> run(const Revision* revision) {
    const Analysis& analysis = context_.analysis();
    const bool blocks_changed =
        std::exchange(block_count_, analysis.prose.blocks.size()) != analysis.prose.blocks.size();
    std::optional<EditReach> reach;
    if (revision) reach.emplace(analysis, *revision, blocks_changed);
    const EditReach* edit = reach ? &*reach : nullptr;

    const auto by_sentence = &SentenceResult::sentence;
    if (edit) {
      const std::vector<SentenceId> again = invalidate(*edit);
      const auto kept = std::ssize(results_);
      for (const SentenceId id : again) check_sentence(id);
      std::ranges::inplace_merge(results_, results_.begin() + kept, {}, by_sentence);
    } else {
      for (SentenceId id = 0; id < context_.size(); ++id) check_sentence(id);
    }

    std::vector<const Diagnostic*> findings;
    for (SentenceResult& result : results_) {
      for (auto& [diagnostic, is_shown] : result.findings) {
        if (!is_shown || (edit && edit->nearby.contains(result.sentence)))
          is_shown = is_english_at(analysis.prose, context_.sentence(result.sentence).paragraph,
                                   diagnostic.range.start);
        if (*is_shown) findings.push_back(&diagnostic);
      }
    }
    conflicts_.update(context_, checks_, edit, findings);
    files_.update(edit, findings);
    return findings;
  }

 private:
  void check_sentence(SentenceId id) {
    std::vector<Diagnostic> found;
    for (const auto& [check, severity] : checks_) {
      Findings findings(check->name, severity, found);
      if (check->run) check->run(context_, id, findings);
    }
    for (Diagnostic& diagnostic : found)
      preserve_markup(context_.analysis(), context_.sentence(id).paragraph, diagnostic);
    const bool read_opening = context_.take_opening_read();
    if (read_opening || !found.empty())
      results_.push_back({id, to_cache(std::move(found)), read_opening});
  }

  // Moves the cached results past the edit and drops those that it invalidates. Returns the
  // sentences that must be checked again, in order.
  std::vector<SentenceId> invalidate(const EditReach& edit) {
    const Revision& revision = edit.revision;
    const SentenceRange reworded = revision.reworded;
    const SentenceRange near{back_from(reworded.start, kCheckWindowSentences),
                             std::min(context_.size(), reworded.end + kCheckWindowSentences)};
    const bool legend_changed = context_.update(revision);
    const bool had_times = revision.times.start < revision.times.old_end ||
                           !context_.times_in(reworded.start, back_from(reworded.end, 1)).empty();
    const SentenceRange dated = legend_changed ? SentenceRange{0, context_.size()}
                                : had_times
                                    ? sentences_reading_times(context_, reworded).joined(near)
                                    : near;
    std::vector<SentenceId> again;
    for (SentenceId id = dated.start; id < dated.end; ++id) {
      if (near.contains(id) || !context_.times_in(id).empty()) again.push_back(id);
    }
    // No check reads the events, so farther on only a "then" may have changed.
    const std::vector<Then>& thens = context_.analysis().thens;
    for (auto then = std::ranges::lower_bound(thens, revision.replaced.start, {}, kSentenceOf);
         then != thens.end() && then->place.sentence < revision.replaced.end; ++then)
      again.push_back(then->place.sentence);

    auto kept = results_.begin();
    for (SentenceResult& result : results_) {
      if (revision.sentences.replaces(result.sentence)) continue;
      revision.sentences.move(result.sentence);
      if (dated.contains(result.sentence) || revision.replaced.contains(result.sentence) ||
          (result.read_opening && reworded.start < kOpeningSentences)) {
        again.push_back(result.sentence);
        continue;
      }
      for (CachedFinding& finding : result.findings) edit.move(finding.diagnostic);
      std::swap(*kept++, result);
    }
    results_.erase(kept, results_.end());
    std::ranges::sort(again);
    again.erase(std::ranges::unique(again).begin(), again.end());
    return again;
  }

  CheckSettings settings_;
  std::vector<EnabledCheck> checks_;
  CheckContext context_;
  std::size_t block_count_ = 0;
  // In reading order. Sentences with nothing to remember are left out.
  std::vector<SentenceResult> results_;
  ConflictFindings conflicts_;
  FileChecks files_;
};

Checker::Checker() = default;
Checker::Checker(Checker&&) noexcept = default;
Checker& Checker::operator=(Checker&&) noexcept = default;
Checker::~Checker() = default;

std::vector<Diagnostic> Checker::run(const Analysis& analysis, const Revision& revision,
                                     const CheckSettings& settings) {
  const bool is_fresh = !state_ || revision.whole || settings != state_->settings();
  if (is_fresh) state_ = std::make_unique<State>(analysis, settings);
  std::vector<const Diagnostic*> findings = state_->run(is_fresh ? nullptr : &revision);
  if (!std::ranges::is_sorted(findings, {}, &Diagnostic::range))
    std::ranges::stable_sort(findings, {}, &Diagnostic::range);
  drop_suppressed(analysis, findings);
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(findings.size());
  for (const Diagnostic* finding : findings) diagnostics.push_back(*finding);
  return diagnostics;
}

std::vector<Diagnostic> run_checks(const Analysis& analysis, const CheckSettings& settings) {
  const std::shared_ptr<Answers>& answers = analysis.passage.answers;
  while (true) {
    std::vector<Diagnostic> diagnostics = Checker().run(analysis, {}, settings);
    if (!answers || !answers->answer_all(1)) return diagnostics;
  }
}

}  // namespace thence
