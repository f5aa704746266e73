// The meaning of a time expression before it is evaluated: partial calendar fields, an offset from
// another time, a duration or a recurrence. Meanings nest: "5 June of the following year" is a day
// and a month whose `base` is an offset of one year.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "base/range.h"
#include "calendar/period.h"
#include "calendar/zone.h"

namespace thence {

// The reference time that a value is counted from.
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

// The span of each field in the sentence's text, so that a fix can change that field alone.
// PlacedSentence::range maps a span to the source. A field that is not written has no span.
struct WrittenFields {
  std::optional<Span> weekday;  // With the full stop of an abbreviation, as is the month.
  std::optional<Span> day;      // With its suffix: "3rd".
  std::optional<Span> month;    // A name or a number.
  std::optional<Span> year;     // Without its era. It may have two digits: "1914–18".
  std::optional<Span> clock;    // With "pm", without the zone.
  std::optional<Span> zone;
  std::optional<Span> amount;  // Of a duration or an offset: "three", "a", "thirty (30)".
  std::optional<Span> unit;

  // The weekday that the writer gave. It is ignored when the date is evaluated, so it may be wrong.
  std::optional<Weekday> named_weekday;
  // Null for a bare offset such as "UTC+2", which is in CalendarTime::utc_offset.
  const Zone* named_zone = nullptr;
  // An offset given in brackets after the zone's name, as in "EDT (UTC-4)": its span, and its value
  // in minutes east. The time is evaluated by the name, not by this.
  std::optional<Span> gloss;
  std::optional<int> bracketed_offset;
};

struct Meaning {
  enum class Form : std::uint8_t {
    kNothing,   // The result of a rule that does not apply.
    kNumber,    // Only as part of an expression.
    kFields,    // "5 March", "Friday", "3 pm". Missing fields come from `base` or the context.
    kHoliday,   // `number` is an index into holidays(). The year is found as for kFields.
    kOffset,    // `period` from `base` or `origin`: "two days later", "last year", "today".
    kNth,       // The `number`th weekday or unit of `base`. The last is -1.
    kDuration,  // `period`.
    kSet,       // Recurs every `period` or, if that has no amount, whenever `fields` match.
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

  // How ambiguous a match is, and so how much support it needs from the tagger or its context.
  enum class Doubt : std::uint8_t {
    kNone,    // "5 March".
    kSlight,  // "1974", "March": usually a time.
    kGrave,   // "may", "3/4", "the fall": usually not.
  };

  Form form = Form::kNothing;
  Direction direction = Direction::kUnstated;
  Origin origin = Origin::kNone;  // With kNone, the evaluator chooses by the kind of text.
  TimeModifier modifier = TimeModifier::kNone;
  Doubt doubt = Doubt::kNone;
  bool century_unwritten = false;  // "'98", "the nineties": `fields.year` is below 100.
  bool order_ambiguous =
      false;  // "03/04/2021": `fields` has the month first, but the day may be meant.
  // "3:30", "ten o'clock": the time may be twelve hours later than `fields` says.
  bool am_pm_unknown = false;
  bool keeps_grain = false;   // "that time" takes the grain of its reference time.
  bool working_days = false;  // "ten business days" is longer than ten days.
  bool is_age = false;        // "ten years old".
  double number = 0;          // In a set, the two of "twice a week". Negative for "several times".
  CalendarTime fields;        // Its grain is the grain of the resulting value, even for an offset.
  Period period;
  std::optional<double> amount_up_to;  // The three of "two to three weeks".
  WrittenFields written;
  std::shared_ptr<const Meaning> base;

  // Whether it denotes a calendar time, and not a duration, a recurrence or a vague "now".
  bool is_placed() const { return form >= Form::kFields && form <= Form::kNth; }
  // The innermost meaning, at the end of the chain of `base`s.
  const Meaning& root() const { return base ? base->root() : *this; }
};

}  // namespace thence
