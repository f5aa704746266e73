#include "checks/draft.h"
#include "checks/findings.h"
#include "checks/registry.h"
#include "checks/rewrite.h"

namespace thence::checks {
namespace {

void run(const Draft& draft, Findings& findings) {
  for (const ThenOrThan& word : draft.analysis().thens_and_thans) {
    const Parse& parse = draft.parse(word.place.sentence);
    if (parse.folded(word.place.token) != "than" || word.than_probability > 0.02F) continue;
    findings
        .add(draft.range(word.place),
             R"(Nothing is compared here, so the word is "then", not "than".)")
        .fixes.push_back(change_word(draft, word.place, "then"));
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

}  // namespace thence::checks
