#include "protocol/text.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <tuple>
#include <utility>

namespace thence::lsp {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

// How many code units a byte counts for. In UTF-16 and UTF-32, a character's first byte counts for
// all its units.
std::uint32_t units_of(char byte, Encoding encoding) {
  if (encoding == Encoding::kUtf8) return 1;
  if (continues_character(byte)) return 0;
  return encoding == Encoding::kUtf16 && static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
}

std::uint32_t units_in(std::string_view bytes, Encoding encoding) {
  constexpr std::uint64_t kHighBits = 0x8080808080808080;
  std::uint32_t units = 0;
  for (std::uint64_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    if ((word & kHighBits) == 0) {
      units += sizeof word;
      continue;
    }
    for (const char byte : bytes.substr(0, sizeof word)) units += units_of(byte, encoding);
  }
  for (const char byte : bytes) units += units_of(byte, encoding);
  return units;
}

// A long line is scanned in blocks of a fixed size, so that the compiler can vectorise the count.
constexpr std::uint32_t kStrideBytes = 256;

std::uint32_t units_in_stride(const char* bytes, Encoding encoding) {
  if (encoding == Encoding::kUtf8) return kStrideBytes;
  std::uint16_t characters = 0;
  std::uint16_t astral = 0;
  for (std::size_t at = 0; at < kStrideBytes; ++at) {
    characters += continues_character(bytes[at]) ? 0 : 1;
    astral += static_cast<unsigned char>(bytes[at]) >= 0xF0 ? 1 : 0;
  }
  return characters + (encoding == Encoding::kUtf16 ? astral : 0);
}

}  // namespace

Text::Text(std::string bytes, Encoding encoding)
    : bytes_(std::move(bytes)),
      encoding_(encoding),
      line_starts_(line_starts_after(0, static_cast<std::uint32_t>(bytes_.size()))) {
  line_starts_.insert(line_starts_.begin(), 0);
  // Spare capacity, so that the first keystroke does not reallocate the whole text.
  bytes_.reserve(bytes_.size() + bytes_.size() / 16);
}

std::vector<std::uint32_t> Text::line_starts_after(std::uint32_t from, std::uint32_t to) const {
  std::vector<std::uint32_t> starts;
  for (std::uint32_t at = from; at < to; ++at) {
    if (bytes_[at] == '\n' || (bytes_[at] == '\r' && bytes_[at + 1] != '\n')) {
      starts.push_back(at + 1);
    }
  }
  return starts;
}

ByteOffset Text::offset_of(Position position) const {
  const auto line = static_cast<std::size_t>(position.line);
  if (line >= line_starts_.size()) return static_cast<ByteOffset>(bytes_.size());
  std::uint32_t at = line_starts_[line];
  std::uint32_t units = 0;
  const std::size_t next_line =
      line + 1 < line_starts_.size() ? line_starts_[line + 1] : bytes_.size();
  // The last two bytes may be the line's end.
  for (; at + kStrideBytes + 2 < next_line; at += kStrideBytes) {
    const std::uint32_t further = units + units_in_stride(&bytes_[at], encoding_);
    if (Column{further} > position.column) break;
    units = further;
  }
  for (; at < bytes_.size(); ++at) {
    units += units_of(bytes_[at], encoding_);
    if (bytes_[at] == '\r' || bytes_[at] == '\n' || Column{units} > position.column) break;
  }
  while (at > 0 && continues_character(bytes_[at])) --at;
  return ByteOffset{at};
}

std::pair<ByteOffset, ByteOffset> Text::replace(PositionRange range, std::string_view replacement) {
  auto start = static_cast<std::uint32_t>(offset_of(range.start));
  auto end = static_cast<std::uint32_t>(offset_of(range.end));
  if (end < start) std::swap(start, end);
  bytes_.replace(start, end - start, replacement);
  const auto new_end = static_cast<std::uint32_t>(start + replacement.size());

  // The byte before the edit is read again: a CR there may have gained or lost its LF.
  const std::uint32_t from = start > 0 ? start - 1 : 0;
  const auto first = std::upper_bound(line_starts_.begin(), line_starts_.end(), from);
  const auto last = std::upper_bound(first, line_starts_.end(), end);
  std::for_each(last, line_starts_.end(), [&](std::uint32_t& at) { at = at - end + new_end; });
  const std::vector<std::uint32_t> fresh = line_starts_after(from, new_end);
  line_starts_.insert(line_starts_.erase(first, last), fresh.begin(), fresh.end());
  return {ByteOffset{start}, ByteOffset{end}};
}

Position Locator::position_of(ByteOffset wanted) {
  const std::string_view bytes = text_.bytes_;
  const std::vector<std::uint32_t>& starts = text_.line_starts_;
  const auto offset =
      std::min(static_cast<std::uint32_t>(wanted), static_cast<std::uint32_t>(bytes.size()));
  const auto next_line = static_cast<std::size_t>(last_.line) + 1;
  const std::uint32_t last_offset = std::exchange(last_offset_, offset);
  if (last_offset <= offset && offset - last_offset < kStrideBytes &&
      (next_line == starts.size() || offset < starts[next_line])) {
    last_.column =
        Column{static_cast<std::uint32_t>(last_.column) +
               units_in(bytes.substr(last_offset, offset - last_offset), text_.encoding_)};
    return last_;
  }
  const auto line = static_cast<std::uint32_t>(
      std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin() - 1);
  std::uint32_t at = starts[line];
  std::uint32_t column = 0;
  if (const auto next = marks_.upper_bound(offset);
      next != marks_.begin() && std::prev(next)->first > at) {
    std::tie(at, column) = *std::prev(next);
  }
  while (offset - at >= kStrideBytes) {
    column += units_in_stride(&bytes[at], text_.encoding_);
    at += kStrideBytes;
    marks_[at] = column;
  }
  last_ = {Line{line}, Column{column + units_in(bytes.substr(at, offset - at), text_.encoding_)}};
  return last_;
}

}  // namespace thence::lsp
