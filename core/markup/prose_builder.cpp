#include "markup/prose_builder.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "markup/prose_guess.h"
#include "markup/scan.h"

namespace thence {
namespace {

// The bytes that cannot simply be copied: controls, non-ASCII, and marks that may belong to an
// address.
constexpr std::array<bool, 256> kIsSpecialByte = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 256; ++c) table[c] = c < ' ' || c > '~' || c == ':' || c == '@' || c == '.';
  return table;
}();

bool is_space(UChar32 code) { return u_isUWhiteSpace(code) || u_charType(code) == U_CONTROL_CHAR; }

// Soft hyphens, zero-width spaces and direction marks. The joiner stays, for emoji.
bool is_invisible(UChar32 code) { return u_charType(code) == U_FORMAT_CHAR && code != 0x200D; }

// Ligatures and full-width forms read as the plain letters and digits.
bool is_typographic_variant(UChar32 code) {
  return (code >= 0xFB00 && code <= 0xFB06) || (code >= 0xFF01 && code <= 0xFF5E);
}

const icu::Normalizer2& normalizer(bool compatibility) {
  UErrorCode status = U_ZERO_ERROR;
  return compatibility ? *icu::Normalizer2::getNFKCInstance(status)
                       : *icu::Normalizer2::getNFCInstance(status);
}

std::string normalized(std::string_view text, bool compatibility) {
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  normalizer(compatibility).normalizeUTF8(0, text, sink, nullptr, status);
  return result;
}

std::uint8_t saturated(std::size_t number) {
  return static_cast<std::uint8_t>(std::min<std::size_t>(number, 255));
}

// The indent of the line that contains `at`, or 0 if the line starts too far back.
std::size_t indent_at(std::string_view source, std::size_t at) {
  constexpr std::size_t kReach = 120;
  const std::size_t floor = at - std::min(at, kReach);
  const std::size_t line = source.substr(floor, at - floor).find_last_of("\r\n");
  if (line == std::string_view::npos && floor > 0) return 0;
  const std::size_t start = floor + line + 1;
  return skip_any(source.substr(0, at), start, " \t") - start;
}

bool in_mailbox(char c) { return is_alphanumeric(c) || is_among(c, "._+-"); }

// The URL or e-mail address whose ':', '.' or '@' is at `at`. It starts no earlier than `floor`.
std::optional<Range> address_at(std::string_view text, std::size_t floor, std::size_t at) {
  const auto back_over = [&](auto test) {
    std::size_t start = at;
    while (start > floor && at - start < 64 && test(text[start - 1])) --start;
    return start;
  };
  if (text[at] == '@') {
    const std::size_t start = back_over(in_mailbox);
    std::size_t end = skip_while(text, at + 1, in_mailbox);
    while (text[end - 1] == '.') --end;
    if (start == at || !is_among('.', text.substr(at, end - at))) return std::nullopt;
    return range_of(start, end);
  }
  const bool scheme = has_at(text, at, "://");
  if (!scheme && (text[at] != '.' || !is_alphanumeric(char_at(text, at + 1)))) return std::nullopt;
  const std::size_t start = back_over(is_ascii_letter);
  if (scheme ? start == at : !has_at_ignoring_case(text, start, "www.")) return std::nullopt;
  std::size_t end =
      skip_while(text, at, [](char c) { return c > ' ' && c <= '~' && !is_among(c, "<>\""); });
  // The sentence's own punctuation is no part of it.
  const bool bracketed = is_among('(', text.substr(at, end - at));
  while (end > at + 1 && is_among(text[end - 1], bracketed ? ".,;:!?']" : ".,;:!?'])")) --end;
  return range_of(start, end);
}

}  // namespace

std::optional<Directive> parse_directive(std::string_view body) {
  using Kind = Directive::Kind;
  constexpr std::array<std::pair<std::string_view, Kind>, 6> kKinds = {{
      {"thence-ignore", Kind::kIgnore},
      {"thence-ignore-at", Kind::kIgnoreAt},
      {"thence-off", Kind::kOff},
      {"thence-on", Kind::kOn},
      {"thence-date", Kind::kDate},
      {"thence-scene", Kind::kScene},
  }};
  body = trim(body);
  for (const auto& [word, kind] : kKinds) {
    if (!has_at_ignoring_case(body, 0, word)) continue;
    const char next = char_at(body, word.size());
    if (is_alphanumeric(next) || next == '-') continue;
    std::string_view argument = trim(body.substr(word.size()));
    if (argument.starts_with(':')) argument = trim(argument.substr(1));
    return Directive{kind, std::string(argument)};
  }
  return std::nullopt;
}

void ProseBuilder::start_block(BlockKind kind) {
  // A block of addresses or code alone holds no prose.
  if (block_.text.find_first_not_of(" \xEF\xBF\xBC") != std::string::npos) {
    if (interrupted_.empty()) lay_out();
    prose_.blocks.push_back(std::move(block_));
  }
  block_ = Block{.kind = kind};
  space_due_ = false;
  if (kind != BlockKind::kTableCell || !interrupted_.empty()) return;
  if (width_ > 0 && column_ >= width_) {
    column_ = 0;
    opens_ = std::max(opens_, Layout::Opens::kRow);
  }
  ++column_;
  while (column_ < first_free_row_.size() && row_ < first_free_row_[column_]) ++column_;
  block_.layout.column = saturated(column_);
}

// Sets the layout of the finished block. A plain paragraph resets all table and list state, so that
// rereading can start at one.
void ProseBuilder::lay_out() {
  Layout& layout = block_.layout;
  const bool is_item = block_.kind == BlockKind::kListItem;
  if (is_item && layout.level == 0)
    layout.level = saturated(1 + indent_at(source_, block_.pieces.front().source.start));
  if (block_.kind == BlockKind::kTableCell) {
    layout.opens = std::exchange(opens_, Layout::Opens::kNothing);
  } else if (!block_.nested) {
    if (is_item) layout.opens = std::max(opens_, Layout::Opens::kRow);
    opens_ = is_item ? Layout::Opens::kNothing : Layout::Opens::kGroup;
    column_ = width_ = 0;
    first_free_row_.clear();
  }
}

void ProseBuilder::set_level(std::size_t level) { block_.layout.level = saturated(level); }

void ProseBuilder::start_group(std::size_t width) {
  start_block();
  opens_ = Layout::Opens::kGroup;
  column_ = 0;
  width_ = width;
  first_free_row_.clear();
}

void ProseBuilder::start_row() {
  start_block();
  opens_ = std::max(opens_, Layout::Opens::kRow);
  if (std::exchange(column_, 0) > 0) ++row_;
}

void ProseBuilder::span_rows(std::size_t count) {
  if (count < 2 || column_ != saturated(column_)) return;
  if (first_free_row_.size() <= column_) first_free_row_.resize(column_ + 1);
  first_free_row_[column_] = row_ + count;
}

void ProseBuilder::continue_cell() {
  start_block();
  block_.kind = BlockKind::kTableCell;
  block_.layout.column = saturated(column_);
}

void ProseBuilder::start_aside(BlockKind kind) {
  interrupted_.push_back(std::exchange(block_, Block{.kind = kind}));
}

void ProseBuilder::end_aside() {
  if (interrupted_.empty()) return;
  start_block();
  block_ = std::move(interrupted_.back());
  interrupted_.pop_back();
}

void ProseBuilder::add_piece(Range from, std::string_view reading) {
  const auto size = static_cast<std::uint32_t>(block_.text.size());
  const Span span{size, size + static_cast<std::uint32_t>(reading.size())};
  block_.text += reading;
  if (!block_.pieces.empty() && span.size() == from.size()) {
    Block::Piece& last = block_.pieces.back();
    if (last.source.end == from.start && last.source.size() == last.prose.size()) {
      last.prose.end = span.end;
      last.source.end = from.end;
      return;
    }
  }
  block_.pieces.push_back({span, from});
}

void ProseBuilder::append(Range from, std::string_view reading) {
  if (reading.empty()) return;
  if (block_.text.empty()) {
    block_.quoted = quoted_;
    block_.nested = nested_ || rest_nested_ || in_cell_ || !interrupted_.empty();
  } else if (space_due_) {
    add_piece({std::min(block_.pieces.back().source.end, from.start), from.start}, " ");
  }
  space_due_ = false;
  add_piece(from, reading);
}

void ProseBuilder::text(Range range) {
  const std::string_view text = source_.substr(0, range.end);
  std::size_t run = range.start;  // What lies from here to `at` is still to be copied.
  const auto copy_up_to = [&](std::size_t end) {
    if (run < end && text[run] == ' ') {
      space();
      ++run;
    }
    if (run >= end) return;
    const bool spaced = text[end - 1] == ' ';
    const Range words = range_of(run, spaced ? end - 1 : end);
    append(words, slice(text, words));
    if (spaced) space();
  };

  bool after_space = false;
  for (std::size_t at = range.start; at < text.size();) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool doubled = std::exchange(after_space, byte == ' ') && byte == ' ';
    if (!kIsSpecialByte[byte] && !doubled) {
      ++at;
      continue;
    }
    if (byte >= 0x80) {
      // A combining accent is normalised together with the letter before it.
      const UChar32 code = character_at(text, at).code;
      const bool combines = code >= 0 && !normalizer(false).hasBoundaryBefore(code);
      const std::size_t start = combines && at > run && text[at - 1] != ' ' ? at - 1 : at;
      copy_up_to(start);
      run = at = add_non_ascii(start, at, text.size());
    } else if (has_at(text, at, "\x1B[")) {
      // A terminal's colour code, pasted along with the text.
      copy_up_to(at);
      at = skip_any(text, at + 2, "0123456789;");
      run = at += is_ascii_letter(char_at(text, at)) ? 1 : 0;
    } else if (byte <= ' ' || byte > '~') {
      copy_up_to(at);
      const bool wraps = byte == '\n' || byte == '\r';
      wraps ? wrap() : space();
      run = at = wraps ? skip_while(text, at, is_blank) : at + 1;
    } else if (const std::optional<Range> address = address_at(text, run, at)) {
      copy_up_to(address->start);
      opaque(*address);
      run = at = address->end;
    } else {
      ++at;
    }
  }
  copy_up_to(text.size());
}

// Adds the character at `at` with the accents that follow it, and returns where they end.
std::size_t ProseBuilder::add_non_ascii(std::size_t start, std::size_t at, std::size_t end) {
  const std::string_view text = source_.substr(0, end);
  const Character first = character_at(text, at);
  if (first.code < 0) {
    append(range_of(at, first.end), "\uFFFD");
  } else if (is_space(first.code)) {
    space();
  } else if (first.code == 0x2010 || first.code == 0x2011) {
    append(range_of(at, first.end), "-");
  } else if (!is_invisible(first.code)) {
    // Unicode's stream-safe limit: sorting a longer run of accents would be quadratic.
    constexpr int kMaxAccents = 30;
    at = first.end;
    for (int count = 0; at < end && count < kMaxAccents; ++count) {
      const Character next = character_at(text, at);
      if (next.code < 0x80 || normalizer(false).hasBoundaryBefore(next.code)) break;
      at = next.end;
    }
    const Range cluster = range_of(start, at);
    append(cluster, normalized(slice(text, cluster), is_typographic_variant(first.code)));
    return at;
  }
  return first.end;
}

void ProseBuilder::replace(Range range, std::string_view reading) {
  if (reading.empty()) return;
  const Character first = character_at(reading, 0);
  if (first.code < 0 || is_invisible(first.code)) return;
  is_space(first.code) ? space() : append(range, normalized(reading, false));
}

void ProseBuilder::opaque(Range range) { append(range, kOpaque); }

void ProseBuilder::wrap() {
  const std::string_view text = block_.text;
  if (!text.ends_with('-') || !is_alphanumeric(char_at(text, text.size() - 2))) space();
}

bool ProseBuilder::comment(Range whole, std::string_view body) {
  std::optional<Directive> directive = parse_directive(body);
  if (!directive) return false;
  directive->range = whole;
  if (directive->kind == Directive::Kind::kScene) {
    const bool was_space_due = space_due_;
    start_aside(BlockKind::kScene);
    replace(whole, directive->argument);
    block_.writable = Writable::kNothing;
    block_.quoted = false;
    end_aside();
    space_due_ = was_space_due;
  }
  prose_.directives.push_back(std::move(*directive));
  return true;
}

void ProseBuilder::date(Range range, std::string_view text) {
  if (!prose_.date && !text.empty()) prose_.date = MetadataDate{std::string(text), range};
}

void ProseBuilder::date(Range range) {
  range = trim(source_, range);
  date(range, slice(source_, range));
}

void ProseBuilder::unread(Range range, std::string message) {
  prose_.unread.push_back({range, std::move(message)});
}

void ProseBuilder::unread_if_prose(Range range, std::string message) {
  if (const auto words = first_run_of_words(source_, range)) unread(*words, std::move(message));
}

void ProseBuilder::add(Prose other) {
  std::ranges::move(other.blocks, std::back_inserter(prose_.blocks));
  std::ranges::move(other.directives, std::back_inserter(prose_.directives));
  std::ranges::move(other.unread, std::back_inserter(prose_.unread));
  if (!prose_.date) prose_.date = std::move(other.date);
}

Prose ProseBuilder::finish() && {
  while (!interrupted_.empty()) end_aside();
  start_block();
  // An aside ends before the block that it interrupts.
  const auto start = [](const Block& block) { return block.pieces.front().source.start; };
  if (!std::ranges::is_sorted(prose_.blocks, {}, start)) {
    std::ranges::stable_sort(prose_.blocks, {}, start);
  }
  std::ranges::stable_sort(prose_.directives, {}, &Directive::range);
  std::ranges::stable_sort(prose_.unread, {}, &UnreadPassage::range);
  return std::move(prose_);
}

}  // namespace thence
