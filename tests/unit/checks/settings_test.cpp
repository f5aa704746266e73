#include <gmock/gmock.h>

#include "checks/check.h"
#include "checks/suppression.h"
#include "support/fixture.h"

namespace thence {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The text of each finding in a Markdown document.
std::vector<std::string> found_in(std::string text, const CheckSettings& settings = {}) {
  const auto analysis = analyze(std::move(text), {.format = Format::kMarkdown});
  std::vector<std::string> found;
  for (const Diagnostic& each : run_checks(*analysis, settings))
    found.emplace_back(analysis->text(each.range));
  return found;
}

TEST(IgnoreComment, AloneOnItsLineCoversTheNextLineOfProse) {
  EXPECT_THAT(
      found_in(
          "Pay on 31 April.\n\n<!-- thence-ignore -->\n\nPay on 31 June.\nPay on 30 February.\n"),
      ElementsAre("31 April", "30 February"));
}

TEST(IgnoreComment, BesideProseCoversOnlyItsOwnLine) {
  EXPECT_THAT(found_in("Pay on 31 April. <!-- thence-ignore -->\nPay on 31 June.\n"),
              ElementsAre("31 June"));
}

TEST(IgnoreComment, CoversOnlyTheChecksThatItNames) {
  const std::string line = "\nPay on 31 June, or on 03/04/2021.\n";
  EXPECT_THAT(found_in("<!-- thence-ignore: invalid-date -->" + line), ElementsAre("03/04/2021"));
  EXPECT_THAT(found_in("<!-- thence-ignore: invalid-date, ambiguous-date -->" + line), IsEmpty());
  EXPECT_THAT(
      found_in("<!-- thence-ignore: invalid-date -->\n<!-- thence-ignore: ambiguous-date -->" +
               line),
      IsEmpty());
  EXPECT_THAT(found_in("<!-- thence-ignore: no-such-check -->" + line),
              ElementsAre("31 June", "03/04/2021"));
}

TEST(IgnoreComment, TakesCodesInAnyCaseAndAReason) {
  const auto left_by = [](const std::string& words) {
    return found_in("<!-- thence-ignore" + words + " -->\nPay on 31 June, or on 03/04/2021.\n");
  };
  for (const char* words : {": Invalid-Date", ": invalid-date: as printed", " invalid-date.",
                            " [invalid-date]", ": as printed, invalid-date"}) {
    EXPECT_THAT(left_by(words), ElementsAre("03/04/2021")) << words;
  }
  for (const char* words : {" - as printed", ": (as printed)"})
    EXPECT_THAT(left_by(words), IsEmpty()) << words;
}

TEST(IgnoreComment, ThatWouldDoNothingHasAnUnknownCode) {
  EXPECT_EQ(checks::unknown_code("invalid-date; Invalid-Dates"), "invalid-dates");
  EXPECT_EQ(checks::unknown_code("1st printing"), "1st");
  EXPECT_EQ(checks::unknown_code("Invalid-Date (as printed)"), std::nullopt);
}

TEST(IgnoreComment, TakesQuotedWordsForItsReason) {
  for (const std::string reason : {R"( "31 June")", R"( - "31 June" #1)", R"(-at "31 June")"}) {
    EXPECT_THAT(found_in("<!-- thence-ignore: (as printed) " + reason +
                         " -->\nPay on 31 June. Pay on 31 April.\n"),
                IsEmpty());
  }
  EXPECT_THAT(found_in("<!-- thence-ignore: invalid-date \"31 June\" -->\n"
                       "Pay on 31 June. Pay on 31 April.\n"),
              IsEmpty());
}

TEST(IgnoreAtComment, CoversOnlyTheWordsThatItQuotes) {
  const auto left_by = [](const std::string& argument) {
    return found_in("<!-- thence-ignore-at: " + argument +
                    " -->\nPay on *31* June. Pay on 31 April. Pay on 31 JUNE.\n");
  };
  EXPECT_THAT(left_by(R"(invalid-date "31 April")"), ElementsAre("31* June", "31 JUNE"));
  EXPECT_THAT(left_by("“31 april” (not then-than)"), ElementsAre("31* June", "31 JUNE"));
  EXPECT_THAT(left_by(R"(invalid-date "on 31 June")"), ElementsAre("31 April", "31 JUNE"));
  EXPECT_THAT(left_by(R"(invalid-date "31 June" #2)"), ElementsAre("31* June", "31 April"));
  for (const char* argument : {R"(then-than "31 April")", R"(invalid-date "1 April")",
                               R"("31 April" #2)", R"("31 April" #0)", "invalid-date", R"("")"}) {
    EXPECT_EQ(left_by(argument).size(), 3U) << argument;
  }
}

TEST(OffComment, HoldsUntilOn) {
  EXPECT_THAT(found_in("Pay on 31 April.\n\n<!-- thence-off -->\n\nPay on 31 June.\n\n<!-- "
                       "thence-on -->\n\nPay on 30 February.\n"),
              ElementsAre("31 April", "30 February"));
}

TEST(OnComment, MayRestoreOneCheck) {
  EXPECT_THAT(found_in("<!-- thence-off -->\n<!-- thence-on: ambiguous-date -->\n\nPay on 31 June, "
                       "or on 03/04/2021.\n"),
              ElementsAre("03/04/2021"));
}

TEST(Profile, SwitchesChecksOnAndOff) {
  const std::string text = "We moved last year. The deed is dated 03/04/1921.";
  EXPECT_THAT(found_in(text), ElementsAre("03/04/1921"));
  EXPECT_THAT(found_in(text, {.profile = Profile::kDocs}), ElementsAre("last year", "03/04/1921"));
  EXPECT_THAT(found_in(text, {.profile = Profile::kFiction}), IsEmpty());
}

TEST(Severity, OutranksTheProfile) {
  const CheckSettings settings{
      .profile = Profile::kFiction,
      .severities = {{"ambiguous-date", Severity::kError}, {"invalid-date", Severity::kOff}}};
  const auto found = run_checks(*analyzed("Pay on 31 June, or on 03/04/2021."), settings);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].code, "ambiguous-date");
  EXPECT_EQ(found[0].severity, Severity::kError);
}

TEST(Now, ShowsWhatHasGoneStale) {
  const std::string text = "The pool will reopen in June 2021.";
  AnalysisOptions options{.date = *parse_date("2020-01-01")};
  EXPECT_THAT(run_checks(*analyze(text, options), {}), IsEmpty());
  options.now = *parse_date("2024-03-15");
  EXPECT_EQ(run_checks(*analyze(text, options), {}).size(), 1U);
}

TEST(Finding, GivesTheArithmeticAndPointsAtTheOtherFacts) {
  const auto analysis = analyzed("He ran the mill for ten years, from 2001 to 2008.");
  const auto found = run_checks(*analysis, {});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].message, R"(From 2001 to 2008 is 7 years, not "ten years".)");
  ASSERT_EQ(found[0].related.size(), 2U);
  EXPECT_EQ(analysis->text(found[0].related[1].range), "2008");
}

TEST(Fix, LeavesTheMarkupAlone) {
  const auto analysis =
      analyze("We meet on **Monday**, 5 March 2024.", {.format = Format::kMarkdown});
  const auto found = run_checks(*analysis, {});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(analysis->text(found[0].fixes.at(0).edits.at(0).range), "Monday");
}

TEST(OtherLanguages, GetNoFindings) {
  EXPECT_THAT(found_in("Die Rechnung ist am 03/04/2021 gekommen, und wir haben sie noch nicht mit "
                       "der Post an den Kunden geschickt."),
              IsEmpty());
}

TEST(OtherLanguages, InAFootnoteDoNotSpeakForTheParagraph) {
  const auto analysis = analyze(
      "He left\\footnote{Das ist nicht der Fall, und die Stadt wurde am 31 April von dem Heer "
      "erobert.}. The wheel is older then the house.",
      {.format = Format::kLatex});
  const auto found = run_checks(*analysis, {});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].code, "then-than");
}

TEST(Fix, ReachesIntoAFootnote) {
  const auto analysis = analyze(
      "It rained. \\footnote{Ida Marsh was born in 1950.} It snowed.\n\n"
      "Ida Marsh died in 2010, aged 70.",
      {.format = Format::kLatex});
  const auto found = run_checks(*analysis, {});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(analysis->text(found[0].fixes.back().edits.at(0).range), "1950");
}

}  // namespace
}  // namespace thence
