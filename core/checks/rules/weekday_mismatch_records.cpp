// The part of `weekday-mismatch` for a weekday that stands in a different cell from its date, or
// whose date has no year. The year is then taken from a heading, the title or the path. If none
// gives one, the weekdays must still agree with each other in some year.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "calendar/english_names.h"
#include "calendar/period.h"
#include "calendar/weekday.h"
#include "checks/fixes/stamp_fixes.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/file_rules.h"
#include "markup/scan.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// How many other dates with weekdays are compared, to either side.
constexpr std::size_t kNeighbours = 4;
// Dates that are farther apart may be in different years.
constexpr int kSeason = 125;
// Earlier dates may be in the Julian calendar.
constexpr int kFirstYear = 1924;

struct NamedDay {
  // The weekday. The same stamp as `date` if one expression has both.
  const Stamp* name = nullptr;
  const Stamp* date = nullptr;
  CalendarTime day;  // Completed with the fields that it inherits.
};

// Whether only punctuation, or the border between two cells, separates the stamps.
bool adjoin(const Records& records, const Stamp& first, const Stamp& second) {
  if (first.block != second.block) {
    return records.block(*first.block).layout.column + 1 ==
           records.block(*second.block).layout.column;
  }
  const std::string_view gap =
      records.text_after(first).substr(0, second.span.start - first.span.end);
  return gap.size() <= 5 && std::ranges::none_of(gap, is_alphanumeric) && !is_among(';', gap) &&
         !is_among('/', gap);
}

// Whether the stamps are all that their cell holds. "Every Monday" does not name one day.
bool fills_cell(const Records& records, const Stamp& first, const Stamp& last) {
  return std::ranges::none_of(records.text_before(first), is_alphanumeric) &&
         std::ranges::none_of(records.text_after(last), is_alphanumeric);
}

// Pairs a row's only weekday, or range of weekdays, with the date or range of dates beside it.
void pair_within(const Records& records, const DocumentRow& row, std::vector<NamedDay>& named) {
  const auto stamps = records.stamps_of(row);
  const auto name = std::ranges::find_if(
      stamps, [](const Stamp& stamp) { return stamp.is_weekday() && !stamp.value.hour; });
  if (name == stamps.end()) return;
  const Stamp* last_name = records.range_end(*name);
  if (!last_name || !last_name->is_weekday()) last_name = &*name;
  const bool is_range = last_name != &*name;
  if (std::ranges::count_if(stamps, &Stamp::is_weekday) != 1 + is_range) return;
  const Stamp* date = nullptr;
  if (last_name != &stamps.back() && (last_name + 1)->value.day &&
      adjoin(records, *last_name, *(last_name + 1))) {
    date = last_name + 1;
    if (date->block == name->block &&
        std::ranges::any_of(records.text_before(*name), is_alphanumeric) &&
        !trim(records.text_before(*name)).ends_with(':'))
      return;
  } else if (name != stamps.begin() && std::prev(name)->value.day &&
             adjoin(records, *std::prev(name), *name)) {
    date = &*std::prev(name);
    if (date->ends_range) --date;
    if (date->block == name->block &&
        is_ascii_letter(char_at(trim(records.text_after(*last_name)), 0)))
      return;
  }
  if (!date || date->weekday || !date->value.day || date->impossible ||
      (date->block != name->block && !fills_cell(records, *name, *last_name)))
    return;
  const Stamp* last_date = records.range_end(*date);
  if (is_range != (last_date && last_date->value.day)) return;
  if (is_range) {
    // A longer range passes: "Monday to Friday, 2–27 September" gives the days of each week.
    const int days = (*last_date->value.day - *date->value.day + 31) % 31;
    const int months = last_date->value.month.value_or(0) - date->value.month.value_or(0);
    if (days > 7 || months != (last_date->value.day < date->value.day) ||
        std::abs(days - days_until(*name->weekday, *last_name->weekday)) > 1)
      return;
  }
  named.push_back({&*name, date, records.completed(*date)});
  if (is_range) named.push_back({last_name, last_date, records.completed(*last_date)});
}

// Whether the weekday belongs to other words, and not to the date: "Monday to Friday, 2 May",
// "every Friday, 2 May".
bool is_unrelated_weekday(const Records& records, const Stamp& stamp) {
  const bool follows_weekday = &stamp != records.stamps.data() && (&stamp - 1)->row == stamp.row &&
                               (&stamp - 1)->is_weekday() &&
                               stamp.span.start - (&stamp - 1)->span.end < 10;
  return follows_weekday || is_any(records.word_before(stamp), "every|each|the");
}

std::vector<NamedDay> named_days(const Records& records) {
  std::vector<NamedDay> named;
  for (const DocumentRow& row : records.rows) {
    const std::size_t first = named.size();
    for (const Stamp& stamp : records.stamps_of(row)) {
      if (stamp.weekday && stamp.value.day && !stamp.impossible &&
          !is_unrelated_weekday(records, stamp))
        named.push_back({&stamp, &stamp, records.completed(stamp)});
    }
    if (row.kind != DocumentRow::Kind::kSentence && row.kind != DocumentRow::Kind::kFields)
      pair_within(records, row, named);
    // A row with a bare year, as in "2023: Friday 3 March", may not be in the year that it
    // inherits.
    const auto year = std::ranges::find_if(records.stamps_of(row), &Stamp::is_year);
    if (year == records.stamps_of(row).end() || row.kind == DocumentRow::Kind::kHeading) continue;
    named.erase(std::remove_if(named.begin() + static_cast<std::ptrdiff_t>(first), named.end(),
                               [](const NamedDay& each) { return !each.date->value.year; }),
                named.end());
  }
  std::erase_if(named, [](const NamedDay& each) {
    return !each.day.month || each.day.month > 12 || each.day.month < 1;
  });
  return named;
}

// The days from one date to the other, the shorter way round the year: first in a common year, then
// in a leap year.
std::pair<int, int> days_between(const NamedDay& from, const NamedDay& to) {
  const auto in = [&](int leap) {
    constexpr std::array<int, 12> kDaysBefore = {0,   31,  59,  90,  120, 151,
                                                 181, 212, 243, 273, 304, 334};
    const auto place = [&](const CalendarTime& day) {
      return kDaysBefore[static_cast<std::size_t>(*day.month - 1)] + *day.day +
             (day.month > 2 ? leap : 0);
    };
    const int year = kDaysInYear + leap;
    return (place(to.day) - place(from.day) + year + year / 2) % year - year / 2;
  };
  return {in(0), in(1)};
}

class WeekdayCheck {
 public:
  WeekdayCheck(const CheckContext& context, const Records& records, Findings& findings)
      : context_(context), records_(records), findings_(findings), named_(named_days(records)) {}

  void run() {
    std::vector<const NamedDay*> other_year;
    bool fits_any = false;
    for (std::size_t at = 0; at < named_.size(); ++at) {
      const NamedDay& own = named_[at];
      const auto actual = own.day.year >= kFirstYear ? weekday_of(own.day) : std::nullopt;
      if (own.date->value.year) {
        // The sentence check has already judged a weekday and a date that the grammar read as one
        // expression.
        if (actual && actual != own.name->weekday && (own.name != own.date || !own.date->time))
          report(own, true);
      } else if (actual == own.name->weekday) {
        fits_any = true;
      } else if (!check_among_others(at, actual.has_value())) {
        other_year.push_back(&own);
      }
    }
    if (!fits_any && other_year.size() > 2) check_year_source(other_year);
  }

 private:
  bool is_listed(const NamedDay& day) const {
    return records_.row_of(*day.date).kind != DocumentRow::Kind::kSentence;
  }

  // Whether two dates can be taken to lie within a few months: no other year is named between them,
  // and nothing else puts them far apart.
  bool are_in_one_year(const NamedDay& a, const NamedDay& b) const {
    // In stamps. It is generous, since a whole day's programme may stand between two headings.
    constexpr std::ptrdiff_t kReach = 200;
    const auto [first, last] = std::minmax(a.date, b.date);
    if (last - first > kReach ||
        (a.day.year && b.day.year && std::abs(*a.day.year - *b.day.year) > 1))
      return false;
    const DocumentRow& from = records_.row_of(*first);
    const DocumentRow& to = records_.row_of(*last);
    // A story may pass years between two paragraphs.
    const bool is_prose =
        from.kind == DocumentRow::Kind::kSentence && to.kind == DocumentRow::Kind::kSentence;
    if (is_prose && to.blocks.start > from.blocks.start + 3) return false;
    std::optional<int> year;
    for (const Stamp* stamp = first; stamp <= last; ++stamp) {
      if (!stamp->value.year) continue;
      if (stamp->is_year() || (year && std::abs(*year - *stamp->value.year) > 1)) return false;
      year = stamp->value.year;
    }
    // Dates that inherit the same bare year may really lie on both sides of New Year.
    const bool is_firm =
        a.date->value.year || b.date->value.year ||
        records_.section_of(*a.date).year_source != records_.section_of(*b.date).year_source;
    const auto apart = is_firm ? units_between(a.day, b.day, Grain::kDay) : std::nullopt;
    return std::abs(days_between(a, b).first) <= kSeason && (!apart || std::abs(*apart) <= kSeason);
  }

  static bool agree(const NamedDay& a, const NamedDay& b) {
    const auto [common, leap] = days_between(a, b);
    return weekday_after(*a.name->weekday, common) == b.name->weekday ||
           weekday_after(*a.name->weekday, leap) == b.name->weekday;
  }

  // Checks one date against its neighbours. Returns false, and reports nothing, if they agree with
  // it on another year than the one that it inherits.
  bool check_among_others(std::size_t at, bool has_inherited_year) {
    const NamedDay& own = named_[at];
    std::vector<const NamedDay*> against;
    std::size_t agreeing = 0;
    bool agrees_in_paragraph = false;
    for (std::size_t other = at - std::min(at, kNeighbours);
         other < std::min(named_.size(), at + kNeighbours + 1); ++other) {
      const NamedDay& near = named_[other];
      if (other == at || !are_in_one_year(own, near)) continue;
      if (agree(own, near)) {
        ++agreeing;
        agrees_in_paragraph =
            agrees_in_paragraph ||
            (!is_listed(own) && own.date->block == near.date->block && own.day != near.day);
      } else {
        against.push_back(&near);
      }
    }
    const auto fits_own_year = [](const NamedDay* day) {
      return weekday_of(day->day) == day->name->weekday;
    };
    const auto witnesses = static_cast<std::size_t>(std::ranges::count_if(against, fits_own_year));
    if (has_inherited_year && witnesses > agreeing) {
      const bool is_same_year = std::ranges::any_of(against, [&](const NamedDay* day) {
        return day->day.year == own.day.year &&
               std::abs(*units_between(day->day, own.day, Grain::kDay)) <= kSeason;
      });
      if (is_same_year) {
        report(own, is_listed(own) || witnesses > 1);
        return true;
      }
    }
    // One neighbour that agrees may be a second mistake, unless both dates are in one paragraph.
    if (agreeing > 0 &&
        (has_inherited_year || agreeing > 1 || agrees_in_paragraph || against.size() < 4))
      return !has_inherited_year;
    if (!against.empty()) {
      check_against(own, against);
    } else if (has_inherited_year && !fits_another_year(own)) {
      // A conference's page also lists deadlines in the autumn before its year.
      const bool may_be_next_to = !records_.section_of(*own.date).inherited.month &&
                                  fits_in(own, *own.day.year + (own.day.month < 7 ? 1 : -1));
      if (!may_be_next_to) report(own, is_year_sure(own));
    }
    return true;
  }

  // Whether the inherited year is reliable. A bare year may be part of a name, as in "Vision 2030",
  // but it is confirmed if the weekday is last year's or is off by one day.
  bool is_year_sure(const NamedDay& day) const {
    const Section& section = records_.section_of(*day.date);
    const int slip = days_until(*weekday_of(day.day), *day.name->weekday);
    return !is_quoted(day) &&
           (section.inherited.month || (!section.year_source && !records_.path->in_name) ||
            slip == 1 || slip == 6 || fits_in(day, *day.day.year - 1));
  }

  bool is_quoted(const NamedDay& day) const {
    const auto time = day.date->time;
    return time &&
           context_.sentence(context_.time(*time).sentence).is_quoted(context_.tokens(*time).start);
  }

  static bool fits_in(const NamedDay& day, int year) {
    return weekday_of({.year = year, .month = day.day.month, .day = day.day.day}) ==
           day.name->weekday;
  }

  // Whether the weekday is right in the year of the document's date or its path, or in a year named
  // shortly before.
  bool fits_another_year(const NamedDay& own) const {
    constexpr std::ptrdiff_t kReach = 12;
    const auto today = records_.date.value ? day_number_of(*records_.date.value) : std::nullopt;
    if (today && fits_in(own, *in_year_nearest(own.day, *today).year)) return true;
    if (records_.path && fits_in(own, *records_.path->value.year)) return true;
    const Stamp* first = own.date - std::min(kReach, own.date - records_.stamps.data());
    return std::any_of(first, own.date, [&](const Stamp& stamp) {
      return stamp.value.year && fits_in(own, *stamp.value.year);
    });
  }

  void check_against(const NamedDay& own, std::span<const NamedDay* const> others) {
    const auto backers_of = [&](const NamedDay& day) {
      return std::ranges::count_if(others,
                                   [&](const NamedDay* other) { return agree(day, *other); });
    };
    const NamedDay& nearest = **std::ranges::min_element(others, {}, [&](const NamedDay* other) {
      return std::pair(-backers_of(*other), std::abs(days_between(*other, own).first));
    });
    const auto backers = backers_of(nearest);
    const bool is_pair = others.size() == 1;
    // Of only two dates the later one is reported, unless the other has a written year and is
    // right.
    if (is_pair ? &nearest > &own && !nearest.date->value.year
                : backers < 2 || 2 * backers <= std::ssize(others))
      return;
    if (nearest.date->value.year && weekday_of(nearest.day) != nearest.name->weekday) return;
    const auto [common, leap] = days_between(nearest, own);
    const Weekday implied = weekday_after(*nearest.name->weekday, common);
    const bool is_one_list = is_listed(own) && records_.row_of(*own.date).series ==
                                                   records_.row_of(*nearest.date).series;
    if (is_pair && !is_one_list && std::abs(common) > kSeason / 4) return;
    const auto words = [](const NamedDay& day) {
      return date_in_words({.month = day.day.month, .day = day.day.day});
    };
    Diagnostic& found = findings_.add(
        range_of(own),
        common == 0
            ? fmt::format("{} cannot be both a {} and a {}.", words(own), name(implied),
                          name(*own.name->weekday))
            : fmt::format("If {} is a {}, {} is a {}{}, not a {}.", words(nearest),
                          name(*nearest.name->weekday), words(own), name(implied),
                          common == leap ? "" : " in most years", name(*own.name->weekday)));
    found.related.push_back({nearest.date->range, "The other date."});
    question_unless(is_one_list && (!is_pair || std::abs(common) <= kSeason / 4), found);
    offer_fixes(own, implied, found);
  }

  // Reports the heading's year, if all the weekdays under it fit the year before or after.
  void check_year_source(std::span<const NamedDay* const> days) {
    const auto year_source = records_.section_of(*days[0]->date).year_source;
    const int year = *days[0]->day.year;
    for (const int other : {year - 1, year + 1}) {
      const bool fit = std::ranges::all_of(days, [&](const NamedDay* day) {
        return records_.section_of(*day->date).year_source == year_source && fits_in(*day, other);
      });
      // A season runs across New Year, so its first or last months may all lie in the adjacent
      // year.
      const bool spills = std::ranges::all_of(days, [&](const NamedDay* day) {
        return other < year ? day->day.month > 8 : day->day.month < 5;
      });
      if (!fit || spills) continue;
      Diagnostic& found =
          findings_.add(year_source.value_or(range_of(*days[0])),
                        fmt::format("The weekdays {} are those of {}, not of {}.",
                                    year_source ? "under this" : "in this file", other, year));
      if (year_source) found.related.push_back({range_of(*days[0]), "The first of them."});
      make_question(found);
    }
  }

  static Range range_of(const NamedDay& day) {
    return day.name->block == day.date->block ? day.name->range.joined(day.date->range)
                                              : day.name->range;
  }

  void offer_fixes(const NamedDay& own, Weekday actual, Diagnostic& found) const {
    offer(found, change_stamp_weekday(context_, *own.name, actual));
    CalendarTime moved = own.day;
    *moved.day += days_to_nearest(actual, *own.name->weekday);
    moved.weekday = own.name->weekday;
    if (exists(moved) && !own.date->ends_range && !records_.range_end(*own.date)) {
      moved.year = own.date->value.year;
      offer(found, change_stamp(context_, *own.date, moved));
    }
  }

  void report(const NamedDay& own, bool is_sure) {
    const Weekday actual = *weekday_of(own.day);
    Diagnostic& found =
        findings_.add(range_of(own),
                      is_sure ? fmt::format("{} is a {}, not a {}.", date_in_words(own.day),
                                            name(actual), name(*own.name->weekday))
                              : fmt::format("If this is in {}, it is a {}, not a {}.",
                                            *own.day.year, name(actual), name(*own.name->weekday)));
    if (own.name->block != own.date->block) found.related.push_back({own.date->range, "The date."});
    const auto year_source = records_.section_of(*own.date).year_source;
    if (!own.date->value.year && year_source)
      found.related.push_back({*year_source, "The year comes from here."});
    if (!own.date->value.year && !year_source)
      found.message += " The year is that of the file's path.";
    offer_fixes(own, actual, question_unless(is_sure, found));
  }

  const CheckContext& context_;
  const Records& records_;
  Findings& findings_;
  std::vector<NamedDay> named_;
};

}  // namespace

void check_weekdays_in_records(const CheckContext& context, const Records& records,
                               Findings& findings) {
  WeekdayCheck(context, records, findings).run();
  if (records.has_opening()) check_bare_days(context, records, findings);
}

bool fits_inherited_year(const Records& records, const Stamp& stamp) {
  if (!stamp.weekday || !stamp.has_day() || stamp.value.year) return false;
  return weekday_of(records.completed(stamp)) == stamp.weekday;
}

}  // namespace thence::checks
