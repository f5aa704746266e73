#include "entities/events/event_date.h"

#include "base/words.h"
#include "calendar/extent.h"

namespace thence {
namespace {

using Kind = EventDate::Kind;

constexpr auto kYear = static_cast<std::int32_t>(kDatesInYear);
constexpr auto kMonth = static_cast<std::int32_t>(kDatesInMonth);

EventDate without_year(EventDate date) {
  const std::int32_t first = (date.first % kYear + kYear) % kYear;
  return {.first = first, .last = first + date.days() - 1, .kind = Kind::kYearless};
}

}  // namespace

EventDate date_of(const Time& time) {
  if (!time.calendar || time.impossible || time.order_unsettled ||
      !is_one_of(time.mod, {"", "START", "MID", "END"}))
    return {};
  const CalendarTime& calendar = *time.calendar;
  const bool has_year = calendar.year && (time.written.year || time.basis != Basis::kGuessed);
  EventDate date{.first = has_year ? *calendar.year * kYear : 0,
                 .kind = has_year ? Kind::kFull : Kind::kYearless,
                 .is_written = time.written.year || time.written.month,
                 .is_from_today = time.origin == Origin::kDocumentDate};
  if (calendar.month && (calendar.grain <= Grain::kDay || calendar.grain == Grain::kMonth)) {
    date.first += (*calendar.month - 1) * kMonth + calendar.day.value_or(1) - 1;
    date.last = date.first + (calendar.day ? 0 : kMonth - 1);
  } else if (has_year && calendar.grain == Grain::kYear) {
    date.last = date.first + kYear - 1;
  } else if (const auto interval = has_year ? interval_of(calendar) : std::nullopt) {
    date.first = static_cast<std::int32_t>(unit_number(Unit::kDate, interval->start));
    date.last = static_cast<std::int32_t>(unit_number(Unit::kDate, interval->end - 1));
  } else {
    return {};
  }
  return date;
}

DateOrder compare(EventDate a, EventDate b) {
  if (!a.is_known() || !b.is_known()) return DateOrder::kUnknown;
  if (a.kind != b.kind) {
    if (std::max(a.days(), b.days()) > kMonth) return DateOrder::kUnknown;
    a = without_year(a);
    b = without_year(b);
  }
  if (a.first <= b.last && b.first <= a.last) return DateOrder::kAgree;
  // With no year, December comes just before January.
  const bool wraps = a.kind == Kind::kYearless && std::abs(a.first - b.first) > kYear / 2;
  return (a.first < b.first) != wraps ? DateOrder::kEarlier : DateOrder::kLater;
}

bool is_finer(const EventDate& a, const EventDate& b) {
  if (!a.is_known() || !b.is_known()) return a.is_known();
  return a.days() != b.days() ? a.days() < b.days() : a.kind > b.kind;
}

}  // namespace thence
