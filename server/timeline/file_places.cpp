#include "timeline/file_places.h"

#include <algorithm>

#include "base/utf8.h"
#include "protocol/uri.h"

namespace thence {
namespace {

constexpr std::size_t kStride = 256;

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
    : text_(analysis.source, lsp::Encoding::kUtf32), locator_(text_), counts_{0} {
  const std::string_view source = text_.bytes();
  for (std::size_t at = 0; at < source.size(); at += kStride) {
    counts_.push_back(counts_.back() + code_points_in(source.substr(at, kStride)));
  }
  for (const WorkFile& file : analysis.files) {
    const lsp::Position start = locator_.position_of(lsp::ByteOffset{file.range.start});
    files_.push_back({file.id, file.id, file.range.start, static_cast<std::uint32_t>(start.line),
                      code_points_before(file.range.start)});
  }
  if (files_.empty()) {
    files_.push_back({std::string(id), std::string(id)});
  } else if (lsp::is_local_file(files_.front().id)) {
    name_from_common_folder(files_);
  }
}

std::uint32_t FilePlaces::code_points_before(std::uint32_t byte) const {
  const std::string_view source = text_.bytes();
  return counts_[byte / kStride] +
         code_points_in(source.substr(byte / kStride * kStride, byte % kStride));
}

FilePlaces::Place FilePlaces::place_of(Range range) {
  const auto next = std::ranges::upper_bound(files_, range.start, {}, &File::first_byte);
  const File& file = next == files_.begin() ? files_.front() : *std::prev(next);
  const lsp::Position position = locator_.position_of(lsp::ByteOffset{range.start});
  return {.file = &file,
          .start = code_points_before(range.start) - file.first_code_point,
          .end = code_points_before(range.end) - file.first_code_point,
          .line = static_cast<std::uint32_t>(position.line) - file.first_line + 1,
          .column = static_cast<std::uint32_t>(position.column) + 1};
}

}  // namespace thence
