// The text of a document in the editor, with conversions between the editor's positions and byte
// offsets. Each unit has its own type, so that mixing two fails to compile.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace thence::lsp {

enum class Encoding : std::uint8_t { kUtf8, kUtf16, kUtf32 };

enum class ByteOffset : std::uint32_t {};  // Into UTF-8 text.
enum class Line : std::uint32_t {};        // From 0.
enum class Column : std::uint32_t {};      // From 0, in code units of the agreed encoding.

struct Position {
  Line line{};
  Column column{};

  friend constexpr auto operator<=>(const Position&, const Position&) = default;
};

struct PositionRange {
  Position start;
  Position end;
};

// Valid UTF-8, whose lines end in LF, CR LF or CR.
class Text {
 public:
  Text(std::string bytes, Encoding);

  const std::string& bytes() const { return bytes_; }

  // A position past the end of its line or of the text is clamped to that end. One inside a
  // character moves to the character's start.
  ByteOffset offset_of(Position) const;
  // Returns where the replaced bytes started and ended.
  std::pair<ByteOffset, ByteOffset> replace(PositionRange, std::string_view replacement);

 private:
  friend class Locator;

  std::vector<std::uint32_t> line_starts_after(std::uint32_t from, std::uint32_t to) const;

  std::string bytes_;
  Encoding encoding_;
  std::vector<std::uint32_t> line_starts_;
};

// Converts offsets to positions. It caches columns along a long line, so that many lookups, in any
// order, scan the line only once.
class Locator {
 public:
  explicit Locator(const Text& text) : text_(text) {}

  Position position_of(ByteOffset);

 private:
  const Text& text_;
  // The last answer, from which one a little further along the line is quickly found.
  std::uint32_t last_offset_ = 0;
  Position last_;
  std::map<std::uint32_t, std::uint32_t> marks_;  // Columns, by offset.
};

}  // namespace thence::lsp
