// An edit within a long paragraph, list, table or log costs little, and gives what a fresh open
// does.
#include <gtest/gtest.h>

#include <array>

#include "checks/checker.h"
#include "document/document.h"
#include "manuscript.h"
#include "markup/reread_window.h"
#include "summary.h"

namespace thence {
namespace {

struct Shape {
  const char* name;
  Format format;
  std::string_view opening;
  // Each is put between one sentence and the next in turn. "#" stands for a number.
  std::vector<std::string_view> joints;
  bool has_stops = true;
};

const std::array kShapes = {
    Shape{"chat", Format::kText, "", {"\n[01/03/2023, 10:#] Ida: "}, false},
    Shape{"log", Format::kText, "", {"\r\n2024-03-01 00:00:# INFO ", "\r\n  "}, false},
    Shape{"line", Format::kText, "", {" "}},
    Shape{"wrapped", Format::kText, "Notes\n\n", {" ", "\n", " and\nso "}},
    Shape{"endless", Format::kText, "", {", ", " ", " and ", " "}, false},
    Shape{"bullets", Format::kText, "", {"\n- ", "\n  ", "\n- "}},
    Shape{"paragraph", Format::kMarkdown, "---\ntitle: Mills\n---\n\n", {" ", "\n", " ", " *So* "}},
    Shape{"list", Format::kMarkdown, "# Mills\n\n- ", {"\n- ", "\n  - ", "\n- [x](y) ", " "}},
    Shape{"numbered", Format::kMdx, "1. ", {"\n\n#. ", "\n\n    "}},
    Shape{"table", Format::kMarkdown, "Mills.\n\n| a | b |\n|---|---|\n| ", {" | ", " |\n| "}},
    Shape{"dates", Format::kMarkdown, "| a | b | c |\n|---|---|---|\n| ", {" | 19# | # |\n| "}},
    Shape{"loose", Format::kMarkdown, "| a | b |\n|-|-|\n| ", {" | ", " |\n| "}},
    Shape{"latex", Format::kLatex, "", {" ", "\n", " ", " \\footnote{In 19#.} "}},
};

class LongBlocks : public testing::TestWithParam<Shape> {
 protected:
  static std::uint32_t seed(int edit) {
    return 7 * edit + static_cast<std::uint32_t>(GetParam().joints.front().size());
  }

  // Manuscript's sentences, in this shape.
  static std::string text_of(Manuscript& writer, std::size_t size) {
    const Shape& shape = GetParam();
    Manuscript source(Format::kOrg, writer.below(1000));
    std::string text(shape.opening);
    for (std::size_t n = 0; text.size() < size;) {
      const Prose prose = read_prose(source.document(20), Format::kText);
      for (const Block& block : prose.blocks) {
        for (const Span span : split_sentences(block.text)) {
          std::string sentence(slice(block.text, span));
          // The rows of a record would break the shape.
          if (sentence.find('|') != std::string::npos) continue;
          if (!shape.has_stops) std::erase(sentence, '.');
          text += sentence;
          for (const char c : shape.joints[n++ % shape.joints.size()])
            text += c == '#' ? std::to_string(10 + n % 50) : std::string(1, c);
          if (text.size() >= size) return text;
        }
      }
    }
    return text;
  }

  static SourceChange apply(const Manuscript::Change& edit, std::string& text) {
    SourceChange change{Splice::of(edit.range.start, edit.range.end, edit.text.size()),
                        std::string(slice(text, edit.range))};
    text.replace(edit.range.start, edit.range.size(), edit.text);
    return change;
  }
};

TEST_P(LongBlocks, AreRereadAsAFreshReadingGivesThem) {
  constexpr int kEditsADocument = 10;
  const Format format = GetParam().format;
  for (int edit = 0; edit < edits_to_make(60); edit += kEditsADocument) {
    Manuscript writer(format, seed(edit));
    std::string text = text_of(writer, format == Format::kText ? 60000 : 30000);
    Prose prose = read_prose(text, format);
    for (int n = 0; n < kEditsADocument; ++n) {
      Manuscript::Change made = writer.change(text, SIZE_MAX / 2);
      if (writer.below(10) == 0) made.text = "|";
      const SourceChange change = apply(made, text);
      reread_prose(prose, text, change, format);
      ASSERT_TRUE(same_lines(summary(prose), summary(read_prose(text, format))))
          << "\nedit " << edit + n << " put «" << made.text << "» for «" << change.removed
          << "» at " << made.range.start << " in «"
          << text.substr(made.range.start - std::min(made.range.start, 80U), 200) << "»";
    }
  }
}

TEST_P(LongBlocks, AreAnalysedAsAFreshOpenGivesThem) {
  constexpr int kEditsADocument = 12;
  const AnalysisOptions options{.format = GetParam().format, .detail = Detail::kEvents};
  for (int edit = 0; edit < edits_to_make(12); edit += kEditsADocument) {
    Manuscript writer(options.format, seed(edit));
    Document document(text_of(writer, 7000), options);
    Checker checker;
    const Analysis& analysis = *document.analysis();
    checker.run(analysis, *document.update(), {});
    for (int n = 0; n < kEditsADocument; ++n) {
      // Edits that come faster than the analysis are merged.
      while (writer.below(8) == 0) {
        const Manuscript::Change early = writer.change(analysis.source, 7000);
        document.edit(early.range, early.text);
        if (const auto revision = document.update({.cancelled = [] { return true; }}))
          checker.run(analysis, *revision, {});
      }
      const Manuscript::Change made = writer.change(analysis.source, 7000);
      document.edit(made.range, made.text);
      const Revision revision = *document.update();
      const auto fresh = analyze(analysis.source, options, {.parsed = analysis.parsed});
      ASSERT_TRUE(same_lines(summary(analysis), summary(*fresh)))
          << "\nedit " << edit + n << " put «" << made.text << "» at " << made.range.start;
      ASSERT_TRUE(
          same_lines(summary(checker.run(analysis, revision, {})), summary(run_checks(*fresh, {}))))
          << "\nedit " << edit + n << " put «" << made.text << "» at " << made.range.start;
    }
  }
}

TEST_P(LongBlocks, AreRereadOnlyNearAWordThatIsTyped) {
  const Format format = GetParam().format;
  Manuscript writer(format, 1);
  std::string text = text_of(writer, 90000);
  Prose prose = read_prose(text, format);
  for (const std::size_t from : {0, 45000, 88000}) {
    const auto at = static_cast<std::uint32_t>(text.find(" was ", from) + 2);
    const SourceChange change = apply({{at, at}, "x"}, text);
    // Other formats are read from the start of a paragraph.
    ASSERT_EQ(reread_window(prose, text, change, format).has_value(), format != Format::kLatex)
        << from;
    if (format == Format::kLatex) return;
    EXPECT_TRUE(same_lines(summary(prose), summary(read_prose(text, format))));
  }
}

INSTANTIATE_TEST_SUITE_P(Of, LongBlocks, testing::ValuesIn(kShapes),
                         [](const auto& info) { return std::string(info.param.name); });

std::string repeated(std::string_view text, int count) {
  std::string all;
  for (int n = 0; n < count; ++n) all += text;
  return all;
}

// Types at the first place where `word` stands, and expects the result of a fresh open.
Revision typed_before(Document& document, const AnalysisOptions& options, std::string_view word,
                      std::string_view typed) {
  const Analysis& analysis = *document.analysis();
  const auto at = static_cast<std::uint32_t>(analysis.source.find(word));
  document.edit({at, at}, typed);
  const Revision revision = *document.update();
  EXPECT_TRUE(same_lines(summary(analysis), summary(*analyze(analysis.source, options))));
  return revision;
}

TEST(LongParagraph, KeepsTheSentencesThatAnEditDoesNotReach) {
  const std::string half = repeated("The mill shut in 1974. It stood empty. ", 200);
  Document document(half + "Nobody came. " + half + "She said \"No.\" " + half, {});
  document.update();
  for (const std::string_view typed : {"x", "It fell. ", "\n\n"}) {
    const Revision revision = typed_before(document, {}, "Nobody", typed);
    EXPECT_LT(revision.sentences.new_end - revision.sentences.start, 20U) << typed;
    EXPECT_LT(revision.replaced.size(), 200U) << typed;
  }
  // A quotation covers all that stands between its marks.
  const Revision revision = typed_before(document, {}, "came", "\"");
  EXPECT_GT(revision.sentences.new_end - revision.sentences.start, 400U);
  EXPECT_LT(revision.sentences.new_end - revision.sentences.start, 420U);
}

TEST(LongParagraph, IsNotMadeAHeadlineByARuleFarBelow) {
  std::string text = "It rained.\nNobody came" + repeated(" and it rained", 4000) + "\n-----\n";
  Prose prose = read_prose(text, Format::kText);
  text.insert(10, "\n");
  reread_prose(prose, text, {{10, 10, 11}}, Format::kText);
  EXPECT_TRUE(same_lines(summary(prose), summary(read_prose(text, Format::kText))));
}

TEST(LongTable, IsNotGoneOverForAClauseOrADateInOneCell) {
  const AnalysisOptions options{.format = Format::kMarkdown};
  Document document(
      "| day | cost |\n|---|---|\n| 1950 | unknown |\n" + repeated("| 1951-03-04 | 12 |\n", 500),
      options);
  document.update();
  const Revision revision = typed_before(document, options, "unknown", "It sank on 4 May 1921, ");
  EXPECT_LT(revision.replaced.size(), 100U);
}

TEST(LongTable, HandsAChangeOnToTheEventsBelowIt) {
  const AnalysisOptions options{.format = Format::kMarkdown};
  Document document("| day | cost |\n|---|---|\n| 1950 | unknown |\n" +
                        repeated("| 7 | 12 |\n", 100) + "\nThen it burnt. It fell.\n",
                    options);
  document.update();
  typed_before(document, options, "unknown", "It sank on 4 May 1921, ");
  EXPECT_EQ(document.analysis()->events[1].follows, 0U);
}

}  // namespace
}  // namespace thence
