// A rule of the time grammar: a pattern, a function that builds its meaning, and examples that run
// as tests.
//
// A pattern is a list of elements separated by spaces. An element is a list of alternatives
// separated by "|". Each is a lower-case word, a punctuation mark, a <category>, "#" for digits or
// "@" for any word. "?" after an element makes it optional, and "~" before it forbids a space
// there.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "syntax/parse.h"
#include "timex/atoms.h"
#include "timex/meaning.h"

namespace thence::grammar {

// The grammar's nonterminals. Those from kDate on are complete time expressions.
enum Category : std::uint8_t {
  kNumber,
  kOrdinal,
  kAmount,
  kUnit,
  kHedge,
  kPeriod,
  kDay,
  kMonth,
  kYear,
  kEra,
  kWeekday,
  kHoliday,
  kPartOfYear,
  kMonthDay,
  kNumericDate,
  kWhich,
  kEdge,
  kHour,
  kClock,
  kHalfDay,
  kZone,
  kPartOfDay,
  kDate,
  kTime,
  kDuration,
  kSet,
  kPair,  // Two expressions that share words: "3–5 May".
};

inline constexpr std::array<std::string_view, kPair + 1> kCategoryNames{
    "number",       "ordinal", "amount", "unit",     "hedge",   "period",       "day",
    "month",        "year",    "era",    "weekday",  "holiday", "part-of-year", "month-day",
    "numeric-date", "which",   "edge",   "hour",     "clock",   "half-day",     "zone",
    "part-of-day",  "date",    "time",   "duration", "set",     "pair"};

inline constexpr std::size_t kMaxElements = 10;

// What each element of a pattern matched, by the element's position.
class RuleMatch {
 public:
  struct Part {
    AtomRange atoms;
    const Meaning* meaning = nullptr;
  };

  RuleMatch(const Parse& parse, const Atoms& atoms) : parse(parse), atoms(atoms) {}

  bool has(int element) const { return !parts[element].atoms.empty(); }
  // The element's meaning. Its form is kNothing if the element is a plain word or is absent.
  const Meaning& operator[](int element) const {
    static const Meaning nothing;
    return parts[element].meaning ? *parts[element].meaning : nothing;
  }
  const Atom& atom(int element) const {
    return atoms[has(element) ? parts[element].atoms.start : atoms.size()];
  }
  // The first atom's text. Empty for an absent element.
  std::string_view word(int element) const { return atom(element).text; }
  // The value of a run of digits, and how many there are.
  int digits(int element) const;
  std::size_t width(int element) const { return word(element).size(); }
  Span span(int element) const {
    return {atom(element).span.start, atoms[parts[element].atoms.end - 1].span.end};
  }
  Span span() const { return {atoms[whole.start].span.start, atoms[whole.end - 1].span.end}; }
  // The atoms on either side of the match.
  const Atom& before(std::uint32_t distance = 1) const { return atoms[whole.start - distance]; }
  const Atom& after(std::uint32_t distance = 1) const { return atoms[whole.end + distance - 1]; }

  const Parse& parse;
  const Atoms& atoms;
  AtomRange whole;
  std::array<Part, kMaxElements> parts;
  std::string_view pattern;
};

struct Rule {
  Category makes;
  std::string_view pattern;
  Meaning (*build)(const RuleMatch&);
  // Examples as "text = value; text = value value; text = none", evaluated on Friday 15 March 2024.
  std::string_view examples;
  // Only for kPair, whose pattern is the first member, a separator and the second member. This
  // builds the first member's meaning, and `build` the second's.
  Meaning (*build_first)(const RuleMatch&) = nullptr;
};

std::span<const Rule> number_rules();
std::span<const Rule> duration_rules();
std::span<const Rule> date_rules();
std::span<const Rule> numeric_date_rules();
std::span<const Rule> stamp_rules();
std::span<const Rule> day_list_rules();
std::span<const Rule> counted_day_rules();
std::span<const Rule> year_rules();
std::span<const Rule> holiday_rules();
std::span<const Rule> relative_rules();
std::span<const Rule> edge_rules();
std::span<const Rule> vague_rules();
std::span<const Rule> clock_rules();
std::span<const Rule> time_of_day_rules();
std::span<const Rule> zone_rules();
std::span<const Rule> set_rules();
std::span<const Rule> pair_rules();

// If two rules match the same words with equal doubt, the one listed earlier wins.
inline auto all_rules() {
  return std::array{number_rules(),  date_rules(),        numeric_date_rules(), year_rules(),
                    holiday_rules(), relative_rules(),    edge_rules(),         vague_rules(),
                    clock_rules(),   time_of_day_rules(), zone_rules(),         duration_rules(),
                    set_rules(),     stamp_rules(),       day_list_rules(),     counted_day_rules(),
                    pair_rules()};
}

}  // namespace thence::grammar
