// Reads the input as a baseline file. It is refused by its name, or survives being saved.
#include "config/baseline.h"

#include <unistd.h>

#include <fstream>

#include "platform/file.h"
#include "target.h"

namespace thence {

void fuzz(std::string_view input) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("thence-baseline-" + std::to_string(getpid()));
  const auto saved = [&](const Baseline& baseline) {
    REQUIRE(baseline.save());
    return *read_file(path, SIZE_MAX / 2);
  };
  std::ofstream(path, std::ios::binary) << input;
  if (const Result<Baseline> baseline = Baseline::read(path)) {
    const std::string text = saved(*baseline);
    const Result<Baseline> again = Baseline::read(path);
    REQUIRE(again && again->size() == baseline->size() && saved(*again) == text);
  } else {
    REQUIRE(baseline.error().message.starts_with(path.string() + ": "));
  }
  std::filesystem::remove(path);
}

}  // namespace thence
