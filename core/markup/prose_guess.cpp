#include "markup/prose_guess.h"

#include <algorithm>

#include "markup/scan.h"

namespace thence {
namespace {

constexpr std::size_t kOpeningBytes = 400;
constexpr int kWordsPerSymbol = 3;
constexpr int kMoreWordsThanCodeHas = 12;  // This many words with no symbol are prose.
constexpr int kShortestRun = 5;

constexpr std::string_view kOpeningMarks = "(\"'*_[";
constexpr std::string_view kClosingMarks = ".,;:!?)\"'*_]";

bool in_word(char c) {
  return is_alphanumeric(c) || is_among(c, "-'") || static_cast<unsigned char>(c) >= 0x80;
}

// Strips the punctuation from both ends of a token.
std::string_view bare(std::string_view token) {
  token.remove_prefix(skip_any(token, 0, kOpeningMarks));
  return token.substr(0, token.find_last_not_of(kClosingMarks) + 1);
}

bool is_word(std::string_view bare_token) {
  return !bare_token.empty() && bare_token.front() != '-' &&
         std::ranges::all_of(bare_token, in_word);
}

// Tokens that occur in both prose and code, and count for neither: "3.5", "10:30", "p.m", a dash.
bool is_neutral(std::string_view bare_token) {
  return (bare_token.size() <= 3 && is_among('.', bare_token)) ||
         skip_any(bare_token, 0, "0123456789.,:/%-") == bare_token.size();
}

bool opens_comment(std::string_view text, std::size_t at) {
  return is_among(char_at(text, at), "#%;") || has_at(text, at, "//") || has_at(text, at, "/*") ||
         has_at(text, at, "-- ");
}

std::size_t token_end(std::string_view text, std::size_t at) {
  return skip_while(text, at, [](char c) { return !is_blank(c); });
}

}  // namespace

bool ends_sentence(std::string_view text) {
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view closer : {"\"", "'", ")", "]", "”", "’"}) {
      if (text.ends_with(closer)) text.remove_suffix(closer.size());
    }
  }
  return is_among(char_at(text, text.size() - 1), ".!?") || text.ends_with("…");
}

bool looks_like_prose(std::string_view text) {
  text = trim(text);
  const std::string_view opening = text.substr(0, kOpeningBytes);
  if (opens_comment(opening, 0)) return false;
  int words = 0;
  int symbols = 0;
  bool in_literal = false;
  for (std::size_t at = 0; (at = skip_while(opening, at, is_blank)) < opening.size();) {
    const std::string_view token = opening.substr(at, token_end(opening, at) - at);
    at += token.size();
    const std::string_view core = bare(token);
    if (is_among('`', token)) {
      // Code between backticks belongs to the prose around it.
      for (std::size_t mark = 0; (mark = token.find('`', mark)) != std::string_view::npos;
           mark = skip_any(token, mark, "`")) {
        in_literal = !in_literal;
      }
    } else if (!in_literal && !is_neutral(core)) {
      ++(is_word(core) ? words : symbols);
    }
  }
  // "SELECT" opens no sentence.
  const std::size_t first = skip_any(opening, item_marker(opening), kOpeningMarks);
  const bool capital =
      is_ascii_upper(char_at(opening, first)) && !is_ascii_upper(char_at(opening, first + 1));
  return words >= 2 && words >= kWordsPerSymbol * symbols &&
         (capital || char_at(opening, first) == '`' ||
          (symbols == 0 && words >= kMoreWordsThanCodeHas) ||
          ends_sentence(text.substr(text.size() - opening.size())));
}

std::optional<Range> first_run_of_words(std::string_view source, Range range) {
  const std::string_view text = source.substr(0, range.end);
  std::size_t start = 0;
  int words = 0;
  int capitals = 0;
  for (std::size_t at = range.start; (at = skip_while(text, at, is_blank)) < text.size();) {
    const std::size_t end = token_end(text, at);
    const std::string_view word = bare(text.substr(at, end - at));
    if (!is_word(word)) {
      words = capitals = 0;
      at = opens_comment(text, at) ? line_end(text, at) : end;
      continue;
    }
    if (words++ == 0) start = at;
    if (!is_ascii_lower(word.front())) ++capitals;
    if (words >= kShortestRun && words > 3 * capitals) return range_of(start, end);
    at = end;
  }
  return std::nullopt;
}

}  // namespace thence
