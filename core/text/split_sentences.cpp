// Splits a block into sentences. ICU proposes the breaks, and rules for English reject the wrong
// ones, such as those after abbreviations.
#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <algorithm>
#include <stdexcept>

#include "base/words.h"
#include "text/abbreviations.h"
#include "text/sentence.h"
#include "text/sentence_splitter.h"

namespace thence {
namespace {

constexpr std::size_t kLongestWord = 24;

// The rules below read no further than this from a break.
constexpr std::uint32_t kRuleReach = 4 * kLongestWord;

// ICU is given the text in chunks, which end within a word if one is near. It scans ahead from a
// full stop to the next letter, however far, so text without words is cut too.
constexpr std::size_t kChunkSize = 2048;
constexpr std::size_t kLargestChunk = 16384;

void check(UErrorCode status) {
  if (U_FAILURE(status)) {
    throw std::runtime_error(std::string("ICU cannot split sentences: ") + u_errorName(status));
  }
}

// None of ICU's rules looks across two letters, so a cut between them changes no break.
bool is_within_word(std::string_view text, std::size_t at) {
  return at > 0 && at < text.size() && is_ascii_letter(text[at - 1]) && is_ascii_letter(text[at]);
}

// The last such cut up to `at`, or else `floor`.
std::size_t last_cut(std::string_view text, std::size_t floor, std::size_t at) {
  while (at > floor && !is_within_word(text, at)) --at;
  return at;
}

// The first from `at` on, or else the end of the text.
std::size_t first_cut(std::string_view text, std::size_t at) {
  while (at < text.size() && !is_within_word(text, at)) ++at;
  return std::min(at, text.size());
}

// A long stretch without words always starts a chunk, so it is cut at the same places wherever the
// splitting began.
std::size_t end_of_chunk(std::string_view text, std::size_t start) {
  if (text.size() - start <= kChunkSize) return text.size();
  const std::size_t end = last_cut(text, start, start + kChunkSize);
  return end > start ? end : first_cut(text.substr(0, start + kLargestChunk), start + kChunkSize);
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

// Where to cut a sentence that has too many tokens: at a punctuation mark if possible.
std::uint32_t end_of_first_part(const Sentence& sentence) {
  constexpr auto kMax = static_cast<TokenId>(kMaxSentenceTokens);
  TokenId pause = kMax;
  while (pause > kMax / 2 && !is_one_of(sentence.folded(pause - 1), {".", ";", ":", ","})) --pause;
  return sentence.tokens[(pause > kMax / 2 ? pause : kMax) - 1].span.end;
}

}  // namespace

SentenceSplitter::SentenceSplitter(std::string_view block, std::uint32_t from)
    : block_(block), at_(from), scanned_(last_cut(block, 0, from)) {}

void SentenceSplitter::scan_chunk() {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const icu::LocalUBreakIteratorPointer proposed(
      ubrk_open(UBRK_SENTENCE, "en", nullptr, 0, &status));
  const std::size_t start = scanned_;
  scanned_ = end_of_chunk(block_, start);
  const std::size_t size = scanned_ - start;
  const bool may_cut_a_break = scanned_ < block_.size() && !is_within_word(block_, scanned_);
  const icu::LocalUTextPointer source(
      utext_openUTF8(nullptr, &block_[start], static_cast<int64_t>(size), &status));
  ubrk_setUText(proposed.getAlias(), source.getAlias(), &status);
  check(status);
  for (int at = 0; (at = ubrk_next(proposed.getAlias())) != UBRK_DONE;) {
    if (static_cast<std::size_t>(at) == size) break;
    if (ends_sentence(block_, start + at))
      breaks_.push_back(static_cast<std::uint32_t>(start + at));
    if (may_cut_a_break && static_cast<std::size_t>(at) > size / 2) scanned_ = start + at;
  }
}

std::uint32_t SentenceSplitter::break_before(std::size_t limit) {
  limit = std::min(limit, block_.size());
  while (true) {
    while (next_break_ < breaks_.size() && breaks_[next_break_] <= at_) ++next_break_;
    if (next_break_ < breaks_.size())
      return std::min(breaks_[next_break_], static_cast<std::uint32_t>(limit));
    if (scanned_ >= limit) return static_cast<std::uint32_t>(limit);
    scan_chunk();
  }
}

std::optional<Span> SentenceSplitter::next() {
  while (at_ < block_.size() && block_[at_] == ' ') ++at_;
  if (at_ == block_.size()) return std::nullopt;
  Span span{at_, at_};
  // Only enough of a long sentence is tokenized to tell where its first part ends.
  for (std::size_t reach = kChunkSize;; reach *= 2) {
    span.end = break_before(at_ + reach);
    const bool is_whole = span.size() < reach;
    while (block_[span.end - 1] == ' ') --span.end;
    if (is_whole && span.size() <= kMaxSentenceTokens) break;
    const Sentence words = tokenize(slice(block_, span));
    // The last few tokens may be cut short.
    constexpr std::size_t kSpareTokens = 4;
    if (words.size() > kMaxSentenceTokens + (is_whole ? 0 : kSpareTokens)) {
      span.end = at_ + end_of_first_part(words);
      break;
    }
    if (is_whole) break;
  }
  at_ = span.end;
  return span;
}

std::uint32_t last_break_independent_of(std::string_view block, std::uint32_t at) {
  return static_cast<std::uint32_t>(last_cut(block, 0, at - std::min(at, kRuleReach)));
}

std::uint32_t first_break_independent_of(std::string_view block, std::uint32_t at) {
  return static_cast<std::uint32_t>(first_cut(block, std::size_t{at} + kRuleReach));
}

std::vector<Span> split_sentences(std::string_view block) {
  std::vector<Span> sentences;
  for (SentenceSplitter splitter(block); const std::optional<Span> span = splitter.next();)
    sentences.push_back(*span);
  return sentences;
}

}  // namespace thence
