#include "cli/inputs.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/words.h"
#include "cli/git_ignore.h"
#include "markup/scan.h"
#include "platform/file.h"
#include "platform/wildcards.h"
#include "works/file_lists.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

// A Windows junction looks like a plain folder, and may point to one of its own ancestors.
bool forms_cycle(const fs::path& path, const fs::path& folder) {
  for (fs::path at = full_path(folder);; at = at.parent_path()) {
    if (std::error_code unknown; fs::equivalent(path, at, unknown)) return true;
    if (!at.has_relative_path()) return false;
  }
}

class Finder {
 public:
  Finder(const Options& options, std::shared_ptr<const Settings> config_settings)
      : options_(options), config_settings_(std::move(config_settings)) {}

  void add(const std::string& operand) {
    std::error_code missing;
    if (operand != "-" && fs::is_directory(operand, missing)) {
      walk(operand, GitIgnore::of(operand));
      return;
    }
    const bool is_stdin = operand == "-";
    const std::string& name =
        is_stdin && !options_.stdin_name.empty() ? options_.stdin_name : operand;
    const auto& settings = settings_in(fs::path(name).parent_path());
    const bool excluded = options_.force_exclude && settings->excludes(name);
    if (excluded && !(is_stdin && options_.fix)) return;
    add_file({.name = name,
              .is_stdin = is_stdin,
              .settings = settings,
              .is_excluded = excluded,
              .is_named = true});
  }

  Inputs take() { return std::move(found_); }

 private:
  void add_file(Input input) {
    if (!input.is_stdin) {
      std::error_code failure;
      const fs::path real = fs::canonical(input.name, failure);
      if (!failure && !seen_.insert(real).second) return;
      const std::uintmax_t size = fs::file_size(input.name, failure);
      if (!failure) input.size = size;
    }
    input.has_bad_settings = faulty_.contains(input.settings.get());
    found_.files.push_back(std::move(input));
  }

  bool is_wanted(const fs::path& file) const {
    if (options_.jsonl) return file.extension() == ".jsonl" || file.extension() == ".ndjson";
    return known_format_of_file(file.string()).has_value();
  }

  // The length of a path bounds the depth, since links to folders are not followed.
  void walk(const fs::path& folder, const GitIgnore& ignored) {
    std::vector<fs::directory_entry> entries;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure);
         !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
      if (!is_always_skipped(entry->path().filename().string())) entries.push_back(*entry);
    }
    if (failure)
      found_.problems.push_back({folder.string() + ": " + lower_case(failure.message())});
    std::sort(entries.begin(), entries.end());
    if (options_.work) std::ranges::sort(entries, naturally_before);

    const auto& settings = settings_in(folder);
    for (const fs::directory_entry& entry : entries) {
      const fs::path path = folder == "." ? entry.path().filename() : entry.path();
      const bool is_folder = entry.is_directory(failure) && !entry.is_symlink(failure);
      if (!is_folder && !(is_wanted(path) && entry.is_regular_file(failure))) continue;
      if (ignored.ignores(path, is_folder) || settings->excludes(path, is_folder)) continue;
      if (is_folder && forms_cycle(path, folder)) continue;
      is_folder ? walk(path, ignored.within(path))
                : add_file({path.generic_string(), false, 0, settings});
    }
  }

  const std::shared_ptr<const Settings>& settings_in(const fs::path& folder) {
    if (config_settings_) return config_settings_;
    const std::optional<fs::path> file = find_settings_file(folder);
    std::shared_ptr<const Settings>& settings = settings_by_file_[file.value_or("")];
    if (!settings) {
      SettingsLayer layer;
      if (file) layer = read_settings_file(file->lexically_proximate(full_path(".")));
      found_.problems.insert(found_.problems.end(), layer.problems.begin(), layer.problems.end());
      layer.settings.override_with(options_.settings);
      settings = std::make_shared<const Settings>(std::move(layer.settings));
      if (!layer.problems.empty()) faulty_.insert(settings.get());
    }
    return settings;
  }

  const Options& options_;
  std::shared_ptr<const Settings> config_settings_;  // Null without `--config`.
  std::map<fs::path, std::shared_ptr<const Settings>> settings_by_file_;
  std::set<const Settings*> faulty_;
  std::set<fs::path> seen_;
  Inputs found_;
};

// With no operand, a corpus or text piped to `analyze` is read from standard input. `check` always
// reads the current folder: in CI its standard input is an empty pipe, so it would pass without
// checking anything.
std::string default_operand(const Options& options) {
  const bool piped = options.command == Command::kAnalyze && !is_terminal(stdin);
  return options.jsonl || piped ? "-" : ".";
}

}  // namespace

Result<Inputs> find_inputs(const Options& options) {
  std::shared_ptr<const Settings> config_settings;
  if (options.config) {
    SettingsLayer layer = read_settings_file(*options.config);
    if (!layer.problems.empty()) return layer.problems.front();
    layer.settings.override_with(options.settings);
    config_settings = std::make_shared<const Settings>(std::move(layer.settings));
  }
  Finder finder(options, std::move(config_settings));
  if (options.operands.empty()) finder.add(default_operand(options));
  for (const std::string& operand : options.operands) {
    for (const std::string& path : expand_wildcards(operand)) finder.add(path);
  }
  return finder.take();
}

}  // namespace thence
