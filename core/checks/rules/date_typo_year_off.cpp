// The part of `date-typo` that finds a date with the previous year's number, as is common in
// January and on pages copied from last year's. Such a date is isolated, a year away from the
// text's other dates.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "calendar/period.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/date_typo.h"
#include "checks/rules/file_rules.h"
#include "timex/entry.h"

namespace thence::checks {
namespace {

// How many days before and after the day of writing the corrected date may lie.
constexpr int kDaysBehind = 14;
constexpr int kDaysAhead = 153;
// Another date within this many days shows that the text really is about that time.
constexpr int kNeighbourDays = 90;
constexpr int kNearOthers = 31;
// A date after this month of the previous year may be a real deadline for this year's occasion.
constexpr int kLastSuspectMonth = 7;

// The first date of the page, if it is labelled as in "Created: 5 March 2024". A page that is kept
// up to date often has no other date.
const Stamp* day_of_creation(const Records& records) {
  const auto first = std::ranges::find_if(records.stamps, &Stamp::has_day);
  if (first == records.stamps.end() || !first->day_number) return nullptr;
  const bool is_creation = first->block ? records.word_before(*first) == "created:"
                                        : label_has(records.label(*first), "created");
  return is_creation ? &*first : nullptr;
}

class YearCheck {
 public:
  YearCheck(const CheckContext& context, const Records& records, Findings& findings)
      : context_(context),
        records_(records),
        findings_(findings),
        today_(records.date.value ? day_number_of(*records.date.value) : std::nullopt),
        today_range_(records.date.range) {
    const Stamp* created = today_ ? nullptr : day_of_creation(records);
    if (!created) return;
    today_ = created->day_number;
    today_range_ = created->range;
  }

  void run() {
    for (const Stamp& stamp : records_.stamps) {
      if (!stamp.day_number || stamp.ends_range) continue;
      if (!today_ || !check_against_today(stamp)) check_against_title(stamp);
    }
    check_month_of_page();
    check_outlier();
  }

 private:
  bool is_to_come(const Stamp& stamp) const {
    const auto tense = records_.tense_of(stamp);
    if (tense == Tense::kFuture) return true;
    return tense != Tense::kPast &&
           label_has(records_.subject(records_.row_of(stamp)),
                     "deadline*|due|when|until|close|closes|register|join|update|edit");
  }

  // Whether the weekday or the words around it show that the year is intended: "a year ago today",
  // "the 2023 edition".
  bool is_meant(const Stamp& stamp) const {
    const DocumentRow& row = records_.row_of(stamp);
    if (stamp.weekday && weekday_of(stamp.value) == stamp.weekday) return true;
    const auto names_year = [&](const Stamp& other) {
      return other.is_year() && other.value.year == stamp.value.year;
    };
    const std::string words = records_.subject(row);
    return std::ranges::any_of(records_.stamps_of(row), names_year) ||
           (!label_has(words, "updated|modified") &&
            label_has(words,
                      "year|years|anniversar*|birthday|born|since|last|previous*|first|months|"
                      "expir*|valid|end*|renew*"));
  }

  // How many distinct dates of the text lie within `days` of `day`.
  std::ptrdiff_t count_near(int day, int days) {
    if (all_.empty()) {
      for (const Stamp& each : records_.stamps) {
        const auto own = each.value.month && !each.ends_range ? days_of(each.value) : std::nullopt;
        if (own) all_.push_back(own->first);
      }
      std::ranges::sort(all_);
      all_.erase(std::ranges::unique(all_).begin(), all_.end());
    }
    return std::ranges::upper_bound(all_, day + days) - std::ranges::lower_bound(all_, day - days);
  }

  void ask(const Stamp& stamp, int years, std::string message, std::optional<Related> related) {
    const CalendarTime meant = shifted(date_of(stamp.value), years, Grain::kYear);
    Diagnostic& found =
        findings_.add(stamp.range, fmt::format("{} Is {} meant?", message, *meant.year));
    if (related) found.related.push_back(*std::move(related));
    // "3–5 May 2023" has its year at its end.
    const Stamp* end = records_.range_end(stamp);
    const auto fix = end ? std::nullopt : change_stamp(context_, stamp, meant);
    offer(make_question(found),
          end && end->day_number && !change_stamp(context_, stamp, meant)
              ? change_stamp(context_, *end, shifted(date_of(end->value), years, Grain::kYear))
              : fix);
  }

  bool dates_page(const Stamp& stamp) const {
    const DocumentRow& row = records_.row_of(stamp);
    return records_.metadata_date == &stamp - records_.stamps.data() ||
           row.kind == DocumentRow::Kind::kHeading ||
           (row.kind != DocumentRow::Kind::kSentence && row.kind != DocumentRow::Kind::kCells &&
            (label_has(records_.label(stamp), "updated|modified|lastmod") ||
             role_of_label(records_.label(stamp)).kind == FieldRole::Kind::kWhen));
  }

  bool check_against_today(const Stamp& stamp) {
    const int apart = *stamp.day_number - *today_;
    if (std::abs(std::abs(apart) - kDaysInYear) > kDaysAhead + 1) return false;
    const int years = apart < 0 ? 1 : -1;
    const int ahead = *day_number_of(shifted(date_of(stamp.value), years, Grain::kYear)) - *today_;
    // A date one year ahead is often the end of a term, so it is reported only if it dates the page
    // itself.
    const bool is_near =
        years < 0 ? std::abs(ahead) <= 1 && dates_page(stamp)
                  : ahead >= -kDaysBehind && (ahead <= kDaysBehind / 2 || is_to_come(stamp));
    if (!is_near || count_near(*stamp.day_number, kNeighbourDays) > 1 || is_meant(stamp))
      return false;
    ask(stamp, years,
        fmt::format("This is {}a year {} the day of writing, {}.", ahead == 0 ? "" : "about ",
                    years > 0 ? "before" : "after", date_in_words(date_at(*today_))),
        today_range_ ? std::optional(Related{*today_range_, "The document's date."})
                     : std::nullopt);
    return true;
  }

  // Reports the earliest day of a page whose other days lie within a few months, if the next year
  // would put it among them.
  void check_outlier() {
    std::vector<const Stamp*> days;
    for (const Stamp& stamp : records_.stamps) {
      if (stamp.day_number) days.push_back(&stamp);
    }
    if (days.size() < 3) return;
    std::ranges::stable_sort(days, {}, &Stamp::day_number);
    const Stamp& own = *days.front();
    const Days others{*days[1]->day_number, *days.back()->day_number};
    const auto corrected = day_number_of(shifted(date_of(own.value), 1, Grain::kYear));
    const DocumentRow& row = records_.row_of(own);
    // A list whose rows open with their dates is left to `out-of-sequence`.
    if (days.size() > 3 && row.series != 0 && records_.leads(own) &&
        row.series == records_.row_of(*days[1]).series)
      return;
    // The dates that head letters or diary entries may rightly be far apart.
    const auto heads = [&](const Stamp* stamp) {
      return stamp->time &&
             heads_entry(records_.analysis->sentences, records_.analysis->times[*stamp->time]);
    };
    if (heads(&own) && &own < days[1] && std::ranges::count_if(days, heads) > 2) return;
    const auto is_twin = [&](const Stamp* other) { return other->day_number == corrected; };
    if (!corrected || !own.block || others.first - *own.day_number < kDaysInYear / 2 ||
        others.last - others.first > kDaysAhead + kNeighbourDays ||
        std::abs(Days{*corrected, *corrected}.after(others)) > kNearOthers ||
        count_near(*own.day_number, kNeighbourDays) > 1 || is_meant(own) ||
        records_.range_end(own) || own.ends_range ||
        (records_.tense_of(own) == Tense::kPast && std::ranges::none_of(days, is_twin)) ||
        (row.kind == DocumentRow::Kind::kSentence && records_.word_before(own) == "from"))
      return;
    ask(own, 1, "This is a year from the page's other dates.",
        Related{days[1]->range, "The nearest."});
  }

  // Reports a page for March 2024 whose dates are all in March 2023.
  void check_month_of_page() {
    const Section& page = records_.sections[0];
    const Stamp* first = nullptr;
    for (const Stamp& stamp : records_.stamps) {
      if (!stamp.day_number || !stamp.block) continue;
      if (stamp.value.month != page.inherited.month ||
          page.inherited.year != *stamp.value.year + 1 ||
          records_.row_of(stamp).kind == DocumentRow::Kind::kSentence || is_meant(stamp))
        return;
      if (!first) first = &stamp;
    }
    if (!first) return;
    ask(*first, 1, fmt::format("This page is of {}.", date_in_words(page.inherited)),
        page.year_source ? std::optional(Related{*page.year_source, "The year."}) : std::nullopt);
  }

  // Reports an isolated date in early 2023 on a page about an occasion of 2024.
  void check_against_title(const Stamp& stamp) {
    const Section& section = records_.section_of(stamp);
    const DocumentRow& row = records_.row_of(stamp);
    if (section.inherited.month || section.inherited.year != *stamp.value.year + 1 ||
        stamp.value.month > kLastSuspectMonth || !stamp.block ||
        count_near(*stamp.day_number, kNeighbourDays) > 1 || is_meant(stamp))
      return;
    const bool is_among_others = row.kind != DocumentRow::Kind::kSentence &&
                                 row.kind != DocumentRow::Kind::kHeading &&
                                 records_.tense_of(stamp) != Tense::kPast &&
                                 count_near(*stamp.day_number + kDaysInYear, kNeighbourDays) > 0;
    // The date passes if the page itself is that old.
    if ((today_ && today_ <= stamp.day_number) || (!is_among_others && !is_to_come(stamp))) return;
    ask(stamp, 1,
        fmt::format("This page is of {}, and has no other date so early.", *section.inherited.year),
        section.year_source ? std::optional(Related{*section.year_source, "The year."})
                            : std::nullopt);
  }

  const CheckContext& context_;
  const Records& records_;
  Findings& findings_;
  std::optional<int> today_;
  std::optional<Range> today_range_;
  std::vector<int> all_;  // The text's dates as day numbers. Filled on demand.
};

}  // namespace

void check_years_off(const CheckContext& context, const Records& records, Findings& findings) {
  YearCheck(context, records, findings).run();
}

}  // namespace thence::checks
