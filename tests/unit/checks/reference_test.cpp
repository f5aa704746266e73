// Writes the part of docs/checks.md that comes from the checks' own text, and fails if the
// committed page differs.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "checks/check.h"

namespace thence {
namespace {

constexpr const char* kPage = "docs/checks.md";
constexpr std::string_view kMark =
    "<!-- The rest of this page is generated from core/checks. -->\n";

std::string generated() {
  std::string page =
      "\n## Severities\n\nAn empty cell is as in `default`.\n\n"
      "| check | `default` | `news` | `history` | `fiction` | `docs` |\n| --- | --- | --- | --- | "
      "--- | --- |\n";
  for (const Check* check : all_checks()) {
    page += fmt::format("| [`{0}`](#{0}) | {1} |", check->name, name(check->severity));
    for (const Profile profile :
         {Profile::kNews, Profile::kHistory, Profile::kFiction, Profile::kDocs}) {
      const Severity severity = severity_in(profile, *check);
      page += severity == check->severity ? " |" : fmt::format(" {} |", name(severity));
    }
    page += "\n";
  }
  for (const Check* check : all_checks()) {
    page += fmt::format("\n## {}\n\n{} {}\n\n```text\n{}Flagged:  {}\nAccepted: {}\n```\n",
                        check->name, check->what, check->why,
                        check->date.empty() ? "" : fmt::format("Dated:    {}\n", check->date),
                        check->flagged, check->accepted);
  }
  return page;
}

TEST(ReferencePage, IsUpToDate) {
  std::stringstream file;
  file << std::ifstream(kPage).rdbuf();
  const std::string committed = file.str();
  const std::size_t mark = committed.find(kMark);
  ASSERT_NE(mark, std::string::npos);
  const std::string wanted = committed.substr(0, mark + kMark.size()) + generated();
  if (std::getenv("THENCE_UPDATE_SNAPSHOTS")) {
    std::ofstream(kPage) << wanted;
    return;
  }
  EXPECT_TRUE(committed == wanted)
      << kPage << " is stale. Run:\n"
      << "  THENCE_UPDATE_SNAPSHOTS=1 ctest --preset release -R checks.ReferencePage";
}

}  // namespace
}  // namespace thence
