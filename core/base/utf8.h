// Finds and counts the characters of UTF-8 text without decoding it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace thence {

// Whether this is a continuation byte, and so does not start a character.
constexpr bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

constexpr std::uint32_t code_points_in(std::string_view text) {
  return static_cast<std::uint32_t>(text.size() - std::ranges::count_if(text, continues_character));
}

}  // namespace thence
