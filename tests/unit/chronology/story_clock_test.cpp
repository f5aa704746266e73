// The days of undated stories.
#include "chronology/story_clock.h"

#include <gmock/gmock.h>

#include "support/fixture.h"

namespace thence {
namespace {

std::string day_of(const Analysis& analysis, Range verb) {
  const auto event = std::ranges::find(analysis.events, verb, &Event::range);
  if (event == analysis.events.end()) return "no event";
  const SentenceId sentence = event->place.sentence;
  const SentenceFacts& facts = analysis.facts(sentence);
  const StoryClock& clock = analysis.chronology.clock();
  const auto time = clock.time_of(analysis.passage, sentence, facts,
                                  facts.occurrence_at(event->clause->predicate).value());
  if (!time) return "none";
  if (!time->is_counted) return "long ago";
  const auto date = clock.calendar_of(*time);
  return std::to_string(time->day) + (date ? "=" + to_timex(*date) : "");
}

// That of each marked verb, with its weekday or date where the story gives one.
std::string days(std::string_view marked) {
  const Fixture fixture(marked);
  const auto analysis = analyze(fixture.text, {.format = Format::kMarkdown});
  std::string shown;
  for (const Range verb : fixture.ranges)
    shown += (shown.empty() ? "" : " ") + day_of(*analysis, verb);
  return shown;
}

TEST(StoryClock, CarriesTheDayAndTheWeekday) {
  EXPECT_EQ(days("Nora «arrived» on a Monday. She «unpacked». Three days later the letter «came». "
                 "The next morning she «burned» it. On Sunday she «left»."),
            "1=XXXX-WXX-1 1=XXXX-WXX-1 4=XXXX-WXX-4 5=XXXX-WXX-5 7=XXXX-WXX-7");
}

TEST(StoryClock, LearnsEarlierWeekdaysFromALaterOne) {
  EXPECT_EQ(days("Nora «arrived». Two days later, on the Friday, she «left»."),
            "1=XXXX-WXX-3 3=XXXX-WXX-5");
}

TEST(StoryClock, StaysWhereItIsForSpeechPlansAndThePastPerfect) {
  EXPECT_EQ(days("On Wednesday Nora «rang» the bank. She had «written» on Monday. \"I will come on "
                 "Friday,\" she said. She «hung» up. The next day it «snowed»."),
            "1=XXXX-WXX-3 -1=XXXX-WXX-1 1=XXXX-WXX-3 2=XXXX-WXX-4");
}

TEST(StoryClock, IsNotMovedByWhatIsExpected) {
  EXPECT_EQ(days("On Wednesday Nora «came». The trouble was that the bishop was coming on Sunday. "
                 "The next day she «dug»."),
            "1=XXXX-WXX-3 2=XXXX-WXX-4");
}

TEST(StoryClock, IsNotMovedByAHabit) {
  EXPECT_EQ(days("The next day he «reached» the house. It was cold even in summer. At seventy, one "
                 "gets up early in the morning. He «knocked»."),
            "2 2");
}

TEST(StoryClock, PassesMidnight) {
  EXPECT_EQ(
      days("The next day they «sailed». That night it «rained». In the morning they «landed»."),
      "2 2 3");
  EXPECT_EQ(days("The next day they «left» at 10 p.m. Three hours later the engine «failed»."),
            "2 3");
}

TEST(StoryClock, CountsTimeThatGoesBy) {
  EXPECT_EQ(days("The next day he «fell» ill. Three weeks passed. He «opened» the shop."), "2 23");
}

TEST(StoryClock, StepsOutForAFlashbackAndBack) {
  const std::string story =
      "The next day Nora «walked» to the pier.\n\n* * *\n\nTwelve years earlier she had stood "
      "there. Her father «waved».\n\nThe boat «sank».\n\n* * *\n\nNora «turned» for home.\n";
  EXPECT_EQ(days(story), "2 long ago long ago 2");
  std::string saved_on_windows;
  for (const char c : story) saved_on_windows += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(days(saved_on_windows), "2 long ago long ago 2");
}

TEST(StoryClock, EndsAShortFlashbackWithItsParagraph) {
  EXPECT_EQ(days("The next day Nora «walked» to the pier.\n\nYears before, her father «built» it. "
                 "He «painted» it green.\n\nShe «turned» for home.\n"),
            "2 long ago long ago 2");
}

TEST(StoryClock, ComesBackFromAMemoryThatRanOn) {
  EXPECT_EQ(
      days("The next day she «saw» the river. It had flooded twenty years ago.\n\nHer mother "
           "fell ill. The following spring she died.\n\n# Two\n\nThe next day she «baked».\n"),
      "2 3");
}

TEST(StoryClock, TakesTheDayThatAHeadingNames) {
  EXPECT_EQ(days("Nora «arrived».\n\n## Day 9\n\nShe «swam». The next day she «left».\n"),
            "1 9 10");
}

TEST(StoryClock, IsSetByAComment) {
  EXPECT_EQ(days("Nora «arrived».\n\n<!-- thence-scene: day 9 -->\n\nShe «swam». The next day she "
                 "«left».\n"),
            "1 9 10");
  EXPECT_EQ(
      days("<!-- thence-scene: 12 March 1931 -->\n\nI «arrived». Three days later I «swam». On "
           "Tuesday I «left».\n"),
      "1=1931-03-12 4=1931-03-15 6=1931-03-17");
}

TEST(StoryClock, DoesNotRunInAHistory) {
  EXPECT_EQ(days("The mill opened in 1850. It burned in 1871. The next day the owner «fled»."),
            "none");
}

}  // namespace
}  // namespace thence
