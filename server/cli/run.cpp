#include "cli/run.h"

#include <algorithm>
#include <cstdlib>
#include <exception>

#include "calendar/zone_files.h"
#include "cli/baselines.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/install_reader.h"
#include "cli/job.h"
#include "cli/jsonl.h"
#include "cli/manual.h"
#include "cli/pipeline.h"
#include "cli/work_job.h"
#include "config/schema.h"
#include "handlers/lsp.h"
#include "platform/file.h"
#include "platform/zones.h"

namespace thence {
namespace {

Envelope envelope_for(const Options& options, const Inputs& inputs) {
  if (options.format == "sarif") return sarif_envelope(version());
  if (options.format == "timeml") return timeml_envelope(options.jsonl || inputs.files.size() != 1);
  return {};
}

void submit_lines(Pipeline& pipeline, const Job& job, const Input& input) {
  Result<InputFile> file = input.is_stdin ? InputFile() : InputFile::open(input.name);
  const auto submit = [&](std::size_t number, std::string line) {
    const std::size_t bytes = line.size() + 1;
    pipeline.submit(bytes, [&job, &input, number, line = std::move(line)]() mutable {
      return job.run_on_line(input, number, std::move(line));
    });
  };
  const Result<> read = file ? read_lines(*file, submit) : file.error();
  if (read) return;
  pipeline.submit(0, [message = input.name + ": " + read.error().message] {
    return Outcome{.errors = {message}};
  });
}

// Reports any problem with the reader, and returns whether the run can go on. Under `auto` it goes
// on without the reader.
bool report_on_reader(const Inputs& inputs, Console& console) {
  const auto mode_of = [](const Input& input) { return input.settings->reader_mode(); };
  const auto most = std::ranges::max_element(inputs.files, {}, mode_of);
  const auto problem = most == inputs.files.end() ? std::nullopt : most->settings->reader_problem();
  if (!problem) return true;
  const bool is_needed = mode_of(*most) == ReaderMode::kFull;
  is_needed ? console.error(problem->message) : console.warning(problem->message);
  return !is_needed;
}

// Whether the inputs are one document or one work, as those of a timeline must be.
bool are_one(const Grouping& grouping) {
  return grouping.work_of.size() <= 1 ||
         (grouping.work_of.front() &&
          std::ranges::count(grouping.work_of, grouping.work_of.front()) ==
              std::ssize(grouping.work_of));
}

std::optional<Error> timeline_problem(const Options& options, const Inputs& inputs,
                                      const Grouping& grouping) {
  if (options.command != Command::kTimeline) return std::nullopt;
  if (inputs.files.empty() && inputs.problems.empty())
    return Error{"there is no file of prose to read"};
  if (are_one(grouping)) return std::nullopt;
  return Error{"timeline takes one PATH, or the files of one work; --work reads these as one"};
}

void submit_work(Pipeline& pipeline, const std::shared_ptr<WorkJob>& work, const Effort& effort) {
  pipeline.submit(0, [outcome = work->prepare(effort)] { return outcome; });
  for (const auto& [file, size] : work->files())
    pipeline.submit(size, [work, file = file] { return work->report(file); });
}

void submit_all(const Options& options, const Inputs& inputs, Grouping grouping, Console& console,
                Baselines& baselines) {
  // The threads divide the documents between them or, if there is only one, its sentences. For a
  // work they divide its sentences first, and then the reports on its files.
  const bool alone = !options.jsonl && inputs.files.size() == 1;
  const Effort shared{.threads = options.jobs, .cancelled = [&console] {
                        console.tick();
                        return false;
                      }};
  const Pipeline::Delivery deliver = [&](const Outcome& outcome, std::size_t size) {
    baselines.note(outcome);
    console.deliver(outcome, size);
  };
  const Job job{options, console.palette(), alone ? shared : Effort(), alone ? deliver : nullptr};
  Pipeline pipeline(alone ? 1 : options.jobs, deliver);
  std::vector<bool> is_begun(grouping.works.size());
  const auto begin_work = [&](std::size_t work) {
    if (is_begun[work]) return;
    is_begun[work] = true;
    submit_work(pipeline,
                std::make_shared<WorkJob>(job, std::move(grouping.works[work]), inputs.files),
                shared);
  };
  for (std::size_t n = 0; n < inputs.files.size(); ++n) {
    const Input& input = inputs.files[n];
    if (options.jsonl) {
      submit_lines(pipeline, job, input);
    } else if (const std::optional<std::size_t> work = grouping.work_of[n]) {
      begin_work(*work);
    } else {
      pipeline.submit(input.size, [&] { return job.run_on_file(input); });
    }
  }
  // A work with no files must still report its problems.
  for (std::size_t work = 0; work < is_begun.size(); ++work) begin_work(work);
}

void run_on_documents(const Options& options, Console& console) {
  Result<Inputs> inputs = find_inputs(options);
  if (!inputs) {
    console.error(inputs.error().message);
    return;
  }
  for (const Error& problem : inputs->problems) console.error(problem.message);
  Grouping grouping = group_into_works(options, inputs->files);
  if (const std::optional<Error> problem = timeline_problem(options, *inputs, grouping))
    return console.error(problem->message);
  // An editor replaces its text with the output of `--fix`, so that must be written even after an
  // error.
  const bool copies_input = options.fix && std::ranges::any_of(inputs->files, &Input::is_stdin);
  if (!report_on_reader(*inputs, console) && !copies_input) return;
  Baselines baselines(options);
  if (const Result<> loaded = baselines.load(inputs->files); !loaded) {
    console.error(loaded.error().message);
    if (!copies_input) return;
    inputs->files.front().has_bad_settings = true;
  }
  std::uintmax_t bytes = 0;
  for (const Input& input : inputs->files) bytes += input.size;
  console.start(envelope_for(options, *inputs), bytes);
  submit_all(options, *inputs, std::move(grouping), console, baselines);
  baselines.finish(console);
}

int run_command(const Options& options, Console& console) {
  switch (options.command) {
    case Command::kLsp:
      return run_lsp();
    case Command::kExplain:
      console.print(options.operands.empty()
                        ? list_of_checks(console.palette())
                        : explanation(*find_check(options.operands.front()), console.palette()));
      break;
    case Command::kCompletions:
      console.print(completion_script(options.operands.front()));
      break;
    case Command::kMan:
      console.print(man_page());
      break;
    case Command::kSchema:
      console.print(settings_schema());
      break;
    case Command::kInstallReader:
      if (const auto path = install_reader(options.operands.front())) {
        console.print("The reader is installed as " + printable(path->string()) + ".\n");
      } else {
        console.error(path.error().message);
      }
      break;
    default:
      run_on_documents(options, console);
  }
  return console.finish();
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  prepare_standard_streams();
  prefer_zone_files(system_zone_file);
  const Result<Options> parsed = parse_options(argc, argv);
  const Options options = parsed ? *parsed : Options();
  Console console(options);
  if (!parsed) {
    console.error(parsed.error().message);
    return kExitFailure;
  }
  if (options.reply) {
    console.print(*options.reply);
    return EXIT_SUCCESS;
  }
  try {
    return run_command(options, console);
  } catch (const std::bad_alloc&) {
    console.error("there is not enough memory to go on");
  } catch (const std::exception& fault) {
    console.error(fault.what());
  }
  return kExitFailure;
}

}  // namespace thence
