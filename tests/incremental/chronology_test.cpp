// Edits whole stories as a writer revises them, by moving, cutting and redating what they tell.
// Stories tie distant sentences together far more than the made-up manuscripts do.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "base/words.h"
#include "checks/checker.h"
#include "chronology/conflict.h"
#include "document/document.h"
#include "manuscript.h"
#include "summary.h"

namespace thence {
namespace {

// One text for each folder of the project's own works.
std::vector<std::string> stories() {
  std::vector<std::filesystem::path> paths;
  for (const auto& file : std::filesystem::recursive_directory_iterator("tests/eval/cases/works")) {
    if (file.path().extension() == ".md") paths.push_back(file.path());
  }
  std::ranges::sort(paths);
  std::vector<std::string> texts;
  for (std::size_t n = 0; n < paths.size(); ++n) {
    if (n == 0 || paths[n].parent_path() != paths[n - 1].parent_path()) texts.emplace_back();
    std::ostringstream text;
    text << std::ifstream(paths[n]).rdbuf() << "\n";
    texts.back() += text.str();
  }
  return texts;
}

class Reviser {
 public:
  explicit Reviser(std::uint32_t seed) : random_(seed) {}

  Manuscript::Change change(std::string_view text) {
    const std::string_view end = below(3) == 0 ? "\n\n" : below(3) == 0 ? " " : ". ";
    const Range part = part_of(text, end);
    const std::string other(slice(text, part_of(text, end)));
    switch (below(4)) {
      case 0:
        return {part, ""};
      case 1:
        return {{part.start, part.start}, other};
      case 2:
        return {part, other};
      default:
        const auto digit = static_cast<std::uint32_t>(
            std::find_if(text.begin() + part.start, text.end() - 1, is_ascii_digit) - text.begin());
        const std::uint32_t at =
            digit + (digit + 4 < text.size() && is_ascii_digit(text[digit + 3]) ? 2 + below(2) : 0);
        return {{at, at + 1}, std::to_string(below(10))};
    }
  }

 private:
  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }

  // A paragraph, a sentence or a word, with what ends it.
  Range part_of(std::string_view text, std::string_view end) {
    const auto after = [&](std::size_t from) {
      return static_cast<std::uint32_t>(std::min(text.find(end, from), text.size() - end.size()) +
                                        end.size());
    };
    const std::uint32_t start = below(40) == 0 ? 0 : after(below(text.size()));
    return {start, after(start)};
  }

  std::mt19937 random_;
};

TEST(Revising, LeavesTheChronologyAsAFreshOpenGivesIt) {
  constexpr int kEditsAStory = 20;
  const std::vector<std::string> texts = stories();
  ASSERT_FALSE(texts.empty());
  std::size_t conflicts = 0;
  for (int round = 0; round * kEditsAStory < edits_to_make(160); ++round) {
    const AnalysisOptions options{.format = Format::kMarkdown, .detail = Detail::kEvents};
    Document document(texts[round % texts.size()], options);
    const Analysis& analysis = *document.analysis();
    Checker checker;
    checker.run(analysis, *document.update(), {});
    Reviser reviser(round);
    for (int n = 0; n < kEditsAStory; ++n) {
      const auto [range, text] = reviser.change(analysis.source);
      document.edit(range, text);
      const std::vector<Diagnostic> findings = checker.run(analysis, *document.update(), {});
      const auto fresh = analyze(analysis.source, options, {.parsed = analysis.parsed});
      ASSERT_TRUE(same_lines(summary(analysis) + summary(findings),
                             summary(*fresh) + summary(run_checks(*fresh, {}))))
          << "\nround " << round << ", edit " << n << " put «" << text << "» at " << range.start;
      conflicts += analysis.chronology.conflicts().size();
    }
  }
  EXPECT_GT(conflicts, 0U);
}

TEST(Revising, KeepsTheSerialOfADistantConflict) {
  std::string text = "The mill was quiet.\n\n";
  for (int n = 0; n < 40; ++n) text += "It rained.\n\n";
  text += "Ada Quill was born in 1900. In 1950, aged 30, Ada Quill left York.\n";
  Document document(text, {.detail = Detail::kEvents});
  const auto serial = [&] {
    document.update();
    return document.analysis()->chronology.conflicts().at(0).serial;
  };
  const std::uint64_t first = serial();
  document.edit({0, 0}, "Tom Reed came in 1920.\n\n");
  EXPECT_EQ(serial(), first);
  const auto york = static_cast<std::uint32_t>(document.analysis()->source.find("York"));
  document.edit({york, york + 4}, "Hull");
  EXPECT_NE(serial(), first);
}

}  // namespace
}  // namespace thence
