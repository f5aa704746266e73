#include <gmock/gmock.h>

#include "checks/check.h"
#include "support/fixture.h"

namespace thence {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::StartsWith;

struct Finding {
  Severity severity;
  std::string words;
  std::string message;
  std::vector<std::string> related;
};

std::vector<Finding> findings_in(std::string_view text, std::string_view date = {}) {
  const auto analysis = analyzed(text, date);
  std::vector<Finding> all;
  for (const Diagnostic& each : run_checks(*analysis, {})) {
    Finding& finding = all.emplace_back(
        Finding{each.severity, std::string(analysis->text(each.range)), each.message});
    for (const Related& related : each.related)
      finding.related.emplace_back(analysis->text(related.range));
  }
  return all;
}

TEST(Conflict, NamesThePersonAndPointsAtEachFactAndJoin) {
  const auto found =
      findings_in("Owen Pryce was born in 1841. In 1880, aged 45, he opened a shop.");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].severity, Severity::kWarning);
  EXPECT_EQ(found[0].message, "Owen Pryce was born in 1841, and so was 38 or 39 in 1880, not 45.");
  EXPECT_THAT(found[0].related, ElementsAre("1841", "1880", "he"));
}

TEST(Conflict, GivesEveryStepOfALongerChain) {
  const auto found = findings_in(
      "Owen Pryce was born in 1841. He married in 1866. Ten years later, aged 50, he sold up.");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_THAT(found[0].message, HasSubstr(R"(That follows from "Ten years later".)"));
  EXPECT_THAT(found[0].related, IsSupersetOf({"1841", "1866", "Ten years later"}));
}

TEST(Conflict, IsAQuestionWhereItRestsOnAGuess) {
  const auto found = findings_in("She won in 1889. Three years later, in 1893, she won again.");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].severity, Severity::kInformation);
  EXPECT_THAT(found[0].message, StartsWith(R"(If "Three years later" counts from)"));
}

TEST(Conflict, OneTypoIsReportedOnceAndWhereItStands) {
  const auto found = findings_in(
      "Ida Marsh was born in 1940. In 1970, aged 20, she married. In 1980, aged 30, she moved. She "
      "retired in 2010, aged 60.");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].words, "1940");
  EXPECT_THAT(found[0].message, HasSubstr("2 other statements disagree"));
}

TEST(Conflict, TwoTyposAreReportedApart) {
  const auto found = findings_in(
      "Ida Marsh was born in 1950. In 1970, aged 30, she married. She retired in 2010, aged 50.");
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].words, "aged 30");
  EXPECT_EQ(found[1].words, "aged 50");
}

TEST(Conflict, NeedsNoDateAtAll) {
  const auto found = findings_in(
      "Nora was twenty-six. Ten years earlier, when Nora was twelve, her father had drowned.");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].words, "was twelve");
}

TEST(Conflict, IsNotDrawnFromWhatIsSupposedOrCalledWrong) {
  for (const std::string_view rest :
       {"If he had died in 1830, there would be no firm.",
        "One book wrongly says that he married in 1830.", "He did not marry in 1830."}) {
    EXPECT_THAT(findings_in("Owen Pryce was born in 1841. " + std::string(rest)), IsEmpty())
        << rest;
  }
}

TEST(Conflict, IsNotDrawnBetweenNamesakes) {
  EXPECT_THAT(
      findings_in(
          "Owen Pryce was born in 1841 and died in 1901. His grandson Owen Pryce was born in "
          "1899. Owen Pryce married in 1925."),
      IsEmpty());
}

}  // namespace
}  // namespace thence
