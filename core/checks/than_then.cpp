#include "checks/findings.h"
#include "checks/reading.h"
#include "checks/registry.h"
#include "checks/rewrite.h"

namespace thence {
namespace {

void run(const Reading& reading, Findings& findings) {
  for (const ThenOrThan& word : reading.analysis().thens_and_thans) {
    const Parse& parse = reading.parse(word.place.sentence);
    if (parse.folded(word.place.token) != "than" || word.than_probability > 0.02F) continue;
    const Range range = reading.range(word.place);
    findings.add(range, R"(Nothing is compared here, so the word is "then", not "than".)")
        .fixes.push_back(change_to(range, in_case_of(parse.written(word.place.token), "then")));
  }
}

}  // namespace

const Check kThanThen{
    .name = "than-then",
    .what = R"(Finds "than" typed for "then".)",
    .why = R"("Then" tells when and "than" compares. A spelling checker passes both.)",
    .flagged = "Save the file and «than» close the window.",
    .accepted = "It is quicker to save the file than to print it.",
    .run = run,
};

}  // namespace thence
