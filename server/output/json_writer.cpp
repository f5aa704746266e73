#include "output/json_writer.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "markup/scan.h"
#include "output/terminal.h"

namespace thence {

void JsonWriter::string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  separate();
  out_ += '"';
  while (true) {
    const std::size_t plain = skip_while(text, 0, is_plain);
    out_ += text.substr(0, plain);
    if (plain == text.size()) break;
    const std::string_view character = first_character(text.substr(plain));
    text.remove_prefix(plain + character.size());
    if (!is_valid_character(character)) {
      out_ += "\uFFFD";
    } else if (is_one_of(character, {"\"", "\\", "\n"})) {
      out_.append(1, '\\').append(character == "\n" ? "n" : character);
    } else if (character.size() == 1 || character == "\xC2\x85") {
      out_ += fmt::format("\\u{:04x}", static_cast<unsigned char>(character.back()));
    } else if (is_one_of(character, {"\u2028", "\u2029"})) {
      // Some readers of JSON Lines end a line at these, and at U+0085 above.
      out_ += character == "\u2028" ? "\\u2028" : "\\u2029";
    } else {
      out_ += character;
    }
  }
  out_ += '"';
}

void JsonWriter::number(std::uint64_t value) {
  std::array<char, 20> digits;
  raw({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
}

void JsonWriter::fraction(float value) { raw(fmt::format("{:.2f}", value)); }

std::string json_string(std::string_view text) {
  std::string json;
  JsonWriter(json).string(text);
  return json;
}

}  // namespace thence
