#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/words.h"
#include "text/abbreviations.h"
#include "text/sentence.h"

namespace thence {
namespace {

constexpr UChar32 kCurlyApostrophe = 0x2019;

bool is_digit(UChar32 c) { return c >= '0' && c <= '9'; }
bool is_capital(UChar32 c) { return c >= 'A' && c <= 'Z'; }

bool is_word_character(UChar32 c) {
  if (c < 0x80) return c > 0 && (is_ascii_letter(static_cast<char>(c)) || is_digit(c));
  return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
}

// Whether a mark between two letters or digits is part of the word.
bool joins(UChar32 left, UChar32 mark, UChar32 right) {
  if (!is_word_character(right)) return false;
  if (mark == ',' || mark == ':' || mark == '/') return is_digit(left) && is_digit(right);
  if (mark == '&') return is_capital(left) && is_capital(right);
  return mark == '.' || mark == '_' || mark == '\'' || mark == kCurlyApostrophe;
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text) { tokens_.reserve(text.size() / 4 + 1); }

  std::vector<Span> run() && {
    while (at_ < text_.size()) {
      const Character next = read(at_);
      if (next.value == ' ') {
        ++at_;
      } else if (!is_word_character(next.value)) {
        add(end_of_mark(next));
      } else if (!add_address()) {
        add_word();
      }
    }
    return std::move(tokens_);
  }

 private:
  struct Character {
    UChar32 value = 0;
    std::uint32_t end = 0;
  };

  Character read(std::uint32_t at) const {
    if (at >= text_.size()) return {0, at};
    UChar32 c = 0;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text_.data());
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
    U8_NEXT_OR_FFFD(bytes, at, static_cast<std::uint32_t>(text_.size()), c);
    return {c, at};
  }

  // "...", "--" and the two halves of a typewriter's quotation mark stay together.
  std::uint32_t end_of_mark(Character mark) const {
    std::uint32_t end = mark.end;
    if (mark.value == '.' || mark.value == '-' || mark.value == '`' || mark.value == '\'') {
      while (end < text_.size() && text_[end] == text_[at_]) ++end;
    }
    return end;
  }

  bool add_address() {
    const std::string_view rest = text_.substr(at_);
    if (!rest.starts_with("http://") && !rest.starts_with("https://") &&
        !rest.starts_with("www.")) {
      return false;
    }
    const std::string_view chunk = rest.substr(0, rest.find(' '));
    add(at_ + static_cast<std::uint32_t>(chunk.find_last_not_of(".,;:!?)]>\"'")) + 1);
    return true;
  }

  void add_word() {
    // A fast path for plain letters followed by a space. Of such words only "cannot" is split.
    std::uint32_t end = at_;
    while (end < text_.size() && is_ascii_letter(text_[end])) ++end;
    const bool may_split = end - at_ == 6 && ascii_lower(text_[at_]) == 'c';
    if (end < text_.size() && text_[end] == ' ' && !may_split) return add(end);

    Character last = read(at_);
    while (true) {
      const Character next = read(last.end);
      if (is_word_character(next.value)) {
        last = next;
      } else if (const Character after = read(next.end);
                 joins(last.value, next.value, after.value)) {
        last = after;
      } else {
        break;
      }
    }
    const std::string_view word = text_.substr(at_, last.end - at_);
    if (const std::uint32_t ending = detached_ending(word); ending > 0) add(last.end - ending);
    add(takes_full_stop(last.end) ? last.end + 1 : last.end);
  }

  // The size in bytes of a suffix that is a token of its own: "n't", "'s", the "pm" of "3pm".
  static std::uint32_t detached_ending(std::string_view word) {
    const std::string folded = fold(word);
    if (folded == "cannot") return 3;
    const auto ends_with = [&](std::string_view ending) {
      return folded.size() > ending.size() && folded.ends_with(ending);
    };
    if (is_ascii_digit(folded.front())) {
      for (const std::string_view half : {"am", "pm", "a.m", "p.m"}) {
        if (ends_with(half) && is_ascii_digit(folded[folded.size() - half.size() - 1])) {
          return static_cast<std::uint32_t>(half.size());
        }
      }
    }
    for (const std::string_view clitic : {"n't", "'s", "'re", "'ve", "'ll", "'d", "'m"}) {
      if (!ends_with(clitic)) continue;
      const bool curly = word[word.size() - clitic.size() + clitic.find('\'')] != '\'';
      return static_cast<std::uint32_t>(clitic.size()) + (curly ? 2 : 0);
    }
    return 0;
  }

  bool takes_full_stop(std::uint32_t end) const {
    if (read(end).value != '.' || read(end + 1).value == '.') return false;
    const std::string_view word = text_.substr(at_, end - at_);
    switch (abbreviation_kind(word)) {
      case Abbreviation::kNone:
        return false;
      case Abbreviation::kBeforeNumber:
        return is_digit(read(end + 2).value);
      default:
        // The sentence's last full stop is a token of its own, unless it ends a word such as
        // "U.S.".
        return end + 1 < text_.size() || word.find('.') != std::string_view::npos;
    }
  }

  void add(std::uint32_t end) {
    tokens_.push_back({at_, end});
    at_ = end;
  }

  std::string_view text_;
  std::uint32_t at_ = 0;
  std::vector<Span> tokens_;
};

}  // namespace

bool may_be_curly(std::string_view word) {
  return word == "``" || word == "''" || std::ranges::count(word, '\xE2') > 0;
}

std::string straighten(std::string_view word) {
  if (!may_be_curly(word)) return std::string(word);
  if (word == "``" || word == "''") return "\"";
  std::string plain;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (word[i] == '\xE2') {
      const std::string_view mark = word.substr(i, 3);
      const std::string_view straight = mark == "“" || mark == "”"   ? "\""
                                        : mark == "‘" || mark == "’" ? "'"
                                        : mark == "–"                ? "-"
                                        : mark == "—"                ? "--"
                                                                     : mark;
      plain += straight;
      i += 2;
    } else {
      plain += word[i];
    }
  }
  return plain;
}

std::string fold(std::string_view word) { return lower_case(straighten(word)); }

Sentence::Sentence(std::string_view words, std::span<const Span> token_spans)
    : text(words), folded_text(lower_case(words)) {
  const bool plain = words.find('\xE2') == std::string_view::npos;
  tokens.reserve(token_spans.size());
  for (const Span span : token_spans) {
    std::size_t length = span.size();
    if (const std::string_view word = slice(words, span);
        (!plain || length == 2) && may_be_curly(word)) {
      length = fold(word).copy(&folded_text[span.start], length);
    }
    tokens.push_back({span, static_cast<std::uint32_t>(length)});
  }
}

Sentence tokenize(std::string_view sentence) { return {sentence, Tokenizer(sentence).run()}; }

}  // namespace thence
