// Finds the places of the tz database that a sentence names, and uses them to disambiguate its time
// zones.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "calendar/tz_database.h"
#include "calendar/zone.h"
#include "syntax/parse.h"

namespace thence {

struct NamedPlace {
  TokenRange tokens;
  std::span<const Region* const> regions;
};

// Countries, their adjectives, cities and provinces, in reading order.
std::vector<NamedPlace> find_places(const Sentence&);

// The places where the time's clause takes place: Lima in "it landed in Lima at 3 pm", but not in
// "it left for Lima" or "Lima said".
std::vector<NamedPlace> setting_of(const Parse&, TokenRange time);

// The offset of an abbreviation on that day. If the clause takes place somewhere that uses the
// abbreviation (CST in China), it is that place's offset, and otherwise the usual one.
std::optional<int> offset_meant(const Parse&, TokenRange time, const Zone&, const CalendarTime&);

}  // namespace thence
