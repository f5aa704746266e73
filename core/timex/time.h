// Evaluates a document's time expressions in reading order, each against the document's date or the
// story's reference time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/basis.h"
#include "calendar/document_date.h"
#include "syntax/placed_sentence.h"
#include "timex/conventions.h"
#include "timex/time_expression.h"

namespace thence {

using TimeId = std::uint32_t;

enum class TimeType : std::uint8_t { kDate, kTime, kDuration, kSet };

// As TIMEX3 writes it: "DATE".
std::string_view name(TimeType);

struct Time {
  Range range;
  SentenceId sentence = 0;
  const TimeExpression* expression = nullptr;
  TimeType type = TimeType::kDate;
  std::string value;     // TIMEX3, with X for what is unknown.
  std::string_view mod;  // TIMEX3, or empty.
  // kStated if every known field of the value is written, even if others are unknown.
  Basis basis = Basis::kStated;
  std::optional<CalendarTime> calendar;  // None for a duration, a set or "now".
  Origin origin = Origin::kNone;
  std::optional<TimeId> counted_from;  // The time of the text that it depends on.
  // If this ends a range, the range's start: "1914" for the "1918" of "1914–1918".
  std::optional<TimeId> range_start;
  // Where its fields are written, with the day and month as this document orders them.
  WrittenFields written;
  // The date or clock time does not exist, as with 31 April and 25:10. `calendar` and `value` hold
  // it as written. 29 February is impossible only in a year that is not guessed.
  bool impossible = false;
  // Nothing in the document shows whether 03/04/2021 is in March or April. The value is a guess.
  bool order_unsettled = false;

  const Meaning& meaning() const { return expression->meaning; }
};

// The window of evaluation. A time's value depends on the values of at most this many times before
// it, and on the words of as many after it.
inline constexpr TimeId kTimeWindow = 25;

Time unevaluated(const PlacedSentence&, SentenceId, const TimeExpression&);
Time unevaluated(const Time&);

// Whether two evaluations of the same expression gave the same result.
bool has_same_value(const Time&, const Time&);

// Evaluates the times of one sentence, which start at index `first`. All earlier times must have
// been evaluated.
void evaluate_times(std::span<const PlacedSentence>, std::span<Time>, TimeId first,
                    const DocumentDate&, const grammar::Conventions&);

}  // namespace thence
