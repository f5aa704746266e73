#include "timeline/file_places.h"

#include <algorithm>

#include "base/utf8.h"
#include "protocol/uri.h"

namespace thence {
namespace {

constexpr std::size_t kStride = 32;

void name_from_common_folder(std::vector<FilePlaces::File>& files) {
  for (FilePlaces::File& file : files) file.name = lsp::path_of(file.id);
  std::string folder = files.front().name;
  for (const FilePlaces::File& file : files) {
    folder.erase(std::ranges::mismatch(folder, file.name).in1, folder.end());
  }
  const std::size_t size = folder.rfind('/') + 1;  // 0 where there is no slash.
  for (FilePlaces::File& file : files) file.name.erase(0, size);
}

}  // namespace

FilePlaces::FilePlaces(const Analysis& analysis, std::string_view id)
    : source_(analysis.source), line_starts_{0}, counts_{0} {
  counts_.reserve(source_.size() / kStride + 1);
  for (std::size_t at = 0; at + kStride <= source_.size(); at += kStride)
    counts_.push_back(counts_.back() + code_points_in({&source_[at], kStride}));
  for (const std::string_view end : {"\n", "\r"}) {
    const auto middle = std::ssize(line_starts_);
    for (auto at = source_.find(end); at != std::string_view::npos;
         at = source_.find(end, at + 1)) {
      if (source_.substr(at, 2) != "\r\n")
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
    std::ranges::inplace_merge(line_starts_, line_starts_.begin() + middle);
  }
  for (const WorkFile& file : analysis.files) {
    files_.push_back({file.id, file.id, file.range.start, line_at(file.range.start),
                      code_points_before(file.range.start)});
  }
  if (files_.empty()) {
    files_.push_back({std::string(id), std::string(id)});
  } else if (lsp::is_local_file(files_.front().id)) {
    name_from_common_folder(files_);
  }
}

std::uint32_t FilePlaces::code_points_before(std::uint32_t byte) const {
  const std::size_t stride = byte / kStride;
  const std::uint32_t rest = byte % kStride;
  const bool is_ascii =
      stride + 1 < counts_.size() && counts_[stride + 1] - counts_[stride] == kStride;
  return counts_[stride] + (is_ascii ? rest : code_points_in(source_.substr(byte - rest, rest)));
}

std::uint32_t FilePlaces::line_at(std::uint32_t byte) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, byte) -
                                    line_starts_.begin() - 1);
}

FilePlaces::Place FilePlaces::place_of(Range range) const {
  const auto next = std::ranges::upper_bound(files_, range.start, {}, &File::first_byte);
  const File& file = next == files_.begin() ? files_.front() : *std::prev(next);
  const std::uint32_t line = line_at(range.start);
  const std::uint32_t start = code_points_before(range.start);
  return {.file = &file,
          .start = start - file.first_code_point,
          .end = code_points_before(range.end) - file.first_code_point,
          .line = line - file.first_line + 1,
          .column = start - code_points_before(line_starts_[line]) + 1};
}

}  // namespace thence
