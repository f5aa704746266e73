// Holidays by name. Each row of the table of holidays is a rule.
#include "timex/holidays.h"

#include <vector>

#include "timex/rules/build.h"

namespace thence::grammar {
namespace {

Meaning holiday(const RuleMatch& m) {
  const auto row = std::ranges::find(holidays(), m.pattern, &Holiday::pattern);
  // A holiday's name may be part of something else: "Christmas Island", "an Easter egg".
  const bool names_thing =
      precedes_noun(m) || (m.before().capitalised && m.whole.start > 1) || !m.atom(0).capitalised;
  if (!m.atoms[m.whole.end - 1].is_word()) return {};
  return {.form = Form::kHoliday,
          .doubt = names_thing ? Doubt::kGrave : Doubt::kNone,
          .number = static_cast<double>(row - holidays().begin())};
}

constexpr Rule kRules[] = {
    {kDate, "<holiday>", element<0>, "Christmas = 2023-12-25"},
    {kDate, "<holiday> ,|of? <year>", [](const RuleMatch& m) { return within(m[0], m[2]); },
     "Thanksgiving 2020 = 2020-11-26"},
    {kDate, "<holiday> week|weekend",
     [](const RuleMatch& m) {
       return within(step(Origin::kNone, Direction::kSame,
                          m.word(1) == "week" ? Grain::kWeek : Grain::kWeekend),
                     m[0]);
     },
     "Easter weekend = 2024-W13-WE"},
};

}  // namespace

std::span<const Rule> holiday_rules() {
  static const std::vector<Rule> rules = [] {
    std::vector<Rule> all(std::begin(kRules), std::end(kRules));
    for (const Holiday& row : holidays())
      all.push_back({kHoliday, row.pattern, holiday, row.examples});
    return all;
  }();
  return rules;
}

}  // namespace thence::grammar
