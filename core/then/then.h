// What a "then" means, and what it points to.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "then/cousins.h"
#include "timex/time.h"

namespace thence {

enum class ThenClass : std::uint8_t {
  kAnaphoric,    // At that time.
  kSequential,   // Afterwards.
  kInferential,  // In that case.
  kEnumerative,  // Next in a list.
  kAntithetic,   // On the other hand.
  kError,        // A slip for "than".
  kIdiomatic,    // "Now and then".
};
inline constexpr std::size_t kThenClasses = 7;
using ThenShares = std::array<float, kThenClasses>;

enum class AntecedentKind : std::uint8_t { kTime, kClause, kEvent, kNone };

std::string_view name(ThenClass);
std::string_view name(AntecedentKind);

struct Antecedent {
  AntecedentKind kind = AntecedentKind::kNone;
  Range range;                 // Empty for kNone.
  std::optional<TimeId> time;  // For kTime.
  Place word;                  // The verb or noun of a clause or event; a time's head word.
  std::string value;           // TIMEX3, or empty where the text does not settle it.
  float probability = 0;       // That it is right.
};

// Words that may refer to a time: a "then", or a similar anaphor (see cousins.h).
struct Anaphor {
  Range range;
  Place place;  // Of the last word.
  TokenId size = 1;
  Side side = Side::kAt;
  // A "then" has these only if it is anaphoric. The rival is the next best with another value.
  std::optional<Antecedent> antecedent;
  std::optional<Antecedent> rival;
  // The reader model has not answered yet, so these come from the embedded models alone.
  bool awaits_antecedent = false;

  TokenRange tokens() const { return {place.token + 1 - size, place.token + 1}; }
};

struct Then : Anaphor {
  ThenClass then_class = ThenClass::kSequential;
  ThenShares shares{};  // The probability of each class.
  bool awaits_class = false;

  float confidence() const { return shares[static_cast<std::size_t>(then_class)]; }
  // The next most likely class.
  ThenClass runner_up() const;
};

// A "then" or "than", and which of the two its sentence calls for. The model does not see which
// was typed.
struct ThenOrThan {
  Place place;
  float than_probability = 0;
};

}  // namespace thence
