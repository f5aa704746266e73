// Runs the examples that stand beside each rule, through the grammar and the evaluator alone.
#include <gtest/gtest.h>

#include <sstream>
#include <string>

#include "timex/rule.h"
#include "timex/time.h"

namespace thence {
namespace {

// The tagger is taken to support every match.
std::string values_in(const std::string& text) {
  Parse parse{tokenize(text)};
  parse.words.resize(parse.size(), {.time_probability = 1});
  const auto size = static_cast<std::uint32_t>(text.size());
  const Block block{.text = text, .pieces = {{{0, size}, {0, size}}}};
  const PlacedSentence sentence{&parse, &block};
  const std::vector<TimeExpression> found = find_times(parse);
  const DocumentDate date{from_timex("2024-03-15")};
  grammar::ConventionCounts counts;
  std::vector<Time> times;
  for (const TimeExpression& expression : found) {
    counts.count(expression.meaning, date, 1);
    times.push_back(unevaluated(sentence, 0, expression));
  }
  if (!times.empty()) evaluate_times({&sentence, 1}, times, 0, date, counts.conventions(date));
  std::string values;
  for (const Time& time : times) {
    values += (values.empty() ? "" : " ") + time.value;
  }
  return values.empty() ? "none" : values;
}

TEST(Rules, EveryExampleHasItsValue) {
  for (const auto subject : grammar::all_rules()) {
    for (const grammar::Rule& rule : subject) {
      EXPECT_FALSE(rule.examples.empty()) << rule.pattern;
      std::istringstream examples{std::string(rule.examples)};
      for (std::string example; std::getline(examples >> std::ws, example, ';');) {
        const std::size_t equals = example.find(" = ");
        EXPECT_EQ(values_in(example.substr(0, equals)), example.substr(equals + 3)) << example;
      }
    }
  }
}

// The dev preset's assertions also see that no rule reads a field that is missing.
TEST(Rules, HugeNumbersAndMissingYearsGiveNoWildValue) {
  for (const char* text :
       {"12:00 UTC+999999999", "999999999 999999999", "999999999,500 years", "20240305T999999999",
        "next Friday BC", "a six billion -31 old", "nine billion ninety", "nine billion AD"}) {
    const std::string values = values_in(text);
    EXPECT_EQ(values.find('+'), std::string::npos) << text << ": " << values;
    EXPECT_EQ(values.find("BC"), std::string::npos) << text << ": " << values;
  }
}

TEST(Rules, ARunOfDataIsNotSearched) {
  std::string run;
  while (run.size() < 8000) run += "1,";
  EXPECT_EQ(values_in("5 March 2020: " + run), "2020-03-05");
  EXPECT_EQ(values_in("5 March 2020: " + run + run), "none");
}

TEST(Rules, PatternsAreWellFormed) {
  for (const auto subject : grammar::all_rules()) {
    for (const grammar::Rule& rule : subject) {
      const std::string_view pattern = rule.pattern;
      EXPECT_LT(std::ranges::count(pattern, ' '), grammar::kMaxElements) << pattern;
      EXPECT_EQ(rule.makes == grammar::kPair, rule.build_first != nullptr) << pattern;
      for (auto at = pattern.find('<'); at != std::string_view::npos;
           at = pattern.find('<', at + 1)) {
        const std::string_view name = pattern.substr(at + 1, pattern.find('>', at) - at - 1);
        EXPECT_EQ(std::ranges::count(grammar::kCategoryNames, name), 1) << pattern;
      }
    }
  }
}

}  // namespace
}  // namespace thence
