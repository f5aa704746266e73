#include "checks/draft.h"
#include "checks/findings.h"
#include "checks/registry.h"
#include "checks/rewrite.h"

namespace thence::checks {
namespace {

void run(const Draft& draft, Findings& findings) {
  for (const ThenOrThan& word : draft.analysis().thens_and_thans) {
    const Parse& parse = draft.parse(word.place.sentence);
    if (parse.folded(word.place.token) != "then" || word.than_probability < 0.98F) continue;
    findings.add(draft.range(word.place), R"(A comparison takes "than", not "then".)")
        .fixes.push_back(change_word(draft, word.place, "than"));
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

}  // namespace thence::checks
