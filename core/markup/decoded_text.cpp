#include "markup/decoded_text.h"

#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "markup/scan.h"

namespace thence {
namespace {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool in_base64(char c) { return is_alphanumeric(c) || is_among(c, "+/= \t"); }

// "=E9".
std::optional<char> escaped_byte(std::string_view text, std::size_t at) {
  if (at + 3 > text.size()) return std::nullopt;
  unsigned char byte = 0;
  const char* end = text.data() + at + 3;
  if (std::from_chars(end - 2, end, byte, 16).ptr != end) return std::nullopt;
  return static_cast<char>(byte);
}

// The end of the word, the number or else the one character at `at`.
std::size_t run_end(std::string_view text, std::size_t at) {
  if (is_ascii_letter(text[at])) return skip_while(text, at, is_ascii_letter);
  if (is_ascii_digit(text[at])) return skip_while(text, at, is_ascii_digit);
  return character_at(text, at).end;
}

}  // namespace

void DecodedText::add(std::string_view bytes, Range from) {
  text_ += bytes;
  sources_.push_back(from);
  sources_.resize(text_.size(), {from.end, from.end});
}

void DecodedText::add_literal(std::string_view source, Range range) {
  const std::string_view text = source.substr(0, range.end);
  for (std::size_t at = range.start; at < text.size();) {
    const Range character = range_of(at, character_at(text, at).end);
    add(slice(text, character), character);
    at = character.end;
  }
}

void DecodedText::add_quoted_printable(std::string_view source, Range range, bool in_header) {
  const std::string_view text = source.substr(0, range.end);
  for (std::size_t at = range.start; at < text.size();) {
    std::size_t end = character_at(text, at).end;
    const bool escapes = text[at] == '=';
    const std::size_t padded = escapes ? skip_any(text, end, " \t") : end;
    if (const std::optional<char> byte = escapes ? escaped_byte(text, at) : std::nullopt) {
      end = at + 3;
      add({&*byte, 1}, range_of(at, end));
    } else if (escapes && (padded == text.size() || is_among(text[padded], "\r\n"))) {
      end = next_line(text, padded);  // A soft line break.
    } else {
      add(in_header && text[at] == '_' ? " " : text.substr(at, end - at), range_of(at, end));
    }
    at = end;
  }
}

std::size_t DecodedText::add_base64(std::string_view source, Range range) {
  const std::string_view text = source.substr(0, range.end);
  unsigned bits = 0;
  int count = 0;
  std::size_t start = 0;  // The digit that holds the first bits of the next byte.
  for (std::size_t line = range.start; line < text.size(); line = next_line(text, line)) {
    const std::size_t end = line_end(text, line);
    if (skip_while(text, line, in_base64) < end) return line;
    for (std::size_t at = line; at < end; ++at) {
      if (text[at] == '=') count = 0;
      const std::size_t digit = kBase64Digits.find(text[at]);
      if (digit == std::string_view::npos) continue;
      if (count == 0) start = at;
      bits = bits << 6 | static_cast<unsigned>(digit);
      count += 6;
      if (count < 8) continue;
      count -= 8;
      // A digit that two bytes share goes to the second.
      const auto byte = static_cast<char>(bits >> count);
      add({&byte, 1}, range_of(start, count == 0 ? at + 1 : start + 1));
      start = at;
    }
  }
  return range.end;
}

bool DecodedText::add_converted(const DecodedText& bytes, std::string_view charset) {
  // ICU reads an empty name as the locale's charset, and other characters as options or paths.
  const auto in_name = [](char c) { return is_alphanumeric(c) || is_among(c, "-_.:"); };
  if (charset.empty() || !std::ranges::all_of(charset, in_name)) return false;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(std::string(charset).c_str(), &status));
  if (U_FAILURE(status)) return false;
  const char* const first = bytes.text_.data();
  for (const char* next = first;;) {
    const auto start = static_cast<std::size_t>(next - first);
    const UChar32 code =
        ucnv_getNextUChar(converter.getAlias(), &next, first + bytes.text_.size(), &status);
    if (U_FAILURE(status)) return true;  // The bytes have run out.
    std::array<std::uint8_t, U8_MAX_LENGTH> utf8{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(utf8, size, code);
    add({reinterpret_cast<const char*>(utf8.data()), size},
        bytes.source_range(range_of(start, static_cast<std::size_t>(next - first))));
  }
}

Range DecodedText::source_range(Range range) const {
  if (sources_.empty()) return {};
  if (!range.empty()) return {sources_[range.start].start, sources_[range.end - 1].end};
  const std::uint32_t at = range.start == 0 ? sources_[0].start : sources_[range.start - 1].end;
  return {at, at};
}

// Each word becomes a piece of its own, so that a finding can point at the bytes of one.
void DecodedText::place_in_source(Block& block) const {
  std::vector<Block::Piece> placed;
  const auto add_piece = [&](Span prose, Range decoded) {
    const Range source = source_range(decoded);
    if (!placed.empty() && prose.size() == source.size()) {
      Block::Piece& last = placed.back();
      if (last.source.end == source.start && last.source.size() == last.prose.size()) {
        last = {last.prose.joined(prose), last.source.joined(source)};
        return;
      }
    }
    placed.push_back({prose, source});
  };
  for (const auto& [prose, decoded] : block.pieces) {
    if (prose.size() != decoded.size()) {
      add_piece(prose, decoded);
      continue;
    }
    const std::string_view words = slice(block.text, prose);
    for (std::uint32_t at = 0, end = 0; at < words.size(); at = end) {
      end = static_cast<std::uint32_t>(run_end(words, at));
      add_piece({prose.start + at, prose.start + end}, {decoded.start + at, decoded.start + end});
    }
  }
  block.pieces = std::move(placed);
}

void DecodedText::place_in_source(Prose& prose) const {
  for (Block& block : prose.blocks) place_in_source(block);
  for (Directive& directive : prose.directives) directive.range = source_range(directive.range);
  for (UnreadPassage& passage : prose.unread) passage.range = source_range(passage.range);
  if (prose.date) prose.date->range = source_range(prose.date->range);
}

}  // namespace thence
