#include "text/sentence.h"

#include <gtest/gtest.h>

#include "text/sentence_splitter.h"

namespace thence {
namespace {

std::string tokens(std::string_view text) {
  const Sentence sentence = tokenize(text);
  std::string joined;
  for (TokenId id = 0; id < sentence.size(); ++id) {
    joined += (id > 0 ? " " : "") + std::string(sentence.written(id));
  }
  return joined;
}

// The bars mark the breaks.
void check_sentences(std::string_view marked) {
  std::string text(marked);
  std::erase(text, '|');
  std::string found;
  for (const Span span : split_sentences(text)) {
    found += (found.empty() ? "" : " |") + std::string(slice(text, span));
  }
  EXPECT_EQ(found, marked);
}

TEST(Sentences, FullStopsWithinADateEndNone) {
  check_sentences("It came on 5. March 2021 by post. |Bern, 25. 03. 2021. |Ring ext. 2015.");
  check_sentences("He was 5. |March came. |He was 6. |March 2021 was wet.");
  check_sentences("1. |March 2021");
}

TEST(Tokens, PartCliticsWithEitherApostrophe) {
  EXPECT_EQ(tokens("She didn't, and Zoë’s won’t."), "She did n't , and Zoë ’s wo n’t .");
  EXPECT_EQ(tokens("O'Brien cannot"), "O'Brien can not");
}

TEST(Tokens, KeepNumbersWholeButPartThemAtDashes) {
  EXPECT_EQ(tokens("1,200.5 at 3:30pm, 03/04/2021"), "1,200.5 at 3:30 pm , 03/04/2021");
  EXPECT_EQ(tokens("1914–18, a five-year war--then"), "1914 – 18 , a five - year war -- then");
}

TEST(Tokens, KeepAnAbbreviationsFullStop) {
  EXPECT_EQ(tokens("Mr. Li left the U.S. on Jan. 5 at 4 p.m."),
            "Mr. Li left the U.S. on Jan. 5 at 4 p.m.");
  EXPECT_EQ(tokens("He said no."), "He said no .");
}

TEST(Tokens, KeepAnAddressWhole) {
  EXPECT_EQ(tokens("(see https://example.org/then/2019-02-31)."),
            "( see https://example.org/then/2019-02-31 ) .");
}

TEST(Tokens, FoldCapitalsQuotesAndDashes) {
  EXPECT_EQ(fold("It’S"), "it's");
  EXPECT_EQ(fold("``"), "\"");
  EXPECT_EQ(fold("—"), "--");
}

TEST(Sentences, RunOnPastAbbreviationsAndInitials) {
  check_sentences("Dr. Amin met J. A. Roe of Acme Inc. Europe on Mar. 3. |They argued.");
  check_sentences("The U.S. Senate rose.");
}

TEST(Sentences, EndAtAnAbbreviationBeforeAnOpeningWord) {
  check_sentences("She moved to the U.S. |The job began at 9 a.m. |Then it rained.");
  check_sentences("He said no. |Maria left.");
}

TEST(Sentences, KeepAQuestionWithItsSpeaker) {
  check_sentences("“Who is it?” she asked. |“Only me!” |He came in.");
}

TEST(Sentences, AreSplitPastTheLongestThatIsParsed) {
  std::string text;
  for (int n = 0; n < 9000; ++n) text += n % 50 == 0 ? "word, " : "word ";
  std::size_t count = 0;
  for (const Span span : split_sentences(text)) {
    const std::size_t size = tokenize(slice(text, span)).size();
    EXPECT_LE(size, kMaxSentenceTokens);
    count += size;
  }
  EXPECT_EQ(count, 9180U);
}

TEST(Sentences, AreTheSameWhereverTheSplittingStarts) {
  std::string text;
  for (int n = 0; n < 30; ++n) {
    text += "Dr. Roe came on 5. March 2021. “Why?” she asked. ";
    for (int word = 0; word < 20 * n; ++word) text += n % 2 == 0 ? "1 (2.) " : "didn't, ";
  }
  const std::vector<Span> all = split_sentences(text);
  for (const Span span : all) EXPECT_EQ(SentenceSplitter(text, span.start).next(), span);
}

TEST(Sentences, AreAllFoundInALongBlock) {
  std::string text;
  for (int n = 0; n < 3000; ++n) text += "Ms. Örn came “home.” ";
  EXPECT_EQ(split_sentences(text).size(), 3000U);
}

}  // namespace
}  // namespace thence
