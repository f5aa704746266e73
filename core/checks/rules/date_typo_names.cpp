// The part of `date-typo` that finds a misspelt month or weekday, which would hide its date from
// every other check.
#include <fmt/core.h>

#include <algorithm>

#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/assertion.h"
#include "checks/fixes/time_fixes.h"
#include "checks/rules/date_typo.h"

namespace thence::checks {
namespace {

// Whether `typed` is `name` with one inner letter dropped or added, or with two letters swapped. A
// letter that is changed, or added at the end, more often makes a real name or a foreign month:
// "Marsh", "Augusta".
bool is_typo_for(std::string_view typed, std::string_view name) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(typed, name).in1 - typed.begin());
  if (at == 0 || at >= typed.size() || at >= name.size()) return false;
  if (typed.size() + 1 == name.size()) return typed.substr(at) == name.substr(at + 1);
  if (typed.size() == name.size() + 1) return typed.substr(at + 1) == name.substr(at);
  return typed.size() == name.size() && at + 1 < name.size() && typed[at] == name[at + 1] &&
         typed[at + 1] == name[at] && typed.substr(at + 2) == name.substr(at + 2);
}

bool is_number(std::string_view word, std::size_t least, std::size_t most) {
  const auto digits =
      static_cast<std::size_t>(std::ranges::find_if_not(word, is_ascii_digit) - word.begin());
  return digits >= least && digits <= most &&
         is_one_of(word.substr(digits), {"", "st", "nd", "rd", "th"});
}

}  // namespace

void check_names(const CheckContext& context, SentenceId sentence, Findings& findings) {
  constexpr std::size_t kShortest = 5;
  const Parse& parse = context.parse(sentence);
  for (TokenId id = 0; id + 1 < parse.size(); ++id) {
    const std::string_view word = parse.written(id);
    if (word.size() < kShortest || !is_ascii_upper(word[0])) continue;
    const TokenId next = id + (parse.folded(id + 1) == "," ? 2 : 1);
    const auto is_year = [&](TokenId at) {
      return is_number(parse.folded(at + (parse.folded(at) == ",")), 4, 4);
    };
    const bool is_month = (is_number(parse.folded(id + 1), 1, 2) && is_year(id + 2)) ||
                          (is_number(parse.folded(id - 1), 1, 2) && is_year(id + 1));
    const auto is_date = [&](TokenId month, TokenId day) {
      return is_number(parse.folded(day), 1, 2) && month_named(parse.folded(month));
    };
    const bool is_weekday = is_date(next, next + 1) || is_date(next + 1, next);
    for (int number = 1; number <= (is_month ? 12 : is_weekday ? 7 : 0); ++number) {
      const std::string_view right =
          is_month ? month_name(number) : name(static_cast<Weekday>(number));
      if (!is_typo_for(word, right) || is_cited(parse, {id, id + 1})) continue;
      const Range range = context.range({sentence, id});
      offer(findings.add(range, fmt::format(R"("{}" is a slip for "{}".)", word, right)),
            change_to(range, std::string(right)));
    }
  }
}

}  // namespace thence::checks
