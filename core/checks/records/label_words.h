// Analyses the short labels that name a field, a column or a row: their words, their stems, the
// role that they give their value, and any time zone that they name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "calendar/zone.h"

namespace thence::checks {

// In lower case. "startDate" and "start_date" are two words, and "v1.2.0" is "1.2.0".
std::vector<std::string> words_in_label(std::string_view);

// Whether the label has one of the words in `element`, which is written as in a pattern:
// "next|upcoming|plan*".
bool label_has(std::string_view label, std::string_view element);

// The role that a label gives its value: "Registration closes" marks an end.
struct FieldRole {
  enum class Kind : std::uint8_t { kNone, kStart, kEnd, kLength, kWhen };

  Kind kind = Kind::kNone;
  std::string of;  // The label's other words, which pair a start with its end: "registration".
};

FieldRole role_of_label(std::string_view);

// The stems of a text's content words, sorted and unique, so that "Notification of acceptance"
// matches "accepted papers are notified".
using Stems = std::vector<std::string>;
Stems stems_of(std::string_view);
std::size_t count_shared(const Stems&, const Stems&);
// Whether `own` has a number that `other` lacks, as "round 2" has against "round 1".
bool has_other_number(const Stems& own, const Stems& other);

// A zone that a heading or a header names. A bare offset has no `zone`.
struct LabelZone {
  const Zone* zone = nullptr;
  std::optional<int> offset;

  friend bool operator==(const LabelZone&, const LabelZone&) = default;
};

// Nothing unless the label names exactly one zone: "Timeline (UTC)", "Time, UTC+2".
std::optional<LabelZone> zone_in_label(std::string_view);

}  // namespace thence::checks
