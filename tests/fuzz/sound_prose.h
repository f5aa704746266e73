// What holds of the prose of any source, in any format.
#pragma once

#include <string_view>

#include "base/utf8.h"
#include "markup/prose.h"
#include "markup/scan.h"
#include "target.h"

namespace thence {

inline bool is_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Character next = character_at(text, at);
    if (next.code < 0) return false;
    at = next.end;
  }
  return true;
}

// An editor could not select a range that parts the bytes of a character.
class SourceBounds {
 public:
  explicit SourceBounds(std::string_view source) : source_(source), utf8_(is_utf8(source)) {}

  bool holds(Range range) const {
    return range.start <= range.end && range.end <= source_.size() &&
           !(utf8_ && (continues_character(char_at(source_, range.start)) ||
                       continues_character(char_at(source_, range.end))));
  }

 private:
  std::string_view source_;
  bool utf8_;
};

inline void require_sound(const Prose& prose, std::string_view source) {
  const SourceBounds bounds(source);
  for (const Directive& directive : prose.directives) REQUIRE(bounds.holds(directive.range));
  for (const UnreadPassage& passage : prose.unread)
    REQUIRE(bounds.holds(passage.range) && is_utf8(passage.message));
  REQUIRE(!prose.date || bounds.holds(prose.date->range));
  std::uint32_t block_start = 0;
  for (const Block& block : prose.blocks) {
    const std::string_view text = block.text;
    REQUIRE(!text.empty() && text.front() != ' ' && text.back() != ' ');
    REQUIRE(is_utf8(text));
    char before = 0;
    for (const char c : text) {
      REQUIRE(static_cast<unsigned char>(c) >= ' ' && (c != ' ' || before != ' '));
      before = c;
    }
    Block::Piece last;
    for (const Block::Piece& piece : block.pieces) {
      REQUIRE(bounds.holds(piece.source));
      REQUIRE(piece.prose.start == last.prose.end);
      REQUIRE(piece.source.start >= last.source.end);
      last = piece;
    }
    REQUIRE(last.prose.end == text.size());
    REQUIRE(block.pieces.front().source.start >= block_start);
    block_start = block.pieces.front().source.start;
  }
}

}  // namespace thence
