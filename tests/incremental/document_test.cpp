// How much of a document an edit makes us read again, and what it reaches from afar.
#include "document/document.h"

#include <gtest/gtest.h>

#include "checks/checker.h"
#include "summary.h"

namespace thence {
namespace {

std::string chapters(int count) {
  std::string text;
  for (int n = 0; n < count; ++n) {
    text += "Mill " + std::to_string(n) + " shut on 5 May " + std::to_string(1700 + n) +
            ". Two days later it burnt, and then it fell. It has stood empty since then.\n\n";
  }
  return text;
}

Range place_of(const Document& document, std::string_view words) {
  const auto start = static_cast<std::uint32_t>(document.analysis()->source.find(words));
  return {start, start + static_cast<std::uint32_t>(words.size())};
}

std::string codes_found(Document& document, Checker& checker) {
  std::string found;
  const Revision revision = *document.update();
  for (const Diagnostic& each : checker.run(*document.analysis(), revision, {}))
    found += std::string(each.code) + " ";
  return found;
}

TEST(Document, ParsesOnlyTheSentenceThatChanged) {
  Document document("It shut in 1974. It stood empty.", {});
  document.update();
  const auto before = document.analysis()->parsed;
  document.replace("It shut in 1975. It stood empty.");
  document.update();
  EXPECT_NE(before[0], document.analysis()->parsed[0]);
  EXPECT_EQ(before[1], document.analysis()->parsed[1]);
}

TEST(Document, GoesOverOnlyTheSentencesNearAnEdit) {
  Document document(chapters(300), {.format = Format::kMarkdown});
  document.update();
  document.edit(place_of(document, "1850"), "1950");
  const Revision revision = *document.update();
  EXPECT_FALSE(revision.whole);
  EXPECT_EQ(revision.sentences.new_end - revision.sentences.start, 3U);
  EXPECT_LT(revision.replaced.size(), 150U);
}

TEST(Document, HandsAChangeOnAsFarAsItGoes) {
  std::string text = "They sailed on 1 May 1900.";
  for (int day = 0; day < 200; ++day) text += "\n\nThe next day it rained.";
  Document document(text, {});
  document.update();
  document.edit(place_of(document, "1900"), "1901");
  document.update();
  EXPECT_EQ(document.analysis()->times.back().value, "1901-11-17");
  EXPECT_TRUE(
      same_lines(summary(*document.analysis()), summary(*analyze(document.analysis()->source))));
}

TEST(Checker, SeesAnEditToAFactFarAway) {
  Document document("Ida Marsh was born in 1950.\n\n" + chapters(100) +
                        "Ida Marsh died in 2010, aged 60. It fell due on 03/04/2021.",
                    {});
  Checker checker;
  const auto codes = [&] { return codes_found(document, checker); };
  EXPECT_EQ(codes(), "ambiguous-date ");
  document.edit(place_of(document, "1950"), "1940");
  EXPECT_EQ(codes(), "age-mismatch ambiguous-date ");
  document.edit(place_of(document, "Ida Marsh"), "Dates are DD/MM. Nell Orr");
  EXPECT_EQ(codes(), "");
  document.edit(place_of(document, "DD/MM. Nell Orr"), "sweet. Ida Marsh");
  EXPECT_EQ(codes(), "age-mismatch ambiguous-date ");
}

TEST(Checker, SeesAnEditToThePlaceInTheTitle) {
  Document document("Notes from Denver\n\n" + chapters(100) + "We met at 2 pm MST on 10 July 2024.",
                    {});
  Checker checker;
  EXPECT_EQ(codes_found(document, checker), "zone-mismatch ");
  document.edit(place_of(document, "Denver"), "Tucson");
  EXPECT_EQ(codes_found(document, checker), "");
  document.edit(place_of(document, "Tucson"), "Boise");
  EXPECT_EQ(codes_found(document, checker), "zone-mismatch ");
}

TEST(Document, InSlicesAndOnSeveralThreadsEqualsAFreshOpen) {
  const std::string text = chapters(150);
  Document document(text, {});
  int slices = 1;
  while (!document.update({.threads = 3, .budget = 1500})) ASSERT_LT(++slices, 10);
  EXPECT_GT(slices, 1);
  EXPECT_TRUE(same_lines(summary(*document.analysis()), summary(*analyze(text))));
}

TEST(Document, CanBeCancelledAndGoOn) {
  const std::string text = chapters(10);
  Document document(text, {});
  EXPECT_FALSE(document.update({.cancelled = [] { return true; }}));
  EXPECT_GT(document.unread(), 0U);
  ASSERT_TRUE(document.update());
  EXPECT_TRUE(same_lines(summary(*document.analysis()), summary(*analyze(text))));
}

TEST(Document, ForChecksAloneGivesTheSameFindings) {
  const std::string text = chapters(5) +
                           "It was sold in 1990 and rebuilt in 1995. It has been a "
                           "school since then. It ran from 1999 to 1980.";
  const auto found = run_checks(*analyze(text, {.detail = Detail::kChecks}), {});
  EXPECT_FALSE(found.empty());
  EXPECT_TRUE(same_lines(summary(found), summary(run_checks(*analyze(text), {}))));
}

TEST(Document, MayHaveSentencesOfMarksAlone) {
  const auto analysis =
      analyze("* * *\n\nThen he left.\n\n...\n\nThen she did.\n\n?!\n\nThen he ran.");
  EXPECT_EQ(analysis->thens.size(), 3U);
}

TEST(Document, MayBeEmpty) {
  for (const char* text : {"", " \n\n", ".", "then"})
    EXPECT_TRUE(analyze(text)->links.empty()) << text;
}

}  // namespace
}  // namespace thence
