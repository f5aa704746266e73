// Rewrites, and the comments that actions write.
#include <gtest/gtest.h>

#include <ranges>

#include "base/splice.h"
#include "checks/check.h"
#include "ide/actions.h"
#include "ide/comments.h"
#include "ide/date_rewrites.h"
#include "support/fixture.h"

namespace thence::ide {
namespace {

constexpr std::string_view kNotOffered = "(not offered)";

std::string applied(std::string text, const std::vector<Edit>& edits) {
  for (const Edit& edit : edits | std::views::reverse) {
    text.replace(edit.range.start, edit.range.size(), edit.text);
  }
  return text;
}

std::shared_ptr<const Analysis> markdown(const std::string& text) {
  return analyze(text, {.format = Format::kMarkdown, .date = *parse_date("2024-03-15")});
}

// The text after the action at the cursor whose title starts so.
std::string after(std::string_view title, std::string_view marked) {
  const Fixture fixture(marked);
  const auto analysis = markdown(fixture.text);
  const std::vector<Diagnostic> diagnostics = run_checks(*analysis, {});
  for (const Action& action :
       actions_in(*analysis, diagnostics, {*fixture.cursor, *fixture.cursor})) {
    if (action.title.starts_with(title)) return applied(fixture.text, action.edits);
  }
  return std::string(kNotOffered);
}

void check_explicit(const std::string& marked, std::string_view expected) {
  const std::string opening = "The mill shut in 1974. ";
  const std::string result = after("Replace “", opening + marked);
  EXPECT_EQ(result.starts_with(opening) ? result.substr(opening.size()) : result, expected);
}

TEST(ExplicitThen, TakesThePlaceOfThen) {
  check_explicit("It has stood empty since ‸then.", "It has stood empty since 1974.");
  check_explicit("Until ‸then, it made paper.", "Until 1974, it made paper.");
  check_explicit("Back ‸then, it made paper.", "Back in 1974, it made paper.");
  check_explicit("I was only a child ‸then.", "I was only a child in 1974.");
}

TEST(ExplicitThen, MovesOutOfTheMiddleOfAClause) {
  check_explicit("He was ‸then a young man.", "In 1974 he was a young man.");
  check_explicit("The town was ‸then very poor.", "In 1974 the town was very poor.");
  check_explicit("Ada was ‸then a young woman.", "In 1974, Ada was a young woman.");
  check_explicit("We asked Ada, who was ‸then the mayor.",
                 "We asked Ada, who in 1974 was the mayor.");
}

TEST(ExplicitThen, IsNotOfferedWhereTheGrammarWouldBreak) {
  check_explicit("The ‸then mayor was sorry.", kNotOffered);
  check_explicit("It was sold by ‸then-mayor Ada Quill.", kNotOffered);
  check_explicit("Just ‸then the bell rang.", kNotOffered);
  check_explicit("‸Then the roof fell in.", kNotOffered);
}

TEST(ExplicitTime, SuppliesThePreposition) {
  check_explicit("It reopened ‸last Tuesday.", "It reopened on 12 March 2024.");
  check_explicit("‸Last year it reopened.", "In 2023 it reopened.");
  check_explicit("It burnt ‸two years later.", "It burnt in 1976.");
  check_explicit("It reopened ‸last\nmonth.", "It reopened in February 2024.");
}

TEST(ExplicitTime, LeavesWhatNamesNoOneDate) {
  for (const char* marked :
       {"Publish the oldest post on ‸Monday.", "Releasing on ‸Friday is a bad idea.",
        "Nobody could foresee the needs of ‸tomorrow.", "‸Today, users will set it in a file.",
        "It seemed far off ‸a decade ago.", "Prices will rise ‸next winter.",
        "The team met ‸two weeks ago.", "Inflation was 3% ‸a year ago.",
        "Sales were strong ‸last Christmas.",
        "If we still paid those rates ‸today, we would be poor.",
        "It lifted its annual ban on fishing in ‸December.",
        "We held a hackathon a few weeks ago. We started on ‸Saturday.",
        "We passed a cut that ‸this year will save millions.",
        "[‸Last year] we met in Oslo.\n\n[Last year]: /2023"})
    EXPECT_EQ(after("Replace “", marked), kNotOffered) << marked;
}

TEST(ExplicitTime, KeepsThePrepositionThatIsThere) {
  EXPECT_EQ(after("Replace “", "It reopened on ‸Tuesday."), "It reopened on 12 March 2024.");
  check_explicit("It has been open since ‸last year.", "It has been open since 2023.");
}

TEST(ExplicitTime, IsNotOfferedWhereTheGrammarOrTheSenseWouldBreak) {
  check_explicit("We read ‸yesterday's paper.", kNotOffered);
  check_explicit("The talks went on ‸last week.", kNotOffered);
  check_explicit("It reopened ‸late last year.", kNotOffered);
  check_explicit("The town shrank during ‸this period.", kNotOffered);
  check_explicit("It was open from ‸Monday to Wednesday.", kNotOffered);
  check_explicit("We went to a ‸Tuesday meeting.", kNotOffered);
  check_explicit("Old mills are much sought after ‸today.", kNotOffered);
}

TEST(ExplicitTime, IsNoAdverbWhereItIsTheSubjectOrTheObject) {
  check_explicit("‸Last month brought heavy rain.", kNotOffered);
  check_explicit("We all enjoyed ‸last Tuesday.", kNotOffered);
  check_explicit("She spent ‸last year abroad.", kNotOffered);
  check_explicit("The club ended ‸last year with a loss.", kNotOffered);
  check_explicit("We sold the wheel ‸last year.", "We sold the wheel in 2023.");
  check_explicit("The owners arrived ‸last Tuesday.", "The owners arrived on 12 March 2024.");
}

TEST(ExplicitTime, NeitherRepeatsADateNorRunsIntoANumber) {
  check_explicit("‸Two years later, in the spring of 1976, it burnt.", kNotOffered);
  check_explicit("Since ‸then 40 families have left.", "Since 1974, 40 families have left.");
  check_explicit("We counted ‸last year 40 boats.", kNotOffered);
}

TEST(ExplicitDates, NeedAFirmValue) {
  for (const char* text : {"The mill shut before 1974. It has stood empty since ‸then.",
                           "Ada Reed (born 1950) bought the mill. It burnt ‸two years later.",
                           "They cited the 1950 act. The mill shut ‸the following year.",
                           "The mill shut in 1974. It burnt ‸twenty years later."})
    EXPECT_EQ(after("Replace “", text), kNotOffered) << text;
}

TEST(ExplicitTime, LeavesQuotationsAndMarkupAlone) {
  check_explicit("She said, \"It reopened ‸yesterday.\"", kNotOffered);
  check_explicit("It reopened ‸last *Tuesday* at last.", kNotOffered);
}

TEST(ExplicitEverywhere, WritesEachDateInTheDocumentsStyle) {
  const std::string text =
      "It shut on May 2, 1974. It has stood empty since then. I saw it yesterday.";
  EXPECT_EQ(applied(text, make_all_explicit(*markdown(text))),
            "It shut on May 2, 1974. It has stood empty since May 2, 1974. "
            "I saw it on March 14, 2024.");
}

TEST(Restyle, FollowsTheOtherDatesAndAddsNoYear) {
  const std::string others = "It opened on 1 May 1850 and shut on 2 June 1974. ";
  const auto restyled = [&](const std::string& marked) { return after("Write", others + marked); };
  EXPECT_EQ(restyled("It burnt on ‸March 5th, 1980."), others + "It burnt on 5 March 1980.");
  EXPECT_EQ(restyled("It burnt on ‸1980-03-05."), others + "It burnt on 5 March 1980.");
  EXPECT_EQ(restyled("It burnt on ‸July 5."), others + "It burnt on 5 July.");
  EXPECT_EQ(restyled("It burnt on ‸5 March 1980."), kNotOffered);
  const std::string iso = "It opened on 1974-05-02 and shut on 1979-06-09. ";
  EXPECT_EQ(after("Write", iso + "It burnt on ‸1980/03/05."), iso + "It burnt on 1980-03-05.");
}

TEST(Ignore, WritesItsCommentAboveAFieldOfFrontMatter) {
  EXPECT_EQ(after("Ignore", "---\ndate: ‸2021-06-31\n---\n\nHello.\n"),
            "---\n# thence-ignore: invalid-date\ndate: 2021-06-31\n---\n\nHello.\n");
}

TEST(Ignore, PutsItsCommentWhereItSplitsNothing) {
  const std::string comment = R"(<!-- thence-ignore-at: then-than "older then the" -->)";
  const std::string slip = "It is older then the mill.";
  const std::string marked = "It is older ‸then the mill.";
  EXPECT_EQ(after("Ignore", "Hi.\r\n\r\n" + marked), "Hi.\r\n\r\n" + comment + "\r\n\r\n" + slip);
  EXPECT_EQ(after("Ignore", "Look.\n" + marked + "  \nYes."),
            "Look.\n" + slip + " " + comment + "  \nYes.");
  EXPECT_EQ(after("Ignore", "- Look.\n- " + marked), "- Look.\n- " + slip + " " + comment);
}

TEST(SwitchOff, PutsItsCommentBelowTheFrontMatter) {
  EXPECT_EQ(after("Switch", "---\ndraft: true\n\nlang: en\n---\nIt is older ‸then the mill."),
            "---\ndraft: true\n\nlang: en\n---\n<!-- thence-off: then-than -->\n\n"
            "It is older then the mill.");
}

TEST(Comments, SilenceAFindingInEveryFormat) {
  const std::string text = "We walked to the dam.\n\nIt is much older then the mill.\nWe left.\n";
  for (const std::string_view format : format_names()) {
    if (format == "docx") continue;
    const AnalysisOptions options{.format = *format_named(format)};
    const auto analysis = analyze(text, options);
    const Diagnostic finding = run_checks(*analysis, {}).at(0);
    for (const auto& edit :
         {ignore_finding(*analysis, finding), switch_check_off(*analysis, finding.code)}) {
      ASSERT_TRUE(edit) << format;
      EXPECT_TRUE(run_checks(*analyze(applied(text, {*edit}), options), {}).empty()) << format;
    }
  }
}

TEST(Ignore, SilencesOneFindingAtATimeInEveryFormat) {
  for (const std::string_view format : format_names()) {
    if (format == "docx") continue;
    const AnalysisOptions options{.format = *format_named(format)};
    std::string text =
        "We walked.\n\nIt is older then the mill. It is older then the mill. "
        "Pay on 31 April, 31 June -- or 31\nSeptember.\n";
    auto analysis = analyze(text, options);
    std::vector<Diagnostic> found = run_checks(*analysis, {});
    ASSERT_EQ(found.size(), 5U) << format;
    for (const std::ptrdiff_t chosen : {1, 2, 1, 1, 0}) {
      const auto edit = ignore_finding(*analysis, found[chosen], found);
      ASSERT_TRUE(edit) << format << "\n" << text;
      found.erase(found.begin() + chosen);
      const Splice moved = Splice::of(edit->range.start, edit->range.end, edit->text.size());
      std::vector<std::uint32_t> wanted;
      wanted.reserve(found.size());
      for (const Diagnostic& each : found) wanted.push_back(moved.moved(each.range.start));
      text = applied(text, {*edit});
      analysis = analyze(text, options);
      found = run_checks(*analysis, {});
      ASSERT_TRUE(std::ranges::equal(found, wanted, {},
                                     [](const Diagnostic& each) { return each.range.start; }))
          << format << "\n"
          << text;
    }
  }
}

TEST(SetDate, WorksWithOrWithoutProseInEveryFormatAndCanBeUndone) {
  const CalendarTime date = *parse_date("2020-02-03");
  for (const std::string_view format : format_names()) {
    if (format == "docx") continue;
    const AnalysisOptions options{.format = *format_named(format)};
    for (const std::string text : {"", "\r\n", "---\ntitle: A\n---\n", "It shut.\n\nIt fell.\n"}) {
      const auto edit = set_document_date(*analyze(text, options), date);
      ASSERT_TRUE(edit) << format << text;
      const auto dated = analyze(applied(text, {*edit}), options);
      EXPECT_EQ(dated->date.value, date) << format << text;
      const auto undo = remove_document_date(*dated);
      ASSERT_TRUE(undo) << format << text;
      EXPECT_EQ(applied(dated->source, {*undo}), text) << format;
    }
  }
}

TEST(SetDate, GoesBelowWhatMustOpenAFileWithNoProse) {
  const std::string text = "<!DOCTYPE html>\n<html></html>";
  const auto edit =
      set_document_date(*analyze(text, {.format = Format::kHtml}), *parse_date("2020"));
  EXPECT_EQ(applied(text, {edit.value()}), text + "\n\n<!-- thence-date: 2020 -->\n");
}

TEST(RemoveDate, LeavesTheProseAsItWas) {
  const auto undated = [](const std::string& text) {
    return applied(text, {remove_document_date(*markdown(text)).value()});
  };
  EXPECT_EQ(undated("It shut. <!-- thence-date: 2020 -->\nIt fell."), "It shut.\nIt fell.");
  EXPECT_EQ(undated("It shut.\n<!-- thence-date: 2020 -->\nIt fell."), "It shut.\n\nIt fell.");
  EXPECT_EQ(undated("---\n# thence-date: soon\ntitle: A\n---\nHi."), "---\ntitle: A\n---\nHi.");
  EXPECT_FALSE(remove_document_date(*markdown("It shut.")));
}

TEST(SetDate, IsOfferedOnABylineUntilTheDocumentHasADate) {
  const auto offers = [](const std::string& opening) {
    const auto analysis = analyzed(opening + "We walked there on 5 March 2020.");
    return actions_in(*analysis, {}, analysis->times.back().range).size();
  };
  EXPECT_EQ(offers(""), 1);
  EXPECT_EQ(offers("thence-date: 2021\n\n"), 0);
}

TEST(SetDate, ReplacesTheCommentThatIsThere) {
  const std::string text = "Look.\n\n<!-- thence-date: 2001 -->\n\nIt shut.";
  EXPECT_EQ(applied(text, {set_document_date(*markdown(text), *parse_date("2020-02-03")).value()}),
            "Look.\n\n<!-- thence-date: 2020-02-03 -->\n\nIt shut.");
}

TEST(SetDate, KeepsTheMarksOfThatComment) {
  const auto dated = [](const std::string& text) {
    return applied(text, {set_document_date(*markdown(text), *parse_date("2020-02-03")).value()});
  };
  EXPECT_EQ(dated("---\ntitle: A\n# Thence-Date: soon\n---\nIt shut."),
            "---\ntitle: A\n# Thence-Date: 2020-02-03\n---\nIt shut.");
  EXPECT_EQ(dated("[//]: # (thence-date:)\n\nIt shut."),
            "[//]: # (thence-date: 2020-02-03)\n\nIt shut.");
}

}  // namespace
}  // namespace thence::ide
