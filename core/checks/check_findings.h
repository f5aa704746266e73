// Collects the diagnostics of one check, and gives each the check's code and severity.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checks/diagnostic.h"

namespace thence::checks {

class Findings {
 public:
  Findings(std::string_view code, Severity severity, std::vector<Diagnostic>& all)
      : code_(code), severity_(severity), all_(all) {}

  // The result is valid until the next call.
  Diagnostic& add(Range range, std::string message) {
    return all_.emplace_back(Diagnostic{
        .code = code_, .severity = severity_, .range = range, .message = std::move(message)});
  }

 private:
  std::string_view code_;
  Severity severity_;
  std::vector<Diagnostic>& all_;
};

// Lowers an error or a warning to `information`, the severity of a question to the writer.
inline Diagnostic& make_question(Diagnostic& found) {
  found.severity = std::max(found.severity, Severity::kInformation);
  return found;
}

// The same, unless the evidence is certain.
inline Diagnostic& question_unless(bool is_sure, Diagnostic& found) {
  if (!is_sure) make_question(found);
  return found;
}

}  // namespace thence::checks
