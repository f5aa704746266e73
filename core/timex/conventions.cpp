#include "timex/conventions.h"

#include <utility>

namespace thence::grammar {
namespace {

// A date whose day and month are both in digits, with no year before them.
bool is_numeric(const WrittenFields& written) {
  return written.day && written.month && written.month->size() <= 2 &&
         (!written.year || written.day < written.year);
}

}  // namespace

Meaning with_day_first(Meaning meaning) {
  std::swap(meaning.fields.day, meaning.fields.month);
  std::swap(meaning.written.day, meaning.written.month);
  return meaning;
}

std::optional<bool> day_first_by_weekday(const Meaning& meaning) {
  const auto named = meaning.written.named_weekday;
  if (!named || !meaning.fields.year) return std::nullopt;
  CalendarTime time = meaning.fields;
  if (meaning.century_unwritten) *time.year += *time.year < 50 ? 2000 : 1900;
  const bool month_first = weekday_of(time) == named;
  std::swap(time.day, time.month);
  const bool day_first = weekday_of(time) == named;
  return month_first == day_first ? std::nullopt : std::optional(day_first);
}

void ConventionCounts::count(const Meaning& whole, const DocumentDate& date, int step) {
  const Meaning& meaning = whole.root();
  if (meaning.is_placed() && date.value && date.value->year) {
    if (meaning.fields.year && !meaning.century_unwritten) {
      // A biography or a history may run up to the time of writing, so a recent year is no
      // evidence.
      if (*meaning.fields.year < *date.value->year - 1)
        past_ += meaning.fields.month ? 2 * step : step;
    } else if (meaning.fields.weekday || meaning.origin == Origin::kDocumentDate) {
      present_ += step;
    }
  }

  const WrittenFields& written = meaning.written;
  if (!written.day || !written.month || !exists(meaning.fields)) return;
  if (!is_numeric(written)) {
    if (written.month->size() > 2) spelt_balance_ += written.day < written.month ? step : -step;
  } else if (meaning.order_ambiguous) {
    if (const auto shown = day_first_by_weekday(meaning))
      (*shown ? day_first_ : month_first_) += step;
  } else if (meaning.fields.day != meaning.fields.month) {
    (written.day < written.month ? day_first_ : month_first_) += step;
  }
}

Conventions ConventionCounts::conventions(const DocumentDate& date) const {
  return {.narrative = !date.value || !date.value->year || past_ > 8 * present_,
          .day_first =
              (day_first_ > 0) != (month_first_ > 0) ? std::optional(day_first_ > 0) : std::nullopt,
          .spells_day_first =
              day_first_ == month_first_ ? spelt_balance_ > 0 : day_first_ > month_first_};
}

}  // namespace thence::grammar
