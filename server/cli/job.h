// Does the command for one document: reads it, analyses it, fixes it if asked, and renders the
// result. Whatever goes wrong is in the outcome, so that the other documents are still done. Any
// thread may call it.
#pragma once

#include <cstddef>
#include <string>

#include "cli/inputs.h"
#include "cli/outcome.h"
#include "document/document.h"
#include "output/terminal.h"

namespace thence {

struct Job {
  const Options& options;
  Palette palette;
  Effort effort;

  Outcome run_on_file(const Input&) const;
  Outcome run_on_line(const Input&, std::size_t number, std::string line) const;
};

}  // namespace thence
