// What the parts of `date-conflict` share: the date that one place gives, and how two differ.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "checks/rules/surveys.h"

namespace thence::checks {

// A date that has been moved is rarely moved farther.
inline constexpr int kFarthestMove = 62;

struct GivenDate {
  CalendarTime date;             // The first, if there are several. It has a year, written or not.
  Days days;                     // From the first to the last.
  const Stamp* stamp = nullptr;  // Null for the path.
  const Stamp* year_stamp = nullptr;  // The one that has its year, if that is written.
  std::string_view place;             // "The title".

  bool has_year() const { return !stamp || year_stamp; }
  int after(const GivenDate& other) const { return days.after(other.days); }
};

// Of these stamps, the finest. Without a year, they are in that which is nearest to `near`.
std::optional<GivenDate> given_by(const Records&, std::span<const Stamp>, std::string_view place,
                                  std::optional<int> near);

// That of one stamp, even if it is a limit: "by 5 March".
std::optional<GivenDate> given_day(const Stamp&, std::string_view place, int near);

// "The table", "The text".
std::string_view place_of(const Row&);

// A text that tells of a change gives both dates on purpose.
bool tells_of_change(std::string_view);

// How many years must be added to the first to bring it within `slack` days of the second. 0 if no
// number will do, or none is needed.
int years_off(const GivenDate&, const GivenDate&, int slack);

// Blames the first, and offers to change either.
Diagnostic& report_conflict(const Draft&, const GivenDate&, const GivenDate& other, bool is_sure,
                            Findings&);

// Whether a heading is about another occasion than the document's: "Next meeting".
bool names_another(std::string_view heading);

// Whether a title looks back, and so may name an earlier time than its own.
bool looks_back(std::string_view title);

// The rows that give the date of what their section is about: "When: 5 March", or the one date
// under the heading "When". In order.
using DateFields = std::span<const Row* const>;

// The parts of the check: the file's name, front matter, title and opening; a heading and what
// stands under it; one occasion in two lists, or in prose; what a copy leaves behind.
void compare_with_name(const Draft&, const Records&, DateFields, Findings&);
void compare_with_opening(const Draft&, const Records&, Findings&);
void compare_with_headings(const Draft&, const Records&, DateFields, Findings&);
void compare_occasions(const Draft&, const Records&, Findings&);
void compare_mentions(const Draft&, const Records&, Findings&);
void compare_claims(const Draft&, const Records&, Findings&);
void compare_with_links(const Records&, Findings&);
void check_copies(const Draft&, const Records&, Findings&);

}  // namespace thence::checks
