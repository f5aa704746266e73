#include "timeline/file_places.h"

#include <gtest/gtest.h>

namespace thence {
namespace {

Range range_of(const Analysis& analysis, std::string_view word) {
  const auto start = static_cast<std::uint32_t>(analysis.source.find(word));
  return {start, start + static_cast<std::uint32_t>(word.size())};
}

void join(Analysis& analysis, std::string id, std::string_view text) {
  const auto start = static_cast<std::uint32_t>(analysis.source.size());
  analysis.source += text;
  analysis.files.push_back(
      {std::move(id), {start, static_cast<std::uint32_t>(analysis.source.size())}});
  analysis.source += "\n\n";
}

TEST(FilePlaces, CountsFromTheStartOfEachFile) {
  Analysis analysis;
  join(analysis, "one.md", "Café\r\n" + std::string(600, 'x') + "\nopened");
  join(analysis, "two.md", "Noël\nIt shut");
  FilePlaces places(analysis, "book");
  const FilePlaces::Place shut = places.place_of(range_of(analysis, "shut"));
  EXPECT_EQ(shut.file->name, "two.md");
  EXPECT_EQ(std::tuple(shut.line, shut.column, shut.start, shut.end), std::tuple(2U, 4U, 8U, 12U));
  const FilePlaces::Place opened = places.place_of(range_of(analysis, "opened"));
  EXPECT_EQ(opened.file->name, "one.md");
  EXPECT_EQ(std::tuple(opened.line, opened.start), std::tuple(3U, 607U));
}

TEST(FilePlaces, NamesAUriByItsPathInTheWork) {
  Analysis analysis;
  join(analysis, "file:///book/part%201/one.md", "a");
  join(analysis, "file:///book/part%202/one.md", "b");
  const FilePlaces places(analysis, "book");
  EXPECT_EQ(places.files()[0].name, "part 1/one.md");
  EXPECT_EQ(places.files()[1].name, "part 2/one.md");
}

}  // namespace
}  // namespace thence
