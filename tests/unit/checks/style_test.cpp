#include <gtest/gtest.h>

#include <ranges>

#include "checks/check.h"
#include "support/fixture.h"

namespace thence {
namespace {

std::string restyled(std::string text, std::optional<DateStyle> style) {
  for (const Diagnostic& found :
       std::views::reverse(run_checks(*analyzed(text), {.style = style}))) {
    if (found.code != "date-style") continue;
    EXPECT_EQ(found.severity, Severity::kWarning);
    for (const Edit& edit : std::views::reverse(found.fixes.at(0).edits))
      text.replace(edit.range.start, edit.range.size(), edit.text);
  }
  return text;
}

TEST(DateStyle, RewritesDatesAndTimesInEachStyle) {
  const std::string mixed =
      "We met on the 5th of September 2024 at 3:00 PM, and on 2024-10-07 at 9:30am.";
  EXPECT_EQ(restyled(mixed, std::nullopt), mixed);
  for (const auto& [style, wanted] : std::initializer_list<std::pair<DateStyle, std::string>>{
           {DateStyle::kAp, "We met on Sept. 5, 2024 at 3 p.m., and on Oct. 7, 2024 at 9:30 a.m."},
           {DateStyle::kChicago,
            "We met on September 5, 2024 at 3:00 p.m., and on October 7, 2024 at 9:30 a.m."},
           {DateStyle::kBritish,
            "We met on 5 September 2024 at 3pm, and on 7 October 2024 at 9:30am."},
           {DateStyle::kIso, "We met on 2024-09-05 at 15:00, and on 2024-10-07 at 09:30."}}) {
    EXPECT_EQ(restyled(mixed, style), wanted);
    EXPECT_EQ(restyled(wanted, style), wanted);
  }
}

TEST(DateStyle, KeepsTheFullStopOfASentence) {
  EXPECT_EQ(restyled("We met on 2024/03/15.", DateStyle::kIso), "We met on 2024-03-15.");
  EXPECT_EQ(restyled("We close at 5 p.m. Come early.", DateStyle::kBritish),
            "We close at 5pm. Come early.");
}

TEST(DateStyle, LeavesWhatItCannotRewriteWhole) {
  for (const std::string text :
       {"It runs 3–5 May 2024, from 9–11 am.", "It was logged at 2024-03-05T14:30:00Z.",
        "She wrote, \"Come on 5 May at 3pm.\"", "It fell due on 03/04/2021."})
    EXPECT_EQ(restyled(text, DateStyle::kAp), text);
}

}  // namespace
}  // namespace thence
