// Splits a block into sentences. ICU proposes the breaks, and rules for English reject the wrong
// ones, such as those after abbreviations.
#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <algorithm>
#include <stdexcept>

#include "base/words.h"
#include "text/abbreviations.h"
#include "text/sentence.h"

namespace thence {
namespace {

constexpr std::size_t kLongestWord = 24;

// ICU scans ahead from a full stop to the next letter, however far, so it is given the text in
// chunks of this many bytes.
constexpr std::size_t kChunkSize = 16384;

void check(UErrorCode status) {
  if (U_FAILURE(status)) {
    throw std::runtime_error(std::string("ICU cannot split sentences: ") + u_errorName(status));
  }
}

std::vector<std::size_t> proposed_breaks(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const icu::LocalUBreakIteratorPointer breaks(
      ubrk_open(UBRK_SENTENCE, "en", nullptr, 0, &status));
  std::vector<std::size_t> found;
  for (std::size_t start = 0; start < text.size();) {
    const std::string_view chunk = text.substr(start, kChunkSize);
    const icu::LocalUTextPointer source(
        utext_openUTF8(nullptr, chunk.data(), static_cast<int64_t>(chunk.size()), &status));
    ubrk_setUText(breaks.getAlias(), source.getAlias(), &status);
    check(status);
    std::size_t resume = start + chunk.size();
    const bool last = resume == text.size();
    for (int at = 0; (at = ubrk_next(breaks.getAlias())) != UBRK_DONE;) {
      if (static_cast<std::size_t>(at) == chunk.size()) break;
      found.push_back(start + at);
      if (!last && static_cast<std::size_t>(at) > kChunkSize / 2) resume = found.back();
    }
    start = resume;
  }
  return found;
}

std::string_view word_before(std::string_view text, std::size_t end) {
  std::size_t start = end;
  while (start > 0 && end - start < kLongestWord &&
         (is_alphanumeric(text[start - 1]) || is_among(text[start - 1], ".'"))) {
    --start;
  }
  // The scan stops at a non-ASCII letter, so in "Fauré's" it has found only the end of a word.
  if (start > 0 && static_cast<unsigned char>(text[start - 1]) >= 0x80 &&
      is_ascii_lower(text[start])) {
    return {};
  }
  return text.substr(start, end - start);
}

std::string_view first_word(std::string_view text) {
  std::size_t start = 0;
  while (start < text.size() && start < 4 && !is_alphanumeric(text[start])) {
    ++start;
  }
  std::size_t end = start;
  while (end < text.size() && end - start < kLongestWord && is_ascii_letter(text[end])) ++end;
  // An initial, as in "J. A. Smith", is not the article.
  return text.substr(end).starts_with('.') ? std::string_view() : text.substr(start, end - start);
}

// Whether the text starts with `shape`, in which "9" stands for any digit.
bool opens_with(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text.substr(0, shape.size()), shape, [](char c, char wanted) {
    return wanted == '9' ? is_ascii_digit(c) : c == wanted;
  });
}

// Whether the full stop at `stop` is within "5. March 2021" or "25. 03. 2021".
bool is_within_date(std::string_view text, std::size_t stop) {
  const std::string_view number = word_before(text, stop);
  if (number.empty() || number.size() > 2 || !std::ranges::all_of(number, is_ascii_digit))
    return false;
  const std::string_view before = text.substr(0, stop - number.size());
  const std::string_view after = text.substr(stop + 2);
  if (opens_with(after, "99. 9999") || opens_with(after, "9. 9999")) return true;
  // At the very start of a block, "5." is a list item's number.
  if (before.size() < 3) return false;
  if (opens_with(before.substr(before.size() - 3), "9. ")) return opens_with(after, "9999");
  const std::string_view month = first_word(after);
  if (!is_one_of(month, {"January", "February", "March", "April", "May", "June", "July", "August",
                         "September", "October", "November", "December"}))
    return false;
  const std::string lead = fold(word_before(text, before.size() - 1));
  const bool has_year = opens_with(after.substr(month.size()), " 9999");
  const std::string_view rest = after.substr(month.size() + (has_year ? 5 : 0));
  // The month may instead be the subject of a new sentence: "He was 5. March came."
  const bool goes_on = rest.size() > 1 && rest[0] == ' ' && is_ascii_letter(rest[1]);
  if (has_year && (before.ends_with(", ") || lead == "from")) return true;
  if (is_one_of(lead, {"on", "dated", "since", "until"})) return has_year || !goes_on;
  return has_year && !goes_on && !lead.ends_with('.');
}

bool ends_sentence(std::string_view text, std::size_t at) {
  if (text[at - 1] != ' ') return false;
  // "Who is it?" she asked.
  if (is_ascii_lower(text[at])) return false;
  if (at < 2 || text[at - 2] != '.') return true;
  switch (abbreviation_kind(word_before(text, at - 2))) {
    case Abbreviation::kNone:
      return !is_within_date(text, at - 2);
    case Abbreviation::kLeading:
      return false;
    case Abbreviation::kBeforeNumber:
      return !is_ascii_digit(text[at]);
    case Abbreviation::kClosing:
      return opens_sentences(first_word(text.substr(at)));
  }
  return true;
}

// Adds a sentence. One that is too long is split, at a punctuation mark if possible.
void add(std::string_view block, Span span, std::vector<Span>& sentences) {
  while (!span.empty() && block[span.start] == ' ') ++span.start;
  while (!span.empty() && block[span.end - 1] == ' ') --span.end;
  if (span.empty()) return;
  if (span.size() <= kMaxSentenceTokens) {
    sentences.push_back(span);
    return;
  }
  const Sentence whole = tokenize(slice(block, span));
  constexpr auto kMax = static_cast<TokenId>(kMaxSentenceTokens);
  for (TokenId first = 0; first < whole.size();) {
    TokenId end = std::min(whole.size(), first + kMax);
    if (end < whole.size()) {
      TokenId pause = end;
      while (pause > first + kMax / 2 &&
             !is_one_of(whole.folded(pause - 1), {".", ";", ":", ","})) {
        --pause;
      }
      if (pause > first + kMax / 2) end = pause;
    }
    const Span part = whole.span({first, end});
    sentences.push_back({span.start + part.start, span.start + part.end});
    first = end;
  }
}

}  // namespace

std::vector<Span> split_sentences(std::string_view block) {
  std::vector<Span> sentences;
  std::uint32_t start = 0;
  for (const std::size_t at : proposed_breaks(block)) {
    if (!ends_sentence(block, at)) continue;
    add(block, {start, static_cast<std::uint32_t>(at)}, sentences);
    start = static_cast<std::uint32_t>(at);
  }
  add(block, {start, static_cast<std::uint32_t>(block.size())}, sentences);
  return sentences;
}

}  // namespace thence
