// Text for a terminal: colour, width, and keeping a document's control characters off the screen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace thence {

enum class TextStyle : std::uint8_t { kError, kWarning, kNote, kGood, kStrong, kFaint };

struct Palette {
  bool on = false;

  std::string paint(TextStyle, std::string_view) const;
};

// The bytes of the first code point, or of the first that are not UTF-8.
std::string_view first_character(std::string_view);
bool is_valid_character(std::string_view character);

// In columns: two for a wide character, none for an accent.
std::size_t display_width(std::string_view);

// On one line, with nothing that a terminal would take as a command.
std::string printable(std::string_view);
// The same, but with its line feeds and tabs.
std::string printable_lines(std::string_view);

// Wrapped to the page, for text that starts at column `indent`.
std::string wrapped(std::string_view, std::size_t indent);

// "1 file", "2 files".
std::string counted(std::size_t, std::string_view noun);

}  // namespace thence
