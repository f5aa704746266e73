// Documents with one slip each. In «right|wrong», the left side must draw no finding and the right
// side one, which one of its fixes clears.
#pragma once

#include <gmock/gmock.h>

#include <ranges>

#include "checks/check.h"
#include "document/document.h"

namespace thence::slips {

inline std::shared_ptr<const Analysis> read(const std::string& name, std::string text,
                                            std::string_view date = {}) {
  AnalysisOptions options{.format = format_of_file(name), .file_name = name};
  if (!date.empty()) options.date = *parse_date(date);
  return analyze(std::move(text), options);
}

inline std::vector<Diagnostic> findings(const Analysis& analysis) {
  std::vector<Diagnostic> all = run_checks(analysis, {});
  std::erase_if(all, [](const Diagnostic& each) { return each.severity > Severity::kInformation; });
  return all;
}

inline std::vector<std::string> messages(const std::string& name, const std::string& text,
                                         std::string_view date = {}) {
  std::vector<std::string> found;
  for (const Diagnostic& each : findings(*read(name, text, date))) found.push_back(each.message);
  return found;
}

// `wanted` is a check's code, with "?" after it for a question.
inline void finds(std::string_view wanted, const std::string& name, std::string_view marked,
                  std::string_view date = {}) {
  SCOPED_TRACE(marked);
  const std::size_t open = marked.find("«");
  const std::size_t bar = marked.find('|', open);
  const std::size_t close = marked.find("»");
  const std::size_t mark = std::string_view("«").size();
  const auto with = [&](std::size_t start, std::size_t end) {
    return std::string(marked.substr(0, open))
        .append(marked.substr(start, end - start))
        .append(marked.substr(close + mark));
  };
  EXPECT_THAT(messages(name, with(open + mark, bar), date), testing::IsEmpty());
  const std::string wrong = with(bar + 1, close);
  const std::vector<Diagnostic> found = findings(*read(name, wrong, date));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(std::string(found[0].code) + (found[0].severity == Severity::kInformation ? "?" : ""),
            wanted);
  bool restores = found[0].fixes.empty();
  for (const Fix& fix : found[0].fixes) {
    std::string text = wrong;
    for (const Edit& edit : std::views::reverse(fix.edits))
      text.replace(edit.range.start, edit.range.size(), edit.text);
    restores = restores || text == with(open + mark, bar);
  }
  EXPECT_TRUE(restores) << "no fix gives the right text";
}

inline void passes(const std::string& name, const std::string& text) {
  EXPECT_THAT(messages(name, text), testing::IsEmpty()) << text;
}

}  // namespace thence::slips
