// Small scanning helpers that every format's reader uses. Passing a position past the end is safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/range.h"
#include "base/words.h"

namespace thence {

// Inline markup that does not close within this many bytes is read as text. The limit keeps a run
// of unclosed openers from taking quadratic time.
inline constexpr std::size_t kInlineReach = 1000;

constexpr Range range_of(std::size_t start, std::size_t end) {
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end)};
}

// A NUL outside the text, so that `char_at(text, at - 1)` is safe at its start.
constexpr char char_at(std::string_view text, std::size_t at) {
  return at < text.size() ? text[at] : '\0';
}

constexpr bool has_at(std::string_view text, std::size_t at, std::string_view word) {
  return at <= text.size() && text.substr(at).starts_with(word);
}

template <typename Test>
constexpr std::size_t skip_while(std::string_view text, std::size_t at, Test test) {
  while (at < text.size() && test(text[at])) ++at;
  return at;
}

// Past the bytes from `at` on that are in `set`.
constexpr std::size_t skip_any(std::string_view text, std::size_t at, std::string_view set) {
  return skip_while(text, at, [set](char c) { return is_among(c, set); });
}

struct Character {
  std::int32_t code;  // Negative for bytes that are not UTF-8.
  std::size_t end;
};

// `at` is within the text.
Character character_at(std::string_view text, std::size_t at);

// Whether the word is in `list`, which has a space before and after each word: " red green ".
bool in_word_list(std::string_view list, std::string_view word);

// `word` is in lower case.
bool has_at_ignoring_case(std::string_view text, std::size_t at, std::string_view word);

// These take off no-break and thin spaces too.
std::string_view trim(std::string_view);
Range trim(std::string_view source, Range);

// Where the line that holds `at` ends, before its LF, CRLF or CR.
std::size_t line_end(std::string_view text, std::size_t at);
// That whole line, without its break.
Range line_around(std::string_view text, std::size_t at);
// Where the line after that one starts.
std::size_t next_line(std::string_view text, std::size_t at);
// Whether only spaces stand between the start of the line and `at`.
bool opens_line(std::string_view text, std::size_t at);

// Where `closer` next starts, within kInlineReach bytes and within the paragraph.
std::optional<std::size_t> find_inline(std::string_view text, std::size_t from,
                                       std::string_view closer);
// Just past the next `closer`, or the end of the text.
std::size_t past(std::string_view text, std::size_t from, std::string_view closer);
// Just past the bracket that closes the one at `at`, if that is within `reach`.
std::optional<std::size_t> past_brackets(std::string_view text, std::size_t at,
                                         std::size_t reach = kInlineReach);

struct SourceLine {
  Range range;            // Without the space around it.
  std::string_view text;  // Of that range.
  std::uint32_t indent = 0;
};

SourceLine line_at(std::string_view source, std::size_t start);
std::vector<SourceLine> split_lines(std::string_view source, std::size_t from = 0);
// Where the first blank line after `at` starts.
std::size_t past_paragraph(std::string_view source, std::size_t at);

// The length of a bullet or an item's number with the space after it, or 0.
std::size_t item_marker(std::string_view line);

// Whether the line is three or more of one mark, as under a heading or between scenes.
bool is_rule(std::string_view line);

}  // namespace thence
