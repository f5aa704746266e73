#include "output/terminal.h"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "markup/scan.h"

namespace thence {
namespace {

constexpr std::size_t kPageWidth = 80;

// Takes the first code point off the text. It is negative for bytes that are not UTF-8.
UChar32 take_code_point(std::string_view& text) {
  const Character first = character_at(text, 0);
  text.remove_prefix(first.end);
  return first.code;
}

}  // namespace

std::string Palette::paint(TextStyle style, std::string_view text) const {
  constexpr std::array<std::string_view, 6> kCodes = {"1;31", "1;33", "36", "32", "1", "2"};
  if (!on) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<std::size_t>(style)], text);
}

std::string_view first_character(std::string_view text) {
  return text.substr(0, character_at(text, 0).end);
}

bool is_valid_character(std::string_view character) { return take_code_point(character) >= 0; }

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const UChar32 code = take_code_point(text);
    if (code < 0x80) {
      ++width;
    } else if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) == 0) {
      const int kind = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
      width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
    }
  }
  return width;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    const UChar32 code = take_code_point(text);
    if (code < 0) {
      shown += "\uFFFD";
    } else if (u_iscntrl(code) == 0 || code == 0x200D) {
      shown += character;
    } else if (u_charType(code) != U_FORMAT_CHAR) {
      shown += ' ';
    }
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\n\t"), text.size());
    shown.append(printable(text.substr(0, end))).append(text.substr(end, 1));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return shown;
}

std::string wrapped(std::string_view text, std::size_t indent) {
  std::string lines;
  for (std::size_t column = indent; !text.empty();) {
    const std::string_view word = take_until(text, ' ');
    if (column > indent) {
      const bool fits = column + 1 + display_width(word) <= kPageWidth;
      lines += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    lines += word;
    column += display_width(word);
  }
  return lines;
}

std::string counted(std::size_t count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  return fmt::format("{} {}{}", count, noun, noun.ends_with('x') ? "es" : "s");
}

}  // namespace thence
