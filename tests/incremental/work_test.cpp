// After any edit to any file of a work, the result equals that of a fresh open.
#include <gtest/gtest.h>

#include <algorithm>

#include "base/utf8.h"
#include "checks/checker.h"
#include "document/document.h"
#include "manuscript.h"
#include "summary.h"
#include "work/merge_findings.h"

namespace thence {
namespace {

constexpr int kEditsAWork = 30;
const CheckSettings kSettings = settings_for_work({.profile = Profile::kDocs});
const AnalysisOptions kOptions{.detail = Detail::kEvents};

class Book {
 public:
  explicit Book(std::uint32_t seed) : dice_(Format::kText, seed), next_seed_(1000 * seed) {
    for (std::uint32_t n = 2 + dice_.below(4); n > 0; --n) add_file();
  }

  void change() {
    const std::uint32_t roll = dice_.below(30);
    const std::size_t at = dice_.below(files_.size());
    if (roll == 0) return add_file();
    if (roll == 1 && files_.size() > 1) {
      files_.erase(files_.begin() + static_cast<std::ptrdiff_t>(at));
    } else if (roll == 2) {
      std::swap(files_[at], files_.front());
    } else if (roll == 3) {
      files_[at].text.clear();
    } else if (roll == 4) {
      const std::string date = "thence-date: " + std::to_string(1990 + dice_.below(30)) + "-03-15";
      files_[at].text.insert(0, comment_in(files_[at].format, date) + "\n\n");
    } else if (roll == 5) {
      files_[at].name = new_name();
    } else if (roll == 6) {
      files_[at].is_included = !files_[at].is_included;
    } else {
      files_[at].edit();
    }
  }

  bool chance(std::size_t one_in) { return dice_.below(one_in) == 0; }

  std::vector<SourceFile> sources() const {
    std::vector<SourceFile> sources;
    for (const File& file : files_) {
      const bool is_included = file.is_included && !sources.empty();
      sources.push_back({file.name,
                         file.text,
                         {.format = file.format, .file_name = file.name},
                         is_included ? std::optional<std::size_t>(0) : std::nullopt});
    }
    return sources;
  }

 private:
  struct File {
    std::string name;
    Format format;
    Manuscript writer;
    bool is_included;
    std::string text;
    std::size_t usual_size = 0;

    void edit() {
      if (text.empty()) {
        text = writer.document(5);
        return;
      }
      auto [range, replacement] = writer.change(text, usual_size);
      while (range.start > 0 && continues_character(text[range.start])) --range.start;
      while (continues_character(text[range.end])) ++range.end;
      text.replace(range.start, range.size(), replacement);
    }
  };

  // A date in a file's name is the file's date.
  std::string new_name() { return (chance(4) ? "2024-03-15-" : "") + std::to_string(++next_seed_); }

  void add_file() {
    const std::vector<Format> formats = editable_formats();
    const Format format = formats[dice_.below(formats.size())];
    const std::string name = new_name();
    File file{name, format, {format, next_seed_}, chance(3)};
    file.text = file.writer.document(chance(4) ? 60 : 12);
    file.usual_size = file.text.size();
    files_.insert(files_.begin() + dice_.below(files_.size() + 1), std::move(file));
  }

  Manuscript dice_;
  std::uint32_t next_seed_;
  std::vector<File> files_;
};

std::string result_of(const Analysis& analysis, const std::vector<Diagnostic>& findings) {
  std::string files;
  for (const WorkFile& file : analysis.files) {
    files += file.id + " " + std::to_string(file.range.start) + " " +
             std::to_string(file.range.end) + " " + file.day_value + " " +
             std::to_string(file.date.range.value_or(Range()).start) + "\n";
  }
  return files + analysis.source + summary(analysis) + summary(findings);
}

TEST(EditsAcrossAWork, LeaveTheAnalysisAndFindingsAsAFreshOpenGivesThem) {
  for (int edit = 0; edit < edits_to_make(300); edit += kEditsAWork) {
    Book book(edit + 1);
    Document document("", kOptions);
    Checker checker;
    const auto update = [&](const Effort& effort) {
      const std::optional<Revision> revision = document.update(effort);
      return revision ? checker.run(*document.analysis(), *revision, kSettings)
                      : std::vector<Diagnostic>();
    };
    for (int n = 0; n < kEditsAWork; ++n) {
      // Edits that come faster than the analysis are merged, whatever files they are in.
      while (book.chance(4)) {
        book.change();
        document.set_files(book.sources());
        if (book.chance(2)) update({.budget = 1});
      }
      book.change();
      document.set_files(book.sources());
      const std::vector<Diagnostic> findings = update({});
      // A parse depends on its sentence's text alone.
      const auto fresh =
          analyze_work(book.sources(), kOptions, {.parsed = document.analysis()->parsed});
      ASSERT_TRUE(same_lines(result_of(*document.analysis(), findings),
                             result_of(*fresh, run_checks(*fresh, kSettings))))
          << "\nedit " << edit + n;
    }
  }
}

TEST(Work, IsStillOneAfterItStartsAfresh) {
  const Book book(1);
  Document document("", kOptions);
  document.set_files(book.sources());
  document.update();
  const std::string before = result_of(*document.analysis(), {});
  document.start_afresh();
  document.update();
  EXPECT_TRUE(same_lines(result_of(*document.analysis(), {}), before));
}

TEST(Work, TakesTheTextOfAFileThatHasANewOwner) {
  Document document("", kOptions);
  for (const char* words : {"It shut in 1974.", "It shut in 1975."}) {
    const auto text = std::make_shared<const std::string>(words);
    for (int again = 0; again < 2; ++again) {
      document.set_files(std::vector{SourceFile{.id = "a", .text = *text, .owner = text}});
      document.update();
      EXPECT_EQ(document.analysis()->source, *text + "\n");
    }
  }
}

}  // namespace
}  // namespace thence
