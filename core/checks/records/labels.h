// The words that name a field, a column or a row.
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

// Whether it has one of the words that a pattern's element lists: "next|upcoming|plan*".
bool label_has(std::string_view label, std::string_view element);

// What a label says that its value is.
struct FieldRole {
  enum class Kind : std::uint8_t { kNone, kStart, kEnd, kLength, kWhen };

  Kind kind = Kind::kNone;
  std::string of;  // Its other words, which a start and its end share: "registration".
};

FieldRole role_of_label(std::string_view);

// The beginnings of the words that tell what a text is about, sorted and each once, so that
// "Notification of acceptance" meets "accepted papers are notified".
using Stems = std::vector<std::string>;
Stems stems_of(std::string_view);
std::size_t count_shared(const Stems&, const Stems&);
// Whether the first has a number that the second lacks.
bool has_other_number(const Stems& own, const Stems& other);

// A zone that a heading or a header names. A bare offset has no `zone`.
struct LabelZone {
  const Zone* zone = nullptr;
  std::optional<int> offset;

  friend bool operator==(const LabelZone&, const LabelZone&) = default;
};

// Nothing unless it names just one: "Timeline (UTC)", "Time, UTC+2".
std::optional<LabelZone> zone_in_label(std::string_view);

}  // namespace thence::checks
