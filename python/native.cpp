// The module thence._native. Texts go in as the rows of a corpus and come out as JSON, so that a
// call means just what the command line does. thence/_native.pyi has the signatures.
#include <fmt/core.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "calendar/zone_files.h"
#include "cli/install_reader.h"
#include "cli/job.h"
#include "cli/jsonl.h"
#include "cli/pipeline.h"
#include "cli/run.h"
#include "config/installed_reader.h"
#include "platform/file.h"
#include "platform/zones.h"

namespace thence {
namespace {

namespace nb = nanobind;
namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

std::string string_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

[[noreturn]] void raise_os_error(const Error& error) {
  PyErr_SetString(PyExc_OSError, error.message.c_str());
  throw nb::python_error();
}

Settings settings_of(const nb::bytes& json, const std::optional<fs::path>& config) {
  SettingsLayer layer = config ? read_settings_file(*config) : SettingsLayer();
  if (!layer.problems.empty()) throw std::invalid_argument(layer.problems.front().message);
  const SettingsLayer given = settings_from_json(nlohmann::json::parse(string_of(json)));
  if (!given.problems.empty()) {
    const std::string& message = given.problems.front().message;
    throw std::invalid_argument(message.substr(message.find(": ") + 2));  // Drops the prefix.
  }
  layer.settings.override_with(given.settings);
  return std::move(layer.settings);
}

// Every row is validated before any is analysed, so that a bad one wastes no work.
std::vector<CorpusRow> rows_of(const std::vector<nb::bytes>& lines, bool is_batch) {
  std::vector<CorpusRow> rows;
  rows.reserve(lines.size());
  for (const nb::bytes& line : lines) {
    CorpusRow row = parse_row(string_of(line));
    if (row.error) {
      const std::string which = is_batch ? fmt::format("texts[{}]: ", rows.size()) : "";
      throw std::invalid_argument(which + row.error->message);
    }
    if (row.name.text.empty())
      row.name.text = is_batch ? fmt::format("texts[{}]", rows.size()) : "text";
    rows.push_back(std::move(row));
  }
  return rows;
}

// Python handles Ctrl-C only when native code polls for signals.
class Interruptions {
 public:
  void check() {
    if (Clock::now() < due_) return;
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    due_ = Clock::now() + kPeriod;
  }

 private:
  static constexpr std::chrono::milliseconds kPeriod{100};
  Clock::time_point due_ = Clock::now() + kPeriod;
};

std::vector<Outcome> outcomes_of(std::vector<CorpusRow>& rows, const Options& options) {
  const nb::gil_scoped_release released;
  const bool alone = rows.size() == 1;
  const Job job{options, {}, {.threads = alone ? options.jobs : 1}};
  std::vector<Outcome> outcomes;
  outcomes.reserve(rows.size());
  {
    Interruptions interruptions;
    Pipeline pipeline(alone ? 1 : options.jobs,
                      [&](const Outcome& outcome, std::size_t) { outcomes.push_back(outcome); });
    for (CorpusRow& row : rows) {
      interruptions.check();
      pipeline.submit(row.text.size(), [&] {
        Result<Outcome> done = guarded([&] { return job.run_on_row(row, options.settings, {}); });
        return done ? std::move(*done) : Outcome{.errors = {done.error().message}};
      });
    }
  }
  return outcomes;
}

nb::tuple run(const std::string& command, const std::vector<nb::bytes>& lines, bool is_batch,
              const nb::bytes& settings, const std::optional<fs::path>& config,
              std::optional<unsigned> jobs) {
  const Options options{.command = command == "analyze" ? Command::kAnalyze
                                   : command == "check" ? Command::kCheck
                                                        : Command::kTimeline,
                        .format = "json",
                        .settings = settings_of(settings, config),
                        .jobs = jobs ? *jobs : usable_cores()};
  nb::list warnings;
  if (const std::optional<Error> problem = options.settings.reader_problem()) {
    if (options.settings.reader_mode() == ReaderMode::kFull)
      throw std::runtime_error(problem->message);
    warnings.append(problem->message);
  }
  std::vector<CorpusRow> rows = rows_of(lines, is_batch);
  nb::list outputs;
  for (Outcome& outcome : outcomes_of(rows, options)) {
    if (!outcome.errors.empty()) throw std::runtime_error(outcome.errors.front());
    for (const std::string& warning : outcome.warnings) warnings.append(warning);
    const std::string output = std::move(outcome.output);
    outputs.append(nb::bytes(output.data(), output.size()));
  }
  return nb::make_tuple(outputs, warnings);
}

int run_program(const std::vector<nb::bytes>& arguments) {
  std::vector<const char*> words{"thence"};
  for (const nb::bytes& argument : arguments) words.push_back(argument.c_str());
  const nb::gil_scoped_release released;
  return run_command_line(static_cast<int>(words.size()), words.data());
}

fs::path make_reader(const fs::path& folder) {
  const Result<fs::path> place = [&] {
    const nb::gil_scoped_release released;
    return install_reader(folder);
  }();
  if (!place) raise_os_error(place.error());
  find_reader_again();
  return *place;
}

fs::path reader_place() {
  const Result<fs::path> place = place_for_reader();
  if (!place) raise_os_error(place.error());
  return *place;
}

std::optional<fs::path> reader_path() {
  const InstalledReader& installed = installed_reader();
  return installed.reader ? std::optional(installed.path) : std::nullopt;
}

}  // namespace
}  // namespace thence

NB_MODULE(_native, module) {
  namespace nb = nanobind;
  thence::prefer_zone_files(thence::system_zone_file);
  module.attr("version") = std::string(thence::version());
  module.def("run", thence::run, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
             nb::arg().none());
  module.def("run_program", thence::run_program);
  module.def("make_reader", thence::make_reader);
  module.def("reader_place", thence::reader_place);
  module.def("reader_path", thence::reader_path);
}
