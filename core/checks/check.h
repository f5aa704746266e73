// What a check consists of, the list of all checks, and the severity that the settings give each.
// Keeps no state, so any thread may run them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence {

namespace checks {
class CheckContext;
class Findings;
struct Records;
}  // namespace checks

struct Check {
  std::string_view name;
  Severity severity = Severity::kWarning;  // In the default profile.
  std::string_view what;
  std::string_view why;
  std::string_view flagged;  // An example, with the finding's range in «».
  std::string_view accepted;
  // The date of the document that the examples stand in, if they need one.
  std::string_view date;
  // Checks one sentence. It may read only within the window that check_context.h defines.
  void (*run)(const checks::CheckContext&, SentenceId, checks::Findings&) = nullptr;
  // Reports a conflict of the chronology, if it is of this check's kind.
  void (*explain)(const checks::CheckContext&, const Conflict&, checks::Findings&) = nullptr;
  // Checks a whole file: its name, its front matter, its headings, its tables and its lists.
  void (*run_on_file)(const checks::CheckContext&, const checks::Records&,
                      checks::Findings&) = nullptr;
};

enum class DateStyle : std::uint8_t { kConsistent, kAp, kChicago, kBritish, kIso };

enum class Profile : std::uint8_t { kDefault, kNews, kHistory, kFiction, kDocs };

struct CheckSettings {
  Profile profile = Profile::kDefault;
  // By code. They override the profile.
  std::map<std::string, Severity, std::less<>> severities;
  std::optional<DateStyle> style;  // Turns `date-style` on.

  friend bool operator==(const CheckSettings&, const CheckSettings&) = default;
};

std::span<const Check* const> all_checks();
const Check* find_check(std::string_view name);

Severity severity_in(Profile, const Check&);
Severity severity_of(const Check&, const CheckSettings&);

// Runs the checks once, for a text that will not be edited. It waits for the reader's answers.
std::vector<Diagnostic> run_checks(const Analysis&, const CheckSettings&);

}  // namespace thence
