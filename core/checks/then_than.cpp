#include "checks/findings.h"
#include "checks/reading.h"
#include "checks/registry.h"
#include "checks/rewrite.h"

namespace thence {
namespace {

void run(const Reading& reading, Findings& findings) {
  for (const ThenOrThan& word : reading.analysis().thens_and_thans) {
    const Parse& parse = reading.parse(word.place.sentence);
    if (parse.folded(word.place.token) != "then" || word.than_probability < 0.98F) continue;
    const Range range = reading.range(word.place);
    findings.add(range, R"(A comparison takes "than", not "then".)")
        .fixes.push_back(change_to(range, in_case_of(parse.written(word.place.token), "than")));
  }
}

}  // namespace

const Check kThenThan{
    .name = "then-than",
    .what = R"(Finds "then" typed for "than".)",
    .why = R"("Then" tells when and "than" compares. A spelling checker passes both.)",
    .flagged = "The new bridge is longer «then» the old one.",
    .accepted = "The bridge was longer then, and made of wood.",
    .run = run,
};

}  // namespace thence
