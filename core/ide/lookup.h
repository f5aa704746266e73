// Finds the "then", time or event at an offset of the source, and what an anaphor points to.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ranges>
#include <vector>

#include "document/analysis.h"
#include "ide/placement.h"

namespace thence::ide {

// Below this probability, a model's choice is shown as a guess, beside the next best.
inline constexpr float kSure = 0.8F;

// The items that overlap a range or touch it at either end, as a cursor after a word does. It scans
// all the items, because they are not sorted by range: a footnote comes after its paragraph but may
// lie inside it.
template <typename Item>
auto touching(const std::vector<Item>& items, Range range) {
  return items | std::views::filter([range](const Item& item) {
           return item.range.start <= range.end && range.start <= item.range.end;
         });
}

// How much of a document an analysis covers. An excerpt cannot resolve people, since a person may
// be introduced, or their birth given, anywhere outside it.
enum class Coverage : std::uint8_t { kWhole, kExcerpt };

// At most one is set.
struct TimeWord {
  const Then* then = nullptr;
  const Anaphor* cousin = nullptr;
  const Time* time = nullptr;
  const Event* event = nullptr;
};

TimeWord time_word_at(const Analysis&, std::uint32_t offset);

// The event of the clause that an anaphor stands in.
const Event* event_of(const Analysis&, const Anaphor&);

// The placement of an antecedent event, if the chronology says more about it than its reference
// time does.
std::optional<Placement> placement_of(const Analysis&, const Antecedent&);
// The antecedent's TIMEX3 value. Empty if the text does not determine it.
std::string value_of(const Analysis&, const Antecedent&);

// The place on the calendar that an anaphor points to.
std::optional<CalendarTime> time_of(const Analysis&, const Anaphor&);

// Whether the antecedent or its value is in doubt, or the class of a "then".
bool is_guess(const Analysis&, const Anaphor&);
bool is_guess(const Analysis&, const Then&);

}  // namespace thence::ide
