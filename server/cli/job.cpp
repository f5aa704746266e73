#include "cli/job.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "cli/baselines.h"
#include "cli/fixes.h"
#include "cli/input_warnings.h"
#include "cli/jsonl.h"
#include "config/text_file.h"
#include "markup/docx.h"
#include "output/json_writer.h"
#include "output/outputs.h"
#include "platform/file.h"
#include "platform/save.h"

namespace thence {
namespace {

void print_in_parts(const Job& job, const Report& report) {
  Pipeline pipeline(job.effort.threads, job.print);
  for (std::function<std::string()>& part : analysis_as_json_parts(report)) {
    pipeline.submit(0, [&report, part = std::move(part)] {
      Result<Outcome> done = guarded([&] { return Outcome{.output = part()}; });
      return done ? std::move(*done)
                  : Outcome{.errors = {report.name.text + ": " + done.error().message}};
    });
  }
}

// Keeps the analysis of a run's only document until the program ends, since freeing a book's takes
// a fiftieth of the run.
void keep_until_exit(std::shared_ptr<const Analysis> analysis) {
  static auto* const kept = new std::shared_ptr<const Analysis>;
  *kept = std::move(analysis);
}

// The output that is still to be printed.
Result<std::string> render(const Job& job, const Report& report) {
  const std::string& format = job.options.format;
  if (job.options.command == Command::kTimeline) {
    return timeline_as(format, report, {job.options.all_events, job.options.person});
  }
  if (job.options.command == Command::kCheck) {
    if (format == "json") return findings_as_json(report);
    if (format == "sarif") return findings_as_sarif(report);
    return format == "github" ? findings_as_github(report) : findings_as_text(report, job.palette);
  }
  if (format == "json" && job.print) {
    print_in_parts(job, report);
    return std::string();
  }
  if (format == "json") return analysis_as_json(report);
  return format == "timeml" ? analysis_as_timeml(report) : analysis_as_text(report, job.palette);
}

class FileJob {
 public:
  FileJob(const Job& job, const Input& input)
      : job_(job),
        input_(input),
        name_{input.name, json_string(input.name)},
        options_(input.settings->analysis_options(format_of_file(input.name), input.name)) {}

  Outcome run() {
    Result<Outcome> done = guarded([&] { return read_and_check(); });
    Outcome outcome =
        done ? std::move(*done) : Outcome{.errors = {input_.name + ": " + done.error().message}};
    if (includes_warning_) outcome.warnings.push_back(*includes_warning_);
    // An editor replaces its text with this output, so it must be the whole text even after an
    // error.
    outcome.is_document = input_.is_stdin && job_.options.fix;
    if (outcome.is_document)
      outcome.error_output = std::exchange(outcome.output, std::move(bytes_));
    return outcome;
  }

 private:
  Result<Outcome> read_and_check() {
    // Most of a Word document's size is its pictures.
    const bool is_word = options_.format == Format::kDocx;
    const std::size_t limit = is_word ? kMaxUnpackedBytes : kMaxSourceBytes;
    Result<std::string> read =
        input_.is_stdin ? InputFile().read_all(limit) : read_file(input_.name, limit);
    if (!read) return read.error();
    bytes_ = std::move(*read);
    if (input_.is_excluded) return Outcome();
    Result<TextFile> file = text();
    if (!file) return file.error();
    if (input_.is_named)
      includes_warning_ = unread_includes_warning(input_.name, file->text, options_.format);
    const CheckedText checked = check(std::move(file->text));
    if (job_.print) keep_until_exit(checked.analysis);
    const bool wants_fixes = job_.options.fix || job_.options.diff;
    if (wants_fixes && is_word && !checked.diagnostics.empty()) {
      return decline(checked, "thence does not write Word documents; make the changes in Word");
    }
    if (job_.options.diff) return diff(checked, file->encoding);
    if (job_.options.fix) return fix(checked, file->encoding);
    return job_.outcome(name_, checked);
  }

  Result<TextFile> text() const {
    if (options_.format != Format::kDocx) return decode_text(bytes_);
    Result<std::string> unpacked = unpack_docx(bytes_);
    if (!unpacked) return unpacked.error();
    return TextFile{std::move(*unpacked)};
  }

  Outcome decline(const CheckedText& checked, std::string_view why) const {
    Outcome outcome = job_.outcome(name_, checked);
    if (job_.options.diff) outcome.output.clear();
    outcome.errors.push_back(fmt::format("{}: not fixed: {}", input_.name, why));
    return outcome;
  }

  CheckedText check(std::string text) const {
    CheckedText checked = job_.check(std::move(text), options_, *input_.settings);
    checked.recorded = apply_baseline(job_.options, input_, *checked.analysis, checked.diagnostics);
    return checked;
  }

  Outcome diff(const CheckedText& checked, const FileEncoding& encoding) const {
    Outcome outcome = job_.outcome(name_, checked);
    outcome.output = job_.diff(input_.name, {checked.analysis->source, encoding},
                               plan_fixes(checked.diagnostics, job_.options.unsafe_fixes).edits);
    return outcome;
  }

  Outcome fix(const CheckedText& checked, const FileEncoding& encoding) {
    const FixPlan plan = plan_fixes(checked.diagnostics, job_.options.unsafe_fixes);
    if (plan.edits.empty()) return job_.outcome(name_, checked);
    if (input_.has_bad_settings) return decline(checked, "its settings have a mistake");
    const std::string fixed_text = with_edits(checked.analysis->source, plan.edits);
    Result<std::string> encoded = encode_text(fixed_text, encoding);
    if (!encoded) return decline(checked, encoded.error().message);
    Outcome outcome = job_.outcome(name_, check(fixed_text));
    outcome.tally.fixed = plan.findings;
    const Result<> saved = input_.is_stdin ? Result<>() : save_over(input_.name, bytes_, *encoded);
    if (!saved) return decline(checked, saved.error().message);
    bytes_ = std::move(*encoded);
    return outcome;
  }

  const Job& job_;
  const Input& input_;
  DocumentName name_;
  AnalysisOptions options_;
  std::string bytes_;  // The input's current content.
  std::optional<std::string> includes_warning_;
};

}  // namespace

Result<Outcome> guarded(const std::function<Result<Outcome>()>& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return Error{"there is not enough memory to analyse it"};
  } catch (const std::exception& fault) {
    return Error{fmt::format("a fault in thence stopped the analysis: {}", fault.what())};
  }
}

CheckedText Job::check(std::string text, AnalysisOptions analysis_options,
                       const Settings& settings) const {
  if (options.command == Command::kCheck) analysis_options.detail = Detail::kChecks;
  if (options.command == Command::kTimeline)
    analysis_options.detail = std::min(analysis_options.detail, Detail::kEvents);
  CheckedText checked{.analysis = analyze(std::move(text), analysis_options, effort)};
  checked.diagnostics = run_checks(*checked.analysis, settings.check_settings());
  checked.index = std::make_shared<const SourceIndex>(checked.analysis->source);
  return checked;
}

Outcome Job::outcome(const DocumentName& document, const CheckedText& checked) const {
  const SourceIndex& index = *checked.index;
  const Report report{document, *checked.analysis, checked.diagnostics, index};
  Result<std::string> output = render(*this, report);
  if (!output) return {.errors = {document.text + ": " + output.error().message}};
  Outcome outcome{.output = std::move(*output), .warnings = input_warnings(report)};
  outcome.tally.documents = 1;
  outcome.tally.fixable = plan_fixes(checked.diagnostics, options.unsafe_fixes).findings;
  outcome.tally.unsafe = plan_fixes(checked.diagnostics, true).findings - outcome.tally.fixable;
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    ++outcome.tally.findings[static_cast<std::size_t>(diagnostic.severity)];
  }
  outcome.recorded = checked.recorded;
  return outcome;
}

std::string Job::diff(const std::string& name, const TextFile& file,
                      std::vector<Edit> edits) const {
  // The first line of a UTF-8 file must keep its byte-order mark, or patch will not match it.
  const std::string mark = file.encoding.name == FileEncoding().name ? file.encoding.mark : "";
  const auto shift = static_cast<std::uint32_t>(mark.size());
  for (Edit& edit : edits) edit.range = {edit.range.start + shift, edit.range.end + shift};
  return shown_diff(unified_diff(printable(name), mark + file.text, edits), palette);
}

Outcome Job::run_on_file(const Input& input) const { return FileJob(*this, input).run(); }

Outcome Job::run_on_row(CorpusRow& row, const Settings& settings, const std::string& corpus) const {
  AnalysisOptions analysis_options = settings.analysis_options(row.format, corpus);
  analysis_options.file_name.clear();
  if (row.date) analysis_options.date = row.date;
  return outcome(row.name, check(std::move(row.text), analysis_options, settings));
}

Outcome Job::run_on_line(const Input& input, std::size_t number, std::string line) const {
  CorpusRow row;
  Result<Outcome> outcome = guarded([&]() -> Result<Outcome> {
    row = parse_row(std::move(line));
    if (row.error) return *row.error;
    if (row.name.text.empty()) row.name.text = fmt::format("{}:{}", input.name, number);
    return run_on_row(row, *input.settings, input.name);
  });
  if (outcome) return std::move(*outcome);
  const std::string message = fmt::format("line {}: {}", number, outcome.error().message);
  return {
      .output = options.format == "json" ? error_as_json(row.name, message) : "",
      .errors = {fmt::format("{}: {}", input.is_stdin ? "standard input" : input.name, message)}};
}

}  // namespace thence
