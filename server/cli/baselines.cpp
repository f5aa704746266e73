#include "cli/baselines.h"

#include <fmt/core.h>

#include <utility>

namespace thence {

namespace fs = std::filesystem;

std::optional<BaselineEntries> apply_baseline(const Options& options, const Input& input,
                                              const Analysis& analysis,
                                              std::vector<Diagnostic>& findings) {
  if (!input.baseline) return std::nullopt;
  return BaselineEntries{input.baseline.get(), input.name,
                         options.write_baseline
                             ? Baseline::entries_for(analysis, std::exchange(findings, {}))
                             : input.baseline->remove_recorded(input.name, analysis, findings)};
}

Result<> Baselines::load(std::vector<Input>& inputs) {
  if (options_.command != Command::kCheck || options_.jsonl) return {};
  for (Input& input : inputs) {
    if (!input.settings->baseline) continue;
    const fs::path& path = *input.settings->baseline;
    std::shared_ptr<const Baseline>& cached = read_[full_path(path)];
    if (!cached) {
      std::error_code unknown;
      const bool is_new = options_.write_baseline && !fs::exists(path, unknown);
      Result<Baseline> baseline = is_new ? Baseline(path) : Baseline::read(path);
      if (!baseline) return baseline.error();
      cached = std::make_shared<const Baseline>(std::move(*baseline));
    }
    input.baseline = cached;
  }
  if (read_.empty() && !inputs.empty() && (options_.write_baseline || options_.prune_baseline))
    return Error{"no baseline is named; give --baseline FILE, or set baseline in thence.toml"};
  return {};
}

void Baselines::note(const Outcome& outcome) {
  if (outcome.recorded) entries_.push_back(*outcome.recorded);
}

void Baselines::finish(Console& console) {
  for (const auto& [path, old] : read_) {
    if (!old) continue;
    Baseline baseline = *old;
    const bool saves = options_.write_baseline || options_.prune_baseline;
    if (saves) baseline.forget_deleted_files();
    for (BaselineEntries& each : entries_) {
      if (each.baseline == old.get()) baseline.set(each.file, std::move(each.entries));
    }
    const std::string name = baseline.path().string();
    const std::string size = counted(baseline.size(), "finding");
    if (!saves) {
      if (baseline.size() < old->size()) {
        console.remark(fmt::format("Mended: {1} of {0}. --prune-baseline takes out what is mended.",
                                   name, counted(old->size() - baseline.size(), "finding")));
      }
    } else if (const Result<> saved = baseline.save(); saved) {
      console.remark(fmt::format("{} records {}.", name, size));
    } else {
      console.error(saved.error().message);
    }
  }
}

}  // namespace thence
