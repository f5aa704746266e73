#include "markup/scan.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>

namespace thence {
namespace {

constexpr std::array<std::string_view, 5> kWideSpaces = {"\u00A0", "\u2002", "\u2003", "\u2009",
                                                         "\u202F"};

bool is_padding(char c) { return is_blank(c) || c == '\f'; }

}  // namespace

Character character_at(std::string_view text, std::size_t at) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 code = 0;
  U8_NEXT(bytes, at, text.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro.
  return {code, at};
}

bool in_word_list(std::string_view list, std::string_view word) {
  if (word.empty() || is_among(' ', word)) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos;
       at = list.find(word, at + 1)) {
    if (char_at(list, at - 1) == ' ' && char_at(list, at + word.size()) == ' ') return true;
  }
  return false;
}

bool has_at_ignoring_case(std::string_view text, std::size_t at, std::string_view word) {
  return at <= text.size() &&
         std::ranges::equal(text.substr(at, word.size()), word, {}, ascii_lower);
}

std::string_view trim(std::string_view text) {
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
    for (const std::string_view space : kWideSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

Range trim(std::string_view source, Range range) {
  const std::string_view kept = trim(slice(source, range));
  const auto start = static_cast<std::size_t>(kept.data() - source.data());
  return range_of(start, start + kept.size());
}

std::size_t line_end(std::string_view text, std::size_t at) {
  return skip_while(text, at, [](char c) { return c != '\n' && c != '\r'; });
}

Range line_around(std::string_view text, std::size_t at) {
  std::size_t start = std::min(at, text.size());
  while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r') --start;
  return range_of(start, line_end(text, at));
}

std::size_t next_line(std::string_view text, std::size_t at) {
  const std::size_t end = line_end(text, at);
  return std::min(text.size(), end + (has_at(text, end, "\r\n") ? 2 : 1));
}

bool opens_line(std::string_view text, std::size_t at) {
  while (is_among(char_at(text, at - 1), " \t")) --at;
  return at == 0 || is_among(char_at(text, at - 1), "\r\n");
}

std::optional<std::size_t> find_inline(std::string_view text, std::size_t from,
                                       std::string_view closer) {
  const std::size_t end = std::min(text.size(), from + kInlineReach);
  for (std::size_t at = from; at < end; ++at) {
    if (text[at] == closer.front() && has_at(text, at, closer)) return at;
    if (text[at] != '\n' && text[at] != '\r') continue;
    if (is_among(char_at(text, skip_any(text, next_line(text, at), " \t")), "\r\n")) break;
  }
  return std::nullopt;
}

std::size_t past(std::string_view text, std::size_t from, std::string_view closer) {
  const std::size_t at = text.find(closer, from);
  return at == std::string_view::npos ? text.size() : at + closer.size();
}

std::optional<std::size_t> past_brackets(std::string_view text, std::size_t at, std::size_t reach) {
  const char opener = char_at(text, at);
  if (!is_among(opener, "([{")) return std::nullopt;
  const char closer = std::string_view(")]}")[std::string_view("([{").find(opener)];
  const std::size_t end = std::min(text.size(), at + reach);
  for (int depth = 0; at < end; ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == opener) {
      ++depth;
    } else if (text[at] == closer && --depth == 0) {
      return at + 1;
    }
  }
  return std::nullopt;
}

SourceLine line_at(std::string_view source, std::size_t start) {
  const Range range = trim(source, range_of(start, line_end(source, start)));
  std::uint32_t indent = 0;
  for (const char c : source.substr(start, range.start - start)) indent += c == '\t' ? 4 : 1;
  return {range, slice(source, range), indent};
}

std::vector<SourceLine> split_lines(std::string_view source, std::size_t from) {
  std::vector<SourceLine> lines;
  for (; from < source.size(); from = next_line(source, lines.back().range.end)) {
    lines.push_back(line_at(source, from));
  }
  return lines;
}

std::size_t past_paragraph(std::string_view source, std::size_t at) {
  do {
    at = next_line(source, at);
  } while (!line_at(source, at).text.empty());
  return at;
}

std::size_t item_marker(std::string_view line) {
  std::size_t end = 0;
  for (const std::string_view bullet : {"-", "*", "+", "•", "◦", "‣", "·", "–"}) {
    if (line.starts_with(bullet)) end = bullet.size();
  }
  if (end == 0) {
    const std::size_t start = line.starts_with('(') ? 1 : 0;
    end = skip_while(line, start, is_ascii_digit);
    if (end == start && is_ascii_lower(char_at(line, start))) ++end;
    const bool numbered = is_ascii_digit(char_at(line, start)) && start == 0;
    if (end == start || end - start > 2 || !is_among(char_at(line, end), numbered ? ".)" : ")")) {
      return 0;
    }
    ++end;
  }
  return is_among(char_at(line, end), " \t") ? end + 1 : 0;
}

bool is_rule(std::string_view line) {
  return line.size() >= 3 && is_among(line[0], "-=~*_#+^\"'`:.") &&
         std::ranges::all_of(line, [&](char c) { return c == line[0] || c == ' '; });
}

}  // namespace thence
