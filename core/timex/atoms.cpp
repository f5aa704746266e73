#include "timex/atoms.h"

#include <algorithm>

#include "base/utf8.h"
#include "base/words.h"
#include "calendar/english_names.h"

namespace thence::grammar {
namespace {

// Non-ASCII characters count as letters, except those that start with the three lead bytes of
// symbols and punctuation.
bool is_letter(std::string_view text, std::size_t at) {
  if (at >= text.size()) return false;
  const char c = text[at];
  return is_ascii_lower(c) || ((c & 0x80) != 0 && c != '\xC2' && c != '\xE2' && c != '\xEF');
}

// Takes in the inner full stops of "a.m" and "b.c.e".
std::size_t word_end(std::string_view text, std::size_t start) {
  std::size_t end = start + 1;
  while (end + 1 < text.size() && text[end] == '.' && is_ascii_lower(text[end + 1]) &&
         !is_letter(text, end + 2)) {
    end += 2;
  }
  while (is_letter(text, end)) ++end;
  return end;
}

// Recognises the "thApril" of "5thApril", where a space is missing.
bool is_suffix_and_month(std::string_view word) {
  return is_one_of(word.substr(0, 2), {"st", "nd", "rd", "th"}) && month_named(word.substr(2));
}

bool keeps_full_stop(std::string_view word, bool ends_sentence) {
  if (word.find('.') != std::string_view::npos) return true;
  if (ends_sentence || word.size() > 6) return false;
  if (is_one_of(word, {"c", "ca", "approx", "st", "hrs", "min", "qtr"})) return true;
  return !is_one_of(word, {"march", "april", "may", "june", "july", "august"}) &&
         !word.ends_with("day") && (month_named(word) || weekday_named(word));
}

std::string_view plain_mark(std::string_view mark) {
  if (mark.size() == 1) return mark;
  if (is_one_of(mark, {"’", "‘"})) return "'";
  if (is_one_of(mark, {"–", "—", "‐", "‑", "‒", "−", "--"})) return "-";
  return mark;
}

bool is_space(std::string_view mark) {
  return is_one_of(mark, {" ", "\n", "\r", "\t", "\u00A0", "\u2009", "\u202F"});
}

}  // namespace

Atoms::Atoms(const Sentence& sentence) : lowered_(lower_case(sentence.text)) {
  const std::string_view text = lowered_;
  atoms_.reserve(sentence.tokens.size() + 8);
  TokenId token = 0;
  bool attached = false;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    Atom atom{.attached = attached, .capitalised = is_ascii_upper(sentence.text[start])};
    end = start + 1;
    attached = text[start] != ' ';
    if (!attached) continue;
    if (is_ascii_digit(text[start])) {
      atom.kind = Atom::Kind::kDigits;
      while (end < text.size() && is_ascii_digit(text[end])) ++end;
    } else if (is_letter(text, start)) {
      atom.kind = Atom::Kind::kWord;
      end = word_end(text, start);
      if (atom.attached && is_suffix_and_month(text.substr(start, end - start))) end = start + 2;
    } else if (text.substr(start, 2) == "--") {
      ++end;
    } else {
      while (end < text.size() && continues_character(text[end])) ++end;
    }
    atom.text = text.substr(start, end - start);
    if (atom.kind == Atom::Kind::kMark) {
      attached = !is_space(atom.text);
      if (!attached) continue;
      atom.text = plain_mark(atom.text);
    } else if (atom.is_word() && text.substr(end, 1) == "." &&
               keeps_full_stop(atom.text, end + 1 == text.size())) {
      ++end;
    }
    while (token + 1 < sentence.size() && sentence.tokens[token].span.end <= start) ++token;
    atom.token = token;
    atom.span = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end)};
    atoms_.push_back(atom);
  }
}

}  // namespace thence::grammar
