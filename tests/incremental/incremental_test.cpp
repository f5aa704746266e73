#include <gtest/gtest.h>

#include <random>
#include <sstream>

#include "support/fixture.h"

namespace thence {
namespace {

std::string summary(const Analysis& analysis) {
  std::ostringstream out;
  for (const Time& time : analysis.times) out << time.range.start << time.value << '\n';
  for (const Then& then : analysis.thens) {
    out << then.range.start << name(then.then_class) << then.confidence();
    out << (then.antecedent ? then.antecedent->range.start : 0) << '\n';
  }
  for (const Event& event : analysis.events) {
    out << event.range.start << name(event.anchor) << event.reference << name(event.basis) << '\n';
  }
  for (const Link& link : analysis.links) out << link.from << name(link.order) << link.to << '\n';
  return out.str();
}

std::string chapters(int count) {
  std::string text;
  for (int n = 0; n < count; ++n) {
    text += "Mill " + std::to_string(n) + " shut on 5 May " + std::to_string(1900 + n) +
            ". Two days later it burnt, and then it fell. It has stood empty since then.\n\n";
  }
  return text;
}

TEST(Document, AfterAnyEditEqualsAFreshOpen) {
  std::mt19937 random(11);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  const std::array pieces{"",
                          "",
                          "then ",
                          "\n\n",
                          "\n```\n",
                          "`",
                          "\"",
                          ". ",
                          "1999",
                          "😀",
                          " last Friday ",
                          "\r\n",
                          "---\ndate: 2020-02-02\n---\n"};
  for (const Format format : {Format::kText, Format::kMarkdown}) {
    Document document;
    std::string text = chapters(4);
    const auto boundary = [&](std::size_t at) {
      while (at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
      return std::min(at, text.size());
    };
    for (int edit = 0; edit < 150; ++edit) {
      const std::size_t start = random() % 8 == 0 ? 0 : boundary(random() % (text.size() + 1));
      text.replace(start, boundary(start + random() % 8) - start, pieces[random() % pieces.size()]);
      ASSERT_EQ(summary(*document.analyze(text, {.format = format})),
                summary(*analyze(text, {.format = format})))
          << text;
    }
  }
}

TEST(Document, ParsesOnlyTheSentenceThatChanged) {
  Document document;
  const auto before = document.analyze("It shut in 1974. It stood empty.", {});
  const auto after = document.analyze("It shut in 1975. It stood empty.", {});
  EXPECT_NE(before->facts[0], after->facts[0]);
  EXPECT_EQ(before->facts[1], after->facts[1]);
}

TEST(Document, InSlicesAndOnSeveralThreadsEqualsAFreshOpen) {
  const std::string text = chapters(150);
  Document document;
  int slices = 0;
  std::shared_ptr<const Analysis> analysis;
  do {
    analysis = document.analyze(text, {}, {.threads = 3, .budget = 1500});
    ASSERT_LT(++slices, 10);
  } while (!analysis->complete);
  EXPECT_GT(slices, 1);
  EXPECT_EQ(summary(*analysis), summary(*analyze(text)));
}

TEST(Document, CanBeCancelledAndGoOn) {
  const std::string text = chapters(10);
  Document document;
  int asked = 0;
  EXPECT_EQ(document.analyze(text, {}, {.cancelled = [&] { return ++asked > 5; }}), nullptr);
  EXPECT_EQ(summary(*document.analyze(text, {})), summary(*analyze(text)));
}

TEST(Document, MayBeEmpty) {
  for (const char* text : {"", " \n\n", ".", "then"})
    EXPECT_TRUE(analyze(text)->links.empty()) << text;
}

}  // namespace
}  // namespace thence
