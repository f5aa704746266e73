// What the parts of `date-conflict` share: the date that one place in a file gives, and the way to
// compare and report two such dates.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "checks/rules/file_rules.h"

namespace thence::checks {

// In days. An occasion is rarely rescheduled by more, so dates farther apart are of two occasions.
inline constexpr int kFarthestMove = 62;

struct GivenDate {
  // The first, if there are several. It always has a year, perhaps inferred.
  CalendarTime date;
  Days days;                          // From the first date to the last.
  const Stamp* stamp = nullptr;       // Null for the path.
  const Stamp* year_stamp = nullptr;  // The stamp that gives the year, if it is written.
  std::string_view place;             // For the message: "The title".

  bool has_year() const { return !stamp || year_stamp; }
  int after(const GivenDate& other) const { return days.after(other.days); }
};

// The date that these stamps give together, preferring months and days to bare years. If no year is
// written, it takes the one that brings it nearest to the day number `near`.
std::optional<GivenDate> given_by(const Records&, std::span<const Stamp>, std::string_view place,
                                  std::optional<int> near);

// The date that the file's name or a folder gives.
std::optional<GivenDate> given_by_path(const Records&);

// The date of one stamp. Unlike `given_by` it accepts a limit: "by 5 March".
std::optional<GivenDate> given_day(const Stamp&, std::string_view place, int near);

// "The table", "The text".
std::string_view place_of(const DocumentRow&);

// Whether the text has a word such as "postponed", and so may give two dates on purpose.
bool mentions_change(std::string_view);

// How many years must be added to the first date to bring it within `slack` days of the second. 0
// if no number of years does that, or none is needed.
int years_off(const GivenDate&, const GivenDate&, int slack);

// Reports the first date, and offers to change either.
Diagnostic& report_conflict(const CheckContext&, const GivenDate&, const GivenDate& other,
                            bool is_sure, Findings&);

// Whether a heading is about another occasion than the document's: "Next meeting".
bool names_another(std::string_view heading);

// Whether a title is retrospective, as "2023 in review" is, and so may name an earlier time than
// the document's.
bool looks_back(std::string_view title);

// The rows that give the date of what their section is about: "When: 5 March", or the one date
// under the heading "When". In order.
using DateFields = std::span<const DocumentRow* const>;

// The parts of the check, each in a file of its own. They compare a file's name with its front
// matter, title and opening, a heading with what stands under it, one occasion in two lists or
// sentences, and a row with its link. The last finds dates left over from a copied page.
void compare_with_name(const CheckContext&, const Records&, DateFields, Findings&);
void compare_with_opening(const CheckContext&, const Records&, Findings&);
void compare_with_headings(const CheckContext&, const Records&, DateFields, Findings&);
void compare_occasions(const CheckContext&, const Records&, Findings&);
void compare_mentions(const CheckContext&, const Records&, Findings&);
void compare_claims(const CheckContext&, const Records&, Findings&);
void compare_with_links(const Records&, Findings&);
void check_copies(const CheckContext&, const Records&, Findings&);

}  // namespace thence::checks
