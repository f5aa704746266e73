// After any edit, the result equals that of a fresh open.
#include <gtest/gtest.h>

#include "checks/checker.h"
#include "document/document.h"
#include "manuscript.h"
#include "protocol/text.h"
#include "reader/answers.h"
#include "summary.h"
#include "support/stand_in_reader.h"

namespace thence {
namespace {

// The text decays as it is edited, so a new one is begun after so many edits.
constexpr int kEditsADocument = 25;

class Edits : public testing::TestWithParam<Format> {
 protected:
  static std::uint32_t seed(int edit) { return 100000 * static_cast<int>(GetParam()) + edit; }
};

TEST_P(Edits, LeaveTheProseAsAFreshReadingGivesIt) {
  for (int edit = 0; edit < edits_to_make(600); edit += kEditsADocument) {
    Manuscript writer(GetParam(), seed(edit));
    std::string text = writer.document(250);
    const std::size_t size = text.size();
    Prose prose = read_prose(text, GetParam());
    for (int n = 0; n < kEditsADocument; ++n) {
      const auto [range, replacement] = writer.change(text, size);
      const SourceChange change{Splice::of(range.start, range.end, replacement.size()),
                                std::string(slice(text, range))};
      text.replace(range.start, range.size(), replacement);
      reread_prose(prose, text, change, GetParam());
      ASSERT_TRUE(same_lines(summary(prose), summary(read_prose(text, GetParam()))))
          << "\nedit " << edit + n << " put «" << replacement << "» for «" << change.removed
          << "» at " << range.start << " in «"
          << text.substr(range.start - std::min(range.start, 80U), 200) << "»";
    }
  }
}

// Types far below the opening, and expects the prose of a fresh reading.
Prose typed_far_below(Format format, std::string text, std::string_view paragraph,
                      std::string_view typed) {
  for (int n = 0; n < 2000; ++n) text += paragraph;
  Prose prose = read_prose(text, format);
  const std::size_t at = text.find("empty", text.size() / 2);
  text.insert(at, typed);
  reread_prose(prose, text, {Splice::of(at, at, typed.size())}, format);
  EXPECT_TRUE(same_lines(summary(prose), summary(read_prose(text, format))));
  return prose;
}

TEST(Edit, MayCloseATagThatWasLeftOpenFarAbove) {
  typed_far_below(Format::kHtml, "<p>It <a href=\"shut.</p>\n", "<p>It stood empty.</p>\n", "\">");
}

TEST(Edit, ClosesNoTagThatABlankLineHasBrokenOff) {
  const Prose prose =
      typed_far_below(Format::kWikitext, "It shut.<ref\n\n", "It stood empty.\n\n", ">");
  EXPECT_EQ(prose.blocks.size(), 2001U);
}

// An open document, which is told of edits by position as an editor tells of them.
class Session {
 public:
  Session(const std::string& source, const AnalysisOptions& options, lsp::Encoding encoding)
      : text_(source, encoding), document_(source, options) {}

  const std::string& source() const { return text_.bytes(); }

  bool has_reader() const { return document_.analysis()->passage.answers != nullptr; }

  void edit(const Manuscript::Change& change) {
    lsp::Locator locator(text_);
    const lsp::Position from = locator.position_of(lsp::ByteOffset{change.range.start});
    const lsp::Position to = locator.position_of(lsp::ByteOffset{change.range.end});
    const auto [start, end] = text_.replace({from, to}, change.text);
    document_.edit({static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end)},
                   change.text);
  }

  void interrupt() {
    if (const auto revision = document_.update({.budget = 1})) check(*revision);
  }

  // The reader answers some questions, and the edit after may come before they are taken in.
  void read_a_little(bool take_answers) {
    check(*document_.update());
    for (int n = 0; n < 3; ++n) document_.analysis()->passage.answers->answer_next();
    if (take_answers) check(*document_.update());
  }

  std::string result() {
    std::vector<Diagnostic> diagnostics = check(*document_.update());
    Answers* answers = document_.analysis()->passage.answers.get();
    while (answers && (answers->answer_next() || answers->backlog().answered))
      diagnostics = check(*document_.update());
    return summary(*document_.analysis()) + summary(diagnostics);
  }

 private:
  std::vector<Diagnostic> check(const Revision& revision) {
    return checker_.run(*document_.analysis(), revision, {.profile = Profile::kDocs});
  }

  lsp::Text text_;
  Document document_;
  Checker checker_;
};

// Parsing is most of a fresh open, and depends on a sentence's text alone. So only the first result
// for each document is of a new Document. For the rest, a change of format makes it forget all
// else.
std::string fresh_result(Document& document, const std::string& source, AnalysisOptions options) {
  document.replace(source);
  document.set_options({.format = Format::kDocx});
  document.set_options(std::move(options));
  EXPECT_TRUE(document.update()->whole);
  const Analysis& analysis = *document.analysis();
  while (analysis.passage.answers && analysis.passage.answers->answer_all(1)) {
    document.take_all_answers();
    document.update();
  }
  return summary(analysis) + summary(run_checks(analysis, {.profile = Profile::kDocs}));
}

TEST_P(Edits, LeaveTheAnalysisAndFindingsAsAFreshOpenGivesThem) {
  for (int edit = 0; edit < edits_to_make(75); edit += kEditsADocument) {
    Manuscript writer(GetParam(), seed(edit));
    const StandInReader reader;
    const AnalysisOptions options{
        .format = GetParam(),
        .method = writer.below(20) == 0 ? Method::kPapers : Method::kDefault,
        .detail = writer.below(20) == 0 ? Detail::kAll : Detail::kEvents,
        .reader = &reader,
        .reader_mode =
            static_cast<ReaderMode>((edit / kEditsADocument + static_cast<int>(GetParam())) % 3)};
    const auto encoding = static_cast<lsp::Encoding>(edit / kEditsADocument % 3);
    Session session(writer.document(writer.below(3) == 0 ? 110 : 45), options, encoding);
    const std::size_t size = session.source().size();
    Document fresh(session.source(), options);
    for (int n = 0; n < kEditsADocument; ++n) {
      // Edits that come faster than the analysis are merged.
      while (writer.below(8) == 0) {
        session.edit(writer.change(session.source(), size));
        if (writer.below(2) == 0) session.interrupt();
      }
      while (session.has_reader() && writer.below(3) == 0) {
        session.edit(writer.change(session.source(), size));
        session.read_a_little(writer.below(2) == 0);
      }
      const Manuscript::Change change = writer.change(session.source(), size);
      session.edit(change);
      ASSERT_TRUE(same_lines(session.result(), fresh_result(fresh, session.source(), options)))
          << "\nedit " << edit + n << " put «" << change.text << "» at " << change.range.start
          << " to " << change.range.end;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(In, Edits, testing::ValuesIn(editable_formats()),
                         [](const auto& info) { return std::string(name(info.param)); });

}  // namespace
}  // namespace thence
