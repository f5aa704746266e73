// What a time expression says, before any calendar is consulted: fields to be completed, a step
// from another time, a length or a recurrence. Meanings nest, so "5 June of the following year"
// is two fields within a step of one year.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "base/range.h"
#include "calendar/period.h"
#include "calendar/zone.h"

namespace thence {

// What a value is counted from.
enum class Origin : std::uint8_t {
  kNone,          // It stands alone: "1974", "three days".
  kDocumentDate,  // "yesterday", or "Friday" in news.
  kStory,         // An earlier time of the text: "that year", "two days later".
};

// Which part of a time is meant, or how loosely.
enum class TimeModifier : std::uint8_t {
  kNone,
  kStart,     // "early May".
  kMiddle,    // "mid-1990".
  kEnd,       // "the end of the year".
  kAbout,     // "about", "some", "or so", "circa", "a couple of".
  kNearly,    // "nearly", "almost", "just under".
  kMoreThan,  // "more than", "over".
  kLessThan,  // "less than", "under".
  kAtLeast,
  kAtMost,  // "up to", "no more than".
};

// Where each field is written, in the sentence's text, so that a fix can touch it alone.
// PlacedSentence::range maps a span to the source. A field that is not written has none.
struct WrittenFields {
  std::optional<Span> weekday;  // With the full stop of an abbreviation, as is the month.
  std::optional<Span> day;      // With its suffix: "3rd".
  std::optional<Span> month;    // A name or a number.
  std::optional<Span> year;     // Without its era. It may have two digits: "1914–18".
  std::optional<Span> clock;    // With "pm", without the zone.
  std::optional<Span> zone;
  std::optional<Span> amount;  // Of a duration or an offset: "three", "a", "thirty (30)".
  std::optional<Span> unit;

  // The weekday that the writer gave. A date is valued by its numbers, whatever this says.
  std::optional<Weekday> named_weekday;
  // Null for a bare offset such as "UTC+2", which is in CalendarTime::utc_offset.
  const Zone* named_zone = nullptr;
  // An offset given after the zone's name, in minutes east: "EDT (UTC-4)". The name decides.
  std::optional<Span> gloss;
  std::optional<int> glossed_offset;
};

struct Meaning {
  enum class Form : std::uint8_t {
    kNothing,   // What a rule builds where it does not apply.
    kNumber,    // Only as part of an expression.
    kFields,    // "5 March", "Friday", "3 pm": what is lacking comes from `base` or the context.
    kHoliday,   // Likewise, for the day that `number` is in the table of holidays.
    kOffset,    // `period` from `base` or `origin`: "two days later", "last year", "today".
    kNth,       // The `number`th weekday or unit of `base`. The last is -1.
    kDuration,  // `period`.
    kSet,       // Every `period` or, where that has no amount, whenever `fields` recur.
    kPresent,
    kPast,
    kFuture,
  };

  enum class Direction : std::int8_t {
    kEarlier = -1,  // "ago", "last", "the previous".
    kSame = 0,      // "this", "that".
    kLater = 1,     // "later", "next".
    kUnstated = 2,
  };

  // How much support a match needs from the tagger or its neighbours.
  enum class Doubt : std::uint8_t {
    kNone,    // "5 March".
    kSlight,  // "1974", "March": usually a time.
    kGrave,   // "may", "3/4", "the fall": usually not.
  };

  Form form = Form::kNothing;
  Direction direction = Direction::kUnstated;
  Origin origin = Origin::kNone;  // None leaves it to the kind of text.
  TimeModifier modifier = TimeModifier::kNone;
  Doubt doubt = Doubt::kNone;
  bool century_unwritten = false;  // "'98", "the nineties": `fields.year` is below 100.
  bool order_open = false;         // "03/04/2021": `fields` has the month first, but it may not be.
  bool half_day_open = false;      // "3:30", "ten o'clock": it may be twelve hours later.
  bool keeps_grain = false;        // "that time" is as fine or as coarse as what it counts from.
  bool working_days = false;       // "ten business days" is longer than ten days.
  bool is_age = false;             // "ten years old".
  double number = 0;    // In a set, the two of "twice a week". Negative for "several times".
  CalendarTime fields;  // Its grain is that of the value, for offsets too.
  Period period;
  std::optional<double> amount_up_to;  // The three of "two to three weeks".
  WrittenFields written;
  std::shared_ptr<const Meaning> base;

  // Whether it is a place on the calendar, and not a length, a recurrence or a vague "now".
  bool is_placed() const { return form >= Form::kFields && form <= Form::kNth; }
  // The innermost meaning, on which the others rest.
  const Meaning& root() const { return base ? base->root() : *this; }
};

}  // namespace thence
