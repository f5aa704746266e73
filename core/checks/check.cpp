#include "checks/check.h"

#include <algorithm>
#include <array>

#include "checks/registry.h"

namespace thence {
namespace {

using namespace checks;

constexpr std::array kChecks = {
    &kThenThan,        &kThanThen,      &kDanglingThen,     &kAmbiguousThen,  &kInvalidDate,
    &kWeekdayMismatch, &kReversedRange, &kDurationMismatch, &kOffsetMismatch, &kAgeMismatch,
    &kTenseMismatch,   &kOrderConflict, &kZoneMismatch,     &kDateTypo,       &kDateConflict,
    &kOutOfSequence,   &kDateStyle,     &kAmbiguousDate,    &kRelativeTime,
};

struct Override {
  Profile profile;
  std::string_view check;
  Severity severity;
};

// Where a profile overrides a check's default severity.
constexpr std::array kOverrides = std::to_array<Override>({
    // News is read quickly, and in countries that order their dates differently.
    {Profile::kNews, "dangling-then", Severity::kWarning},
    {Profile::kNews, "ambiguous-then", Severity::kInformation},
    {Profile::kNews, "ambiguous-date", Severity::kWarning},
    // History often speaks as if from the past ("he will die in 1852"), and dates much with "then".
    {Profile::kHistory, "tense-mismatch", Severity::kHint},
    {Profile::kHistory, "ambiguous-then", Severity::kInformation},
    {Profile::kHistory, "ambiguous-date", Severity::kWarning},
    // A story has a present and a calendar of its own, and may leave "then" open on purpose.
    {Profile::kFiction, "dangling-then", Severity::kOff},
    {Profile::kFiction, "ambiguous-then", Severity::kOff},
    {Profile::kFiction, "tense-mismatch", Severity::kOff},
    {Profile::kFiction, "ambiguous-date", Severity::kOff},
    {Profile::kFiction, "weekday-mismatch", Severity::kInformation},
    {Profile::kFiction, "invalid-date", Severity::kWarning},
    // Documentation is read years later, anywhere.
    {Profile::kDocs, "relative-time", Severity::kWarning},
    {Profile::kDocs, "ambiguous-date", Severity::kWarning},
});

}  // namespace

std::span<const Check* const> all_checks() { return kChecks; }

const Check* find_check(std::string_view name) {
  const auto found = std::ranges::find(kChecks, name, &Check::name);
  return found == kChecks.end() ? nullptr : *found;
}

Severity severity_in(Profile profile, const Check& check) {
  for (const Override& entry : kOverrides) {
    if (entry.profile == profile && entry.check == check.name) return entry.severity;
  }
  return check.severity;
}

Severity severity_of(const Check& check, const CheckSettings& settings) {
  const auto chosen = settings.severities.find(check.name);
  if (chosen != settings.severities.end()) return chosen->second;
  return &check == &kDateStyle && settings.style ? Severity::kWarning
                                                 : severity_in(settings.profile, check);
}

}  // namespace thence
