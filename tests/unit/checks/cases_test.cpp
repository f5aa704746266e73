// Runs the tables in cases/, one for each check. A line is a document:
//
//   [2024-03-15] It will open in «2019». => It was to open in 2019.
//
// The date is optional, and "\n" breaks a line. The check must find each marked range and nothing
// else, and no other check may warn. What follows "=>" is the result of one of the fixes. A line
// that starts with "? " wants `information` from the check at each marked range, and nowhere else.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <ranges>

#include "checks/check.h"
#include "support/fixture.h"

namespace thence {
namespace {

struct Case {
  std::string date;
  std::string marked;
  std::vector<std::string> fixed;
  Severity severity = Severity::kWarning;
};

Case parse_case(std::string line) {
  for (std::size_t at = 0; (at = line.find("\\n", at)) != std::string::npos;)
    line.replace(at, 2, "\n");
  Case result;
  if (line.starts_with("? ")) {
    result.severity = Severity::kInformation;
    line.erase(0, 2);
  }
  if (line.starts_with('[')) {
    result.date = line.substr(1, line.find(']') - 1);
    line.erase(0, line.find(']') + 2);
  }
  for (std::size_t at = 0; (at = line.rfind(" => ")) != std::string::npos; line.erase(at)) {
    result.fixed.push_back(line.substr(at + 4));
  }
  result.marked = line;
  return result;
}

std::string applied(std::string text, const Fix& fix) {
  EXPECT_TRUE(std::ranges::is_sorted(fix.edits, {}, &Edit::range));
  for (const Edit& edit : std::views::reverse(fix.edits))
    text.replace(edit.range.start, edit.range.size(), edit.text);
  return text;
}

class Checks : public testing::TestWithParam<const Check*> {
 protected:
  static std::vector<Diagnostic> findings(std::string_view text, std::string_view date,
                                          Severity quietest = Severity::kWarning) {
    const CheckSettings settings{
        .severities = {{std::string(GetParam()->name), Severity::kWarning}}};
    std::vector<Diagnostic> all = run_checks(*analyzed(text, date), settings);
    std::erase_if(all, [&](const Diagnostic& each) {
      return each.severity > (each.code == GetParam()->name ? quietest : Severity::kWarning);
    });
    return all;
  }

  // What is wrong with the outcome, or nothing.
  static std::string faults(const Case& example) {
    const Fixture fixture(example.marked);
    const std::vector<Diagnostic> found = findings(fixture.text, example.date, example.severity);
    std::string faults = found.size() < fixture.ranges.size() ? "missed. " : "";
    std::vector<std::string> results;
    for (const Diagnostic& each : found) {
      const auto holds = [&](Range range) { return range.overlaps(each.range); };
      if (each.code != GetParam()->name || each.severity != example.severity ||
          std::ranges::none_of(fixture.ranges, holds) || found.size() > fixture.ranges.size()) {
        faults += "unwanted " + std::string(each.code) + ": " + each.message + " ";
      }
      for (const Fix& fix : each.fixes) {
        results.push_back(applied(fixture.text, fix));
        if (findings(results.back(), example.date, example.severity).size() >= found.size())
          faults += "not cleared by: " + results.back() + " ";
      }
    }
    for (const std::string& wanted : example.fixed) {
      if (found.empty() || std::ranges::count(results, wanted) > 0) continue;
      faults += "no fix gives \"" + wanted + "\" among:";
      for (const std::string& result : results) faults += " \"" + result + "\"";
    }
    return faults;
  }
};

TEST_P(Checks, HoldOnTheirTables) {
  std::ifstream table("tests/unit/checks/cases/" + std::string(GetParam()->name) + ".txt");
  int count = 0;
  for (std::string line; std::getline(table, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    ++count;
    const std::string wrong = faults(parse_case(line));
    EXPECT_TRUE(wrong.empty()) << "CASE " << line << "\n  FAULT " << wrong;
  }
  EXPECT_GT(count, 0);
}

TEST_P(Checks, HoldOnTheirDocumentedExamples) {
  const Check& check = *GetParam();
  EXPECT_FALSE(check.what.empty() || check.why.empty());
  EXPECT_EQ(faults({std::string(check.date), std::string(check.flagged), {}}), "");
  EXPECT_EQ(faults({std::string(check.date), std::string(check.accepted), {}}), "");
  const Fixture flagged(check.flagged);
  const std::vector<Diagnostic> found = findings(flagged.text, check.date);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(slice(flagged.text, found[0].range), slice(flagged.text, flagged.ranges.at(0)));
}

INSTANTIATE_TEST_SUITE_P(Each, Checks, testing::ValuesIn(all_checks().begin(), all_checks().end()),
                         [](const auto& test) {
                           std::string name(test.param->name);
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace thence
