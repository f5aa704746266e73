// The checks, and how loudly each speaks. Keeps no state, so any thread may run them.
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
class Draft;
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
  std::string_view date;  // Of the document that the examples stand in, where they need one.
  // Looks at one sentence, and sees no farther from it than draft.h allows.
  void (*run)(const checks::Draft&, SentenceId, checks::Findings&) = nullptr;
  // Reports a conflict of the chronology, if it is of this check's kind.
  void (*explain)(const checks::Draft&, const Conflict&, checks::Findings&) = nullptr;
  // Looks at a whole file: its name, its headings, its tables and its lists.
  void (*survey)(const checks::Draft&, const checks::Records&, checks::Findings&) = nullptr;
};

enum class DateStyle : std::uint8_t { kConsistent, kAp, kChicago, kBritish, kIso };

enum class Profile : std::uint8_t { kDefault, kNews, kHistory, kFiction, kDocs };

struct CheckSettings {
  Profile profile = Profile::kDefault;
  std::map<std::string, Severity, std::less<>> severities;  // By code. They outrank the profile.
  std::optional<DateStyle> style;                           // Turns `date-style` on.

  friend bool operator==(const CheckSettings&, const CheckSettings&) = default;
};

std::span<const Check* const> all_checks();
const Check* find_check(std::string_view name);

Severity severity_in(Profile, const Check&);
Severity severity_of(const Check&, const CheckSettings&);

// What a Checker finds, for a text that is read once. It waits for the reader.
std::vector<Diagnostic> run_checks(const Analysis&, const CheckSettings&);

}  // namespace thence
