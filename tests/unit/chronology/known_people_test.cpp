// What the settings tell of people.
#include <gmock/gmock.h>

#include "checks/check.h"
#include "support/fixture.h"

namespace thence {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> findings(std::string text, const KnownPerson& person) {
  const auto analysis = analyze(std::move(text), {.people = {person}});
  std::vector<std::string> messages;
  for (const Diagnostic& found : run_checks(*analysis, {})) messages.push_back(found.message);
  return messages;
}

KnownPerson edith() {
  return {.name = "Edith Crane",
          .aliases = {"Birdie", "the Captain"},
          .born = *parse_date("1850-03-05"),
          .died = *parse_date("1920-01-09")};
}

TEST(KnownPeople, HaveTheirAgesChecked) {
  EXPECT_THAT(findings("In June 1880 Edith Crane was 45.", edith()),
              ElementsAre(HasSubstr("born on Tuesday 5 March 1850, and so was 30")));
  EXPECT_THAT(findings("In June 1880 Edith Crane was 30.", edith()), IsEmpty());
}

TEST(KnownPeople, AreKnownByTheirAliases) {
  EXPECT_THAT(findings("In June 1880 Birdie was 45.", edith()),
              ElementsAre(HasSubstr("Edith Crane")));
  EXPECT_THAT(findings("In June 1880 the Captain was 45.", edith()),
              ElementsAre(HasSubstr("Edith Crane")));
  EXPECT_THAT(findings("In June 1880 Tom Crane was 45.", edith()), IsEmpty());
}

TEST(KnownPeople, DoNothingAfterTheirDeath) {
  EXPECT_THAT(findings("In 1925 Edith Crane sailed to Lima.", edith()),
              ElementsAre(HasSubstr("1920")));
}

}  // namespace
}  // namespace thence
