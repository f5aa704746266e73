// Types the input into a made-up document or work, between edits of the made-up writer's own, and
// compares each result with a fresh open's. Form feeds cut the input into the pieces that are
// typed. Its length picks the format and the number of files, and the first piece picks the text.
#include <algorithm>
#include <string>
#include <vector>

#include "../incremental/manuscript.h"
#include "../incremental/summary.h"
#include "base/hash.h"
#include "checks/checker.h"
#include "document/document.h"
#include "sound_facts.h"
#include "sound_prose.h"

namespace thence {
namespace {

constexpr int kMostPieces = 4;

void require_same(const Analysis& edited, const std::vector<Diagnostic>& findings,
                  const Analysis& fresh) {
  const auto same = same_lines(summary(edited) + summary(findings),
                               summary(fresh) + summary(run_checks(fresh, {})));
  if (!same) std::fprintf(stderr, "%s\nin:\n%s\n", same.message(), edited.source.c_str());
  REQUIRE(same);
  require_sound_chronology(edited);
}

}  // namespace

void fuzz(std::string_view input) {
  if (!is_utf8(input)) return;
  const std::vector<Format> formats = editable_formats();
  const AnalysisOptions options{.format = formats[input.size() / 2 % formats.size()],
                                .detail = Detail::kEvents};
  const bool is_work = input.size() % 2 == 1;
  Manuscript writer(options.format, hash_text(input.substr(0, input.find('\f'))));
  struct File {
    std::string name;
    std::string text;
  };
  std::vector<File> files{{"a", writer.document(3)}};
  if (is_work) files.insert(files.end(), {{"b", writer.document(2)}, {"c", ""}});
  const auto sources = [&] {
    std::vector<SourceFile> all;
    all.reserve(files.size());
    for (const File& file : files) all.push_back({file.name, file.text, options});
    return all;
  };

  Document document(is_work ? "" : files[0].text, options);
  const auto make = [&](std::string& text, Manuscript::Change change) {
    Range& range = change.range;
    while (range.start > 0 && continues_character(text[range.start])) --range.start;
    while (continues_character(text[range.end])) ++range.end;
    text.replace(range.start, range.size(), change.text);
    if (!is_work) document.edit(range, change.text);
  };
  Checker checker;
  const auto check = [&] {
    if (is_work) document.set_files(sources());
    const Revision revision = document.update().value();
    return checker.run(*document.analysis(), revision, {});
  };
  check();
  for (int n = 0; n < kMostPieces && !input.empty(); ++n) {
    if (writer.below(6) == 0) std::swap(files.front(), files.back());
    std::string& text = files[writer.below(files.size())].text;
    if (writer.below(2) == 0) make(text, writer.change(text, text.size()));
    make(text, {writer.change(text, text.size()).range, std::string(take_until(input, '\f'))});
    const std::vector<Diagnostic> findings = check();
    const Analysis& edited = *document.analysis();
    // A parse depends on its sentence's text alone.
    const Effort effort{.parsed = edited.parsed};
    require_same(
        edited, findings,
        is_work ? *analyze_work(sources(), options, effort) : *analyze(text, options, effort));
  }
}

}  // namespace thence
