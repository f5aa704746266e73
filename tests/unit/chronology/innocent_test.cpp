// Consistent stories whose people and times are easily mistaken for one another.
#include <gmock/gmock.h>

#include "checks/check.h"
#include "support/fixture.h"

namespace thence {
namespace {

std::vector<std::string> findings(std::string_view text) {
  const auto analysis = analyzed(text);
  std::vector<std::string> messages;
  for (const Diagnostic& found : run_checks(*analysis, {})) messages.push_back(found.message);
  return messages;
}

TEST(InnocentStories, DrawNoFinding) {
  for (const char* text :
       {"A boy named Anton followed in 1906 and died of fever. The next boy was given his name.\n\n"
        "Anton died in September 1988, at the age of 79.",
        "On Monday Vera Holm came home. Vera Holm was 47. The next day it rained. It had flooded "
        "thirty-two years ago.\n\nThe dog woke the house. Vera Holm was 15.",
        "The society was formed in 1981, on the centenary of the fall.",
        "The express got him in at ten past midnight."})
    EXPECT_THAT(findings(text), testing::IsEmpty()) << text;
}

}  // namespace
}  // namespace thence
