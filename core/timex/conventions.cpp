#include "timex/conventions.h"

#include <utility>

namespace thence::grammar {
namespace {

// A date whose day and month are both in digits, with no year before them.
bool is_numeric(const WrittenFields& written) {
  return written.day && written.month && written.month->size() <= 2 &&
         (!written.year || written.day < written.year);
}

bool is_narrative(std::span<const Time> times, const DocumentDate& date) {
  if (!date.value || !date.value->year) return true;
  int present = 0;
  int past = 0;
  for (const Time& time : times) {
    const Meaning& meaning = root_of(time.meaning());
    if (!meaning.is_placed()) continue;
    if (meaning.fields.year && !meaning.century_unwritten) {
      // A life or a war may run up to the time of writing, so recent years prove little.
      past += *meaning.fields.year < *date.value->year - 1 ? (meaning.fields.month ? 2 : 1) : 0;
    } else if (meaning.fields.weekday || meaning.origin == Origin::kDocumentDate) {
      ++present;
    }
  }
  return past > 8 * present;
}

}  // namespace

Meaning with_day_first(Meaning meaning) {
  std::swap(meaning.fields.day, meaning.fields.month);
  std::swap(meaning.written.day, meaning.written.month);
  return meaning;
}

const Meaning& root_of(const Meaning& meaning) {
  const Meaning* root = &meaning;
  while (root->base) root = root->base.get();
  return *root;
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

Conventions conventions_of(std::span<const Time> times, const DocumentDate& date) {
  int day_first = 0;
  int month_first = 0;
  int spelt_balance = 0;
  for (const Time& time : times) {
    const Meaning& meaning = root_of(time.meaning());
    const WrittenFields& written = meaning.written;
    if (!written.day || !written.month || !exists(meaning.fields)) continue;
    if (!is_numeric(written)) {
      if (written.month->size() > 2) spelt_balance += written.day < written.month ? 1 : -1;
    } else if (meaning.order_open) {
      if (const auto shown = day_first_by_weekday(meaning)) ++(*shown ? day_first : month_first);
    } else if (meaning.fields.day != meaning.fields.month) {
      ++(written.day < written.month ? day_first : month_first);
    }
  }
  return {
      .narrative = is_narrative(times, date),
      .day_first =
          (day_first > 0) != (month_first > 0) ? std::optional(day_first > 0) : std::nullopt,
      .spells_day_first = day_first == month_first ? spelt_balance > 0 : day_first > month_first};
}

}  // namespace thence::grammar
