#include "checks/checker.h"

#include <algorithm>

#include "checks/check_context.h"
#include "checks/check_findings.h"
#include "checks/file_checks.h"
#include "checks/fixes/preserve_markup.h"
#include "checks/suppression.h"
#include "chronology/conflict.h"
#include "markup/language.h"
#include "reader/answers.h"

namespace thence {

using namespace checks;

struct Checker::SentenceResult {
  SentenceId sentence = 0;
  std::vector<Diagnostic> diagnostics;
  bool dropped_non_english =
      false;  // A finding was dropped because the text around it is not English.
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
SentenceRange sentences_reading_times(const CheckContext& context, SentenceRange changed) {
  const auto count = static_cast<TimeId>(context.analysis().times.size());
  const TimeId first = context.passage().first_time(changed.start);
  const TimeId end = context.passage().first_time(changed.end) + kCheckWindowTimes;
  return {first < kCheckWindowTimes ? 0 : context.time(first - kCheckWindowTimes).sentence,
          end < count ? context.time(end).sentence + 1 : context.size()};
}

// Whether the `changed` sentences are near enough to affect which language this one is taken to be
// in.
bool is_neighbour(const CheckContext& context, SentenceId id, SentenceRange changed) {
  const std::uint32_t block = context.sentence(id).paragraph;
  return block + kLanguageNeighbours + 1 >=
             context.sentence(back_from(changed.start, 1)).paragraph &&
         block <= context.sentence(std::min(changed.end, context.size() - 1)).paragraph +
                      kLanguageNeighbours + 1;
}

// Drops a sentence's findings where the text is not English, and returns whether it dropped any.
// The fixes of the other findings are adjusted so that they leave the markup intact.
bool fit_to_source(const CheckContext& context, SentenceId id,
                   std::vector<Diagnostic>& diagnostics) {
  const Analysis& analysis = context.analysis();
  const std::uint32_t block = context.sentence(id).paragraph;
  const bool dropped_non_english =
      std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
        return !is_english_at(analysis.prose, block, diagnostic.range.start);
      }) > 0;
  for (Diagnostic& diagnostic : diagnostics) preserve_markup(analysis, block, diagnostic);
  return dropped_non_english;
}

}  // namespace

Checker::Checker() = default;
Checker::Checker(Checker&&) noexcept = default;
Checker& Checker::operator=(Checker&&) noexcept = default;
Checker::~Checker() = default;

Checker::SentenceResult Checker::check_sentence(SentenceId id) const {
  SentenceResult result{.sentence = id};
  for (const auto& [check, severity] : checks_) {
    Findings findings(check->name, severity, result.diagnostics);
    if (check->run) check->run(*context_, id, findings);
  }
  result.dropped_non_english = fit_to_source(*context_, id, result.diagnostics);
  result.read_opening = context_->take_opening_read();
  return result;
}

// Nothing is cached here: the chronology updates its own conflicts, and there are few of them.
void Checker::explain_conflicts(std::vector<Diagnostic>& diagnostics) const {
  for (const Conflict& conflict : context_->analysis().chronology.conflicts()) {
    std::vector<Diagnostic> found;
    for (const auto& [check, severity] : checks_) {
      Findings findings(check->name, severity, found);
      if (check->explain) check->explain(*context_, conflict, findings);
    }
    fit_to_source(*context_, conflict.facts[conflict.culprit.value_or(conflict.main)].sentence,
                  found);
    std::ranges::move(found, std::back_inserter(diagnostics));
  }
}

// Moves the cached results past the edit and drops those that it invalidates. Returns the sentences
// that must be checked again, in order.
std::vector<SentenceId> Checker::update(const Revision& revision) {
  const CheckContext& context = *context_;
  const SentenceRange reworded = revision.reworded;
  const SentenceRange near =
      revision.replaced.joined({back_from(reworded.start, kCheckWindowSentences),
                                std::min(context.size(), reworded.end + kCheckWindowSentences)});
  const bool legend_changed = context_->update(revision);
  const bool had_times = revision.times.start < revision.times.old_end ||
                         !context.times_in(reworded.start, back_from(reworded.end, 1)).empty();
  const SentenceRange dated = legend_changed ? SentenceRange{0, context.size()}
                              : had_times ? sentences_reading_times(context, reworded).joined(near)
                                          : near;
  std::vector<SentenceId> again;
  for (SentenceId id = dated.start; id < dated.end; ++id) {
    if (near.contains(id) || !context.times_in(id).empty()) again.push_back(id);
  }

  std::erase_if(results_, [&](const SentenceResult& each) {
    return revision.sentences.replaces(each.sentence);
  });
  for (SentenceResult& result : results_) {
    revision.sentences.move(result.sentence);
    for (Diagnostic& diagnostic : result.diagnostics) move(diagnostic, revision.bytes);
    const bool found = result.dropped_non_english || !result.diagnostics.empty();
    if (dated.contains(result.sentence) ||
        (result.read_opening && reworded.start < kOpeningSentences) ||
        (found && is_neighbour(context, result.sentence, reworded))) {
      again.push_back(result.sentence);
    }
  }
  std::ranges::sort(again);
  again.erase(std::ranges::unique(again).begin(), again.end());
  std::erase_if(results_, [&](const SentenceResult& each) {
    return std::ranges::binary_search(again, each.sentence);
  });
  return again;
}

std::vector<Diagnostic> Checker::run(const Analysis& analysis, const Revision& revision,
                                     const CheckSettings& settings) {
  std::vector<SentenceId> sentences;
  if (context_ && !revision.whole && settings == settings_) {
    sentences = update(revision);
  } else {
    settings_ = settings;
    checks_.clear();
    for (const Check* check : all_checks()) {
      const Severity severity = severity_of(*check, settings);
      if (severity != Severity::kOff) checks_.emplace_back(check, severity);
    }
    context_ =
        std::make_unique<CheckContext>(analysis, settings.style.value_or(DateStyle::kConsistent));
    results_.clear();
    for (SentenceId id = 0; id < context_->size(); ++id) sentences.push_back(id);
  }

  const auto kept = std::ssize(results_);
  for (const SentenceId id : sentences) {
    SentenceResult result = check_sentence(id);
    if (result.dropped_non_english || result.read_opening || !result.diagnostics.empty())
      results_.push_back(std::move(result));
  }
  std::ranges::inplace_merge(results_, results_.begin() + kept, {}, &SentenceResult::sentence);

  std::vector<Diagnostic> diagnostics;
  for (const SentenceResult& result : results_) {
    diagnostics.insert(diagnostics.end(), result.diagnostics.begin(), result.diagnostics.end());
  }
  explain_conflicts(diagnostics);
  run_file_checks(*context_, checks_, diagnostics);
  if (!std::ranges::is_sorted(diagnostics, {}, &Diagnostic::range)) {
    std::ranges::stable_sort(diagnostics, {}, &Diagnostic::range);
  }
  drop_suppressed(analysis, diagnostics);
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
