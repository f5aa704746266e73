#include "checks/checker.h"

#include <algorithm>

#include "checks/draft.h"
#include "checks/findings.h"
#include "checks/fixes/spare_markup.h"
#include "checks/silence.h"
#include "checks/survey.h"
#include "chronology/conflict.h"
#include "markup/language.h"
#include "reader/answers.h"

namespace thence {

using namespace checks;

struct Checker::Verdict {
  SentenceId sentence = 0;
  std::vector<Diagnostic> diagnostics;
  bool foreign = false;  // A finding was dropped because the text around it is not English.
  bool read_opening = false;
};

namespace {

void move(Diagnostic& diagnostic, Splice bytes) {
  bytes.move(diagnostic.range);
  for (Related& related : diagnostic.related) bytes.move(related.range);
  for (Fix& fix : diagnostic.fixes) {
    for (Edit& edit : fix.edits) bytes.move(edit.range);
  }
}

// The sentences whose checks may read a time in the `changed` sentences. That window is counted in
// times, so it may span any number of sentences.
SentenceRange in_sight_of_times(const Draft& draft, SentenceRange changed) {
  const auto count = static_cast<TimeId>(draft.analysis().times.size());
  const TimeId first = draft.passage().first_time(changed.start);
  const TimeId end = draft.passage().first_time(changed.end) + kCheckTimesInSight;
  return {first < kCheckTimesInSight ? 0 : draft.time(first - kCheckTimesInSight).sentence,
          end < count ? draft.time(end).sentence + 1 : draft.size()};
}

// Whether the `changed` sentences are near enough to affect which language this one is taken to be
// in.
bool is_neighbour(const Draft& draft, SentenceId id, SentenceRange changed) {
  const std::uint32_t block = draft.sentence(id).paragraph;
  return block + kLanguageNeighbours + 1 >= draft.sentence(back_from(changed.start, 1)).paragraph &&
         block <= draft.sentence(std::min(changed.end, draft.size() - 1)).paragraph +
                      kLanguageNeighbours + 1;
}

// Drops a sentence's findings where the text is not English, and returns whether it dropped any.
// The fixes of the other findings are adjusted so that they leave the markup intact.
bool fit_to_source(const Draft& draft, SentenceId id, std::vector<Diagnostic>& diagnostics) {
  const Analysis& analysis = draft.analysis();
  const std::uint32_t block = draft.sentence(id).paragraph;
  const bool foreign = std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
                         return !is_english_at(analysis.prose, block, diagnostic.range.start);
                       }) > 0;
  for (Diagnostic& diagnostic : diagnostics) spare_markup(analysis, block, diagnostic);
  return foreign;
}

}  // namespace

Checker::Checker() = default;
Checker::Checker(Checker&&) noexcept = default;
Checker& Checker::operator=(Checker&&) noexcept = default;
Checker::~Checker() = default;

Checker::Verdict Checker::judge(SentenceId id) const {
  Verdict verdict{.sentence = id};
  for (const auto& [check, severity] : checks_) {
    Findings findings(check->name, severity, verdict.diagnostics);
    if (check->run) check->run(*draft_, id, findings);
  }
  verdict.foreign = fit_to_source(*draft_, id, verdict.diagnostics);
  verdict.read_opening = draft_->take_opening_read();
  return verdict;
}

// Nothing is cached here: the chronology updates its own conflicts, and there are few of them.
void Checker::explain_conflicts(std::vector<Diagnostic>& diagnostics) const {
  for (const Conflict& conflict : draft_->analysis().chronology.conflicts()) {
    std::vector<Diagnostic> found;
    for (const auto& [check, severity] : checks_) {
      Findings findings(check->name, severity, found);
      if (check->explain) check->explain(*draft_, conflict, findings);
    }
    fit_to_source(*draft_, conflict.facts[conflict.culprit.value_or(conflict.main)].sentence,
                  found);
    std::ranges::move(found, std::back_inserter(diagnostics));
  }
}

// Moves the cached results past the edit and drops those that it invalidates. Returns the sentences
// that must be checked again, in order.
std::vector<SentenceId> Checker::follow(const Revision& revision) {
  const Draft& draft = *draft_;
  const SentenceRange reworded = revision.reworded;
  const SentenceRange near =
      revision.replaced.joined({back_from(reworded.start, kCheckSentencesInSight),
                                std::min(draft.size(), reworded.end + kCheckSentencesInSight)});
  const bool new_legend = draft_->follow(revision);
  const bool had_times = revision.times.start < revision.times.old_end ||
                         !draft.times_in(reworded.start, back_from(reworded.end, 1)).empty();
  const SentenceRange dated = new_legend  ? SentenceRange{0, draft.size()}
                              : had_times ? in_sight_of_times(draft, reworded).joined(near)
                                          : near;
  std::vector<SentenceId> again;
  for (SentenceId id = dated.start; id < dated.end; ++id) {
    if (near.contains(id) || !draft.times_in(id).empty()) again.push_back(id);
  }

  std::erase_if(verdicts_,
                [&](const Verdict& each) { return revision.sentences.replaces(each.sentence); });
  for (Verdict& verdict : verdicts_) {
    revision.sentences.move(verdict.sentence);
    for (Diagnostic& diagnostic : verdict.diagnostics) move(diagnostic, revision.bytes);
    const bool found = verdict.foreign || !verdict.diagnostics.empty();
    if (dated.contains(verdict.sentence) ||
        (verdict.read_opening && reworded.start < kOpeningSentences) ||
        (found && is_neighbour(draft, verdict.sentence, reworded))) {
      again.push_back(verdict.sentence);
    }
  }
  std::ranges::sort(again);
  again.erase(std::ranges::unique(again).begin(), again.end());
  std::erase_if(verdicts_, [&](const Verdict& each) {
    return std::ranges::binary_search(again, each.sentence);
  });
  return again;
}

std::vector<Diagnostic> Checker::run(const Analysis& analysis, const Revision& revision,
                                     const CheckSettings& settings) {
  std::vector<SentenceId> sentences;
  if (draft_ && !revision.whole && settings == settings_) {
    sentences = follow(revision);
  } else {
    settings_ = settings;
    checks_.clear();
    for (const Check* check : all_checks()) {
      const Severity severity = severity_of(*check, settings);
      if (severity != Severity::kOff) checks_.emplace_back(check, severity);
    }
    draft_ = std::make_unique<Draft>(analysis, settings.style.value_or(DateStyle::kConsistent));
    verdicts_.clear();
    for (SentenceId id = 0; id < draft_->size(); ++id) sentences.push_back(id);
  }

  const auto kept = std::ssize(verdicts_);
  for (const SentenceId id : sentences) {
    Verdict verdict = judge(id);
    if (verdict.foreign || verdict.read_opening || !verdict.diagnostics.empty())
      verdicts_.push_back(std::move(verdict));
  }
  std::ranges::inplace_merge(verdicts_, verdicts_.begin() + kept, {}, &Verdict::sentence);

  std::vector<Diagnostic> diagnostics;
  for (const Verdict& verdict : verdicts_) {
    diagnostics.insert(diagnostics.end(), verdict.diagnostics.begin(), verdict.diagnostics.end());
  }
  explain_conflicts(diagnostics);
  survey_files(*draft_, checks_, diagnostics);
  if (!std::ranges::is_sorted(diagnostics, {}, &Diagnostic::range)) {
    std::ranges::stable_sort(diagnostics, {}, &Diagnostic::range);
  }
  drop_silenced(analysis, diagnostics);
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
