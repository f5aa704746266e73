#include "cli/work_job.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "cli/baselines.h"
#include "cli/fixes.h"
#include "cli/input_warnings.h"
#include "output/json_writer.h"
#include "output/work_part.h"
#include "platform/save.h"
#include "work/merge_findings.h"

namespace thence {

WorkJob::WorkJob(const Job& job, WorkInput work, std::span<const Input> inputs)
    : job_{job.options, job.palette},
      work_(std::move(work)),
      inputs_(inputs),
      fix_results_(work_.plan.files.size()) {}

void WorkJob::analyse(const Effort& effort) {
  const Options& options = job_.options;
  std::vector<SourceFile> sources = work_.plan.sources(*work_.settings);
  for (std::size_t n = 0; n < sources.size(); ++n) sources[n].id = work_.names[n];
  AnalysisOptions settings =
      work_.settings->analysis_options(sources.front().options.format, work_.names.front());
  settings.file_name.clear();
  if (options.command == Command::kTimeline) settings.detail = Detail::kEvents;
  // TimeML has no way to point into another document, so it gives each file as it reads alone.
  if (options.command == Command::kCheck || options.format == "timeml")
    settings.detail = Detail::kChecks;
  // The findings that need the reader come from each file's own analysis, so the joined one runs
  // without it.
  if (settings.detail == Detail::kChecks) settings.reader = nullptr;

  Effort with_cached_parses = effort;
  if (analysis_) with_cached_parses.parsed = analysis_->parsed;
  analysis_ = analyze_work(sources, settings, with_cached_parses);
  index_ = std::make_shared<const SourceIndex>(analysis_->source, analysis_->files);
  findings_ = findings_by_file(
      *analysis_, run_checks(*analysis_, settings_for_work(work_.settings->check_settings())));
  if (options.command == Command::kAnalyze && options.format == "json")
    entities_ = list_entities_by_file(*analysis_);
  entities_.resize(sources.size());
}

CheckedText WorkJob::check_alone(std::size_t file) const {
  const FileText& text = *work_.plan.files[file].text;
  const Settings& settings = work_.inputs[file] ? *input(file).settings : *work_.settings;
  AnalysisOptions options = settings.analysis_options(text.format, work_.names[file]);
  if (job_.options.format != "timeml") options.detail = Detail::kChecks;
  const SentenceRange sentences = analysis_->sentences_of(analysis_->files[file]);
  Job job = job_;
  job.effort.parsed = std::span(analysis_->parsed).subspan(sentences.start, sentences.size());
  return job.check(text.file.text, options, settings);
}

CheckedText WorkJob::check(std::size_t file, const CheckedText& alone) const {
  const std::uint32_t start = analysis_->files[file].range.start;
  std::vector<Diagnostic> own = alone.diagnostics;
  for (Diagnostic& finding : own)
    for_each_range(finding,
                   [&](Range& range) { range = {range.start + start, range.end + start}; });
  CheckedText checked{analysis_, merge_findings(std::move(own), findings_[file]), index_};
  if (work_.inputs[file])
    checked.recorded = apply_baseline(job_.options, input(file), *analysis_, checked.diagnostics);
  return checked;
}

Result<> WorkJob::save(std::size_t file, std::span<const Edit> edits) {
  WorkPlan::File& planned = work_.plan.files[file];
  const TextFile& old = planned.text->file;
  if (input(file).has_bad_settings) return Error{"its settings have a mistake"};
  TextFile fixed_text{with_edits(old.text, edits), old.encoding};
  const Result<std::string> expected = encode_text(old.text, old.encoding);
  const Result<std::string> bytes = encode_text(fixed_text.text, old.encoding);
  if (!expected || !bytes) return (bytes ? expected : bytes).error();
  if (Result<> saved = save_over(planned.path, *expected, *bytes); !saved) return saved;
  planned.text = file_text(std::move(fixed_text), planned.text->format, planned.path);
  return {};
}

// Returns whether a file was written.
bool WorkJob::apply_fixes() {
  // A fix may lie in another file than its finding. One that spans two is left to the writer.
  const std::span<const WorkFile> all = analysis_->files;
  std::vector<std::vector<Diagnostic>> by_fixed_file(all.size());
  for (const auto& [file, size] : files()) {
    for (Diagnostic& finding : check(file, check_alone(file)).diagnostics) {
      if (finding.fixes.size() != 1 || finding.fixes.front().edits.empty()) continue;
      std::vector<Edit>& edits = finding.fixes.front().edits;
      const WorkFile* fixed = file_at(all, edits.front().range.start);
      if (!fixed->range.contains(edits.back().range)) continue;
      for (Edit& edit : edits)
        edit.range = {edit.range.start - fixed->range.start, edit.range.end - fixed->range.start};
      by_fixed_file[fixed - all.data()].push_back(std::move(finding));
    }
  }
  bool has_written = false;
  for (const auto& [file, size] : files()) {
    const FixPlan plan = plan_fixes(by_fixed_file[file], job_.options.unsafe_fixes);
    if (plan.edits.empty()) continue;
    const FileText& text = *work_.plan.files[file].text;
    Result<> done;
    if (text.format == Format::kDocx) {
      done = Error{"thence does not write Word documents; make the changes in Word"};
    } else if (job_.options.diff) {
      fix_results_[file].diff = job_.diff(work_.names[file], text.file, plan.edits);
    } else if (done = save(file, plan.edits); done) {
      fix_results_[file].fixed = plan.findings;
      has_written = true;
    }
    if (!done) {
      fix_results_[file].errors.push_back(
          fmt::format("{}: not fixed: {}", work_.names[file], done.error().message));
    }
  }
  return has_written;
}

Outcome WorkJob::timeline() const {
  CheckedText whole{.analysis = analysis_, .index = index_};
  std::vector<std::string> warnings;
  for (std::size_t file = 0; file < analysis_->files.size(); ++file) {
    const CheckedText alone = check_alone(file);
    std::ranges::move(check(file, alone).diagnostics, std::back_inserter(whole.diagnostics));
    const DocumentName name{work_.names[file]};
    std::ranges::move(input_warnings({name, *alone.analysis, {}, *alone.index}),
                      std::back_inserter(warnings));
  }
  Outcome outcome = job_.outcome({work_.plan.name, json_string(work_.plan.name)}, whole);
  outcome.warnings = std::move(warnings);
  return outcome;
}

Outcome WorkJob::prepare(const Effort& effort) {
  const Options& options = job_.options;
  Result<Outcome> done = guarded([&] {
    if (work_.plan.files.empty()) return Outcome();
    analyse(effort);
    if ((options.fix || options.diff) && apply_fixes()) analyse(effort);
    return options.command == Command::kTimeline ? timeline() : Outcome();
  });
  if (!done) analysis_.reset();
  Outcome outcome =
      done ? std::move(*done) : Outcome{.errors = {work_.plan.name + ": " + done.error().message}};
  outcome.warnings.insert(outcome.warnings.begin(), work_.warnings.begin(), work_.warnings.end());
  outcome.errors.insert(outcome.errors.begin(), work_.errors.begin(), work_.errors.end());
  return outcome;
}

std::vector<std::pair<std::size_t, std::uintmax_t>> WorkJob::files() const {
  std::vector<std::pair<std::size_t, std::uintmax_t>> files;
  if (!analysis_ || job_.options.command == Command::kTimeline) return files;
  for (std::size_t file = 0; file < work_.inputs.size(); ++file) {
    if (work_.inputs[file]) files.emplace_back(file, input(file).size);
  }
  return files;
}

Outcome WorkJob::report(std::size_t file) const {
  const std::string& path = work_.names[file];
  Result<Outcome> done = guarded([&] {
    const DocumentName name{path, json_string(path)};
    const CheckedText alone = check_alone(file);
    if (job_.options.format == "timeml") return job_.outcome(name, alone);
    const WorkPart part{analysis_->files[file], entities_[file], alone.analysis->reader};
    Outcome outcome = job_.outcome({name.text, name.json, &part}, check(file, alone));
    outcome.warnings = input_warnings({name, *alone.analysis, {}, *alone.index});
    return outcome;
  });
  Outcome outcome =
      done ? std::move(*done) : Outcome{.errors = {path + ": " + done.error().message}};
  const FixResult& fix_result = fix_results_[file];
  if (job_.options.diff) outcome.output = fix_result.diff;
  outcome.tally.fixed = fix_result.fixed;
  outcome.errors.insert(outcome.errors.end(), fix_result.errors.begin(), fix_result.errors.end());
  return outcome;
}

}  // namespace thence
