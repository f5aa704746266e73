#include "cli/run.h"

#include <algorithm>
#include <cstdlib>
#include <exception>

#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/install_reader.h"
#include "cli/job.h"
#include "cli/jsonl.h"
#include "cli/manual.h"
#include "cli/pipeline.h"
#include "config/schema.h"
#include "handlers/lsp.h"
#include "platform/file.h"

namespace thence {
namespace {

Frame frame_for(const Options& options, const Inputs& inputs) {
  if (options.format == "sarif") return sarif_frame(version());
  if (options.format == "timeml") return timeml_frame(options.jsonl || inputs.files.size() != 1);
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

// Returns whether the work can go on, which under `auto` it does without the reader.
bool report_on_reader(const Inputs& inputs, Console& console) {
  const auto mode_of = [](const Input& input) { return input.settings->reader_mode(); };
  const auto most = std::ranges::max_element(inputs.files, {}, mode_of);
  const auto problem = most == inputs.files.end() ? std::nullopt : most->settings->reader_problem();
  if (!problem) return true;
  const bool is_needed = mode_of(*most) == ReaderMode::kFull;
  is_needed ? console.error(problem->message) : console.warning(problem->message);
  return !is_needed;
}

void run_on_documents(const Options& options, Console& console) {
  const Result<Inputs> inputs = find_inputs(options);
  if (!inputs) {
    console.error(inputs.error().message);
    return;
  }
  for (const Error& problem : inputs->problems) console.error(problem.message);
  // An editor puts the output of `--fix` in the place of its text, so that must still be written.
  const bool copies_input = options.fix && std::ranges::any_of(inputs->files, &Input::is_stdin);
  if (!report_on_reader(*inputs, console) && !copies_input) return;
  std::uintmax_t bytes = 0;
  for (const Input& input : inputs->files) bytes += input.size;
  console.start(frame_for(options, *inputs), bytes);

  // The threads share out the documents or, where there is only one, its sentences.
  const bool alone = !options.jsonl && inputs->files.size() == 1;
  Job job{options, console.palette()};
  if (alone) {
    job.effort.threads = options.jobs;
    job.effort.cancelled = [&console] {
      console.tick();
      return false;
    };
  }
  Pipeline pipeline(alone ? 1 : options.jobs, [&console](const Outcome& outcome, std::size_t size) {
    console.deliver(outcome, size);
  });
  for (const Input& input : inputs->files) {
    if (options.jsonl) {
      submit_lines(pipeline, job, input);
    } else {
      pipeline.submit(input.size, [&] { return job.run_on_file(input); });
    }
  }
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
  reserve_standard_streams();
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
