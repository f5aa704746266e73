#include "output/source_index.h"

#include <algorithm>

#include "base/utf8.h"
#include "markup/scan.h"

namespace thence {
namespace {

constexpr std::uint32_t kStride = 16;

}  // namespace

SourceIndex::SourceIndex(std::string_view source, std::span<const WorkFile> files)
    : source_(source), files_(files), line_starts_{0} {
  for (std::size_t at = line_end(source, 0); at < source.size(); at = line_end(source, at)) {
    at = next_line(source, at);
    line_starts_.push_back(static_cast<std::uint32_t>(at));
  }
  counts_.reserve(source.size() / kStride + 1);
  std::uint32_t count = 0;
  for (std::size_t at = 0; at <= source.size(); at += kStride) {
    counts_.push_back(count);
    count += code_points_in(source.substr(at, kStride));
  }
}

std::uint32_t SourceIndex::count_before(std::uint32_t byte) const {
  const std::uint32_t rest = byte % kStride;
  return counts_[byte / kStride] + code_points_in(source_.substr(byte - rest, rest));
}

std::uint32_t SourceIndex::start_of_file(std::uint32_t byte) const {
  const WorkFile* file = file_at(files_, byte);
  return file ? file->range.start : 0;
}

std::uint32_t SourceIndex::code_points_before(std::uint32_t byte) const {
  return count_before(byte) - count_before(start_of_file(byte));
}

SourceIndex::Position SourceIndex::position(std::uint32_t byte) const {
  const auto next = std::ranges::upper_bound(line_starts_, byte);
  const auto first = std::ranges::lower_bound(line_starts_, start_of_file(byte));
  return {static_cast<std::uint32_t>(next - first),
          count_before(byte) - count_before(*(next - 1)) + 1};
}

Range SourceIndex::line_around(std::uint32_t byte) const {
  const auto next = std::ranges::upper_bound(line_starts_, byte);
  const std::uint32_t start = *(next - 1);
  if (next == line_starts_.end()) return range_of(start, source_.size());
  return {start, *next - (*next - start >= 2 && has_at(source_, *next - 2, "\r\n") ? 2 : 1)};
}

}  // namespace thence
