// The baselines of one run of `check`: it reads each once, and saves them at the end if asked to.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "cli/console.h"
#include "cli/inputs.h"

namespace thence {

// Removes the findings that the input's baseline has, or all of them under --write-baseline, and
// returns their entries. Any thread may call it.
std::optional<BaselineEntries> apply_baseline(const Options&, const Input&, const Analysis&,
                                              std::vector<Diagnostic>&);

class Baselines {
 public:
  explicit Baselines(const Options& options) : options_(options) {}

  // Gives each input the baseline that its settings name.
  Result<> load(std::vector<Input>&);
  void note(const Outcome&);
  void finish(Console&);

 private:
  const Options& options_;
  std::map<std::filesystem::path, std::shared_ptr<const Baseline>> read_;
  std::vector<BaselineEntries> entries_;
};

}  // namespace thence
