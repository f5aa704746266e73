#include "markup/markup_scanner.h"

#include <algorithm>
#include <vector>

namespace thence {
namespace {

std::unordered_map<std::size_t, std::size_t> match_brackets(std::string_view source) {
  constexpr std::string_view kBrackets = "([{)]}";
  std::unordered_map<std::size_t, std::size_t> matches;
  std::array<std::vector<std::size_t>, 3> open;
  for (std::size_t at = 0; at < source.size(); ++at) {
    if (source[at] == '\\') {
      ++at;
      continue;
    }
    if (is_ascii_lower(source[at])) continue;
    const std::size_t bracket = kBrackets.find(source[at]);
    if (bracket == std::string_view::npos) continue;
    std::vector<std::size_t>& stack = open[bracket % open.size()];
    if (bracket < open.size()) {
      stack.push_back(at);
    } else if (!stack.empty()) {
      matches.emplace(stack.back(), at + 1);
      stack.pop_back();
    }
  }
  return matches;
}

}  // namespace

MarkupScanner::MarkupScanner(ProseBuilder& prose, std::string_view marks)
    : prose_(prose), source_(prose.source()) {
  for (const char c : marks) stops_[static_cast<unsigned char>(c)] = true;
  for (const char c : {'\n', '\r', ':'}) stops_[static_cast<unsigned char>(c)] = true;
}

void MarkupScanner::read(std::size_t start) {
  run_ = start;
  std::optional<std::size_t> last_line;
  for (std::size_t next = start; (next = std::max(next, run_)) < source_.size();) {
    const std::size_t closer = closers_.empty() ? source_.size() : closers_.begin()->first;
    const char before = at(next - 1);
    if (closer <= next) {
      close_first();
    } else if (last_line != next &&
               (next == start || before == '\n' || (before == '\r' && at(next) != '\n'))) {
      last_line = next;
      const SourceLine line = line_at(source_, next);
      line.text.empty() ? start_block(next, line.range.end) : on_line(line);
    } else if (!stops_[static_cast<unsigned char>(source_[next])]) {
      next = skip_while(source_.substr(0, closer), next,
                        [&](char c) { return !stops_[static_cast<unsigned char>(c)]; });
    } else if (has(next, "://")) {
      // The marks in an address are not markup.
      next = skip_while(source_.substr(0, closer), next,
                        [](char c) { return !is_blank(c) && !is_among(c, "<>[]{}|`\\"); });
    } else {
      on_mark(next++);
    }
  }
  drop(source_.size(), source_.size());
}

void MarkupScanner::close_first() {
  const auto [start, closer] = *closers_.begin();
  closers_.erase(closers_.begin());
  drop(start, closer.end);
  if (closer.ends_aside) prose_.end_aside();
  if (closer.ends_quotation) prose_.set_quoted(false);
  if (closer.next_block) prose_.start_block(*closer.next_block);
}

std::optional<std::size_t> MarkupScanner::past_match(std::size_t position) {
  if (!matches_) matches_ = match_brackets(source_);
  const auto match = matches_->find(position);
  return match == matches_->end() ? std::nullopt : std::optional(match->second);
}

std::size_t MarkupScanner::past_fence(const SourceLine& opening, std::string_view fence) const {
  std::size_t next = next_line(source_, opening.range.end);
  while (next < source_.size() && lower_case(line_at(source_, next).text) != fence) {
    next = next_line(source_, next);
  }
  return next_line(source_, next);
}

void MarkupScanner::drop(std::size_t start, std::size_t end) {
  if (start > run_) prose_.text(range_of(run_, std::min(start, source_.size())));
  run_ = std::min(std::max({run_, start, end}), source_.size());
}

void MarkupScanner::opaque(std::size_t start, std::size_t end) { replace(start, end, kOpaque); }

void MarkupScanner::replace(std::size_t start, std::size_t end, std::string_view reading) {
  start = std::max(start, run_);
  drop(start, end);
  if (start < run_) prose_.replace(range_of(start, run_), reading);
}

void MarkupScanner::comment(std::size_t start, std::size_t end, std::string_view body) {
  drop(start, end);
  prose_.comment(trim(source_, range_of(start, end)), body);
}

void MarkupScanner::start_block(std::size_t start, std::size_t end, BlockKind kind) {
  drop(start, end);
  prose_.start_block(kind);
}

bool MarkupScanner::follows_blank_line(std::size_t position) const {
  const std::size_t floor = position - std::min(position, kInlineReach / 4);
  const std::string_view before = between(floor, position);
  const std::string_view gap = before.substr(before.find_last_not_of(" \t\r\n") + 1);
  return std::max(std::ranges::count(gap, '\n'), std::ranges::count(gap, '\r')) > 1;
}

void MarkupScanner::start_row(std::size_t start) {
  drop(start, start);
  follows_blank_line(start) ? prose_.start_group() : prose_.start_row();
}

void MarkupScanner::skip(const SourceLine& line) { start_block(line.range.start, line.range.end); }

void MarkupScanner::drop_later(Range range, std::optional<BlockKind> next_block) {
  closers_.emplace(range.start, Closer{range.end, next_block});
}

void MarkupScanner::inline_prose(Range whole, Range inner) {
  drop(whole.start, inner.start);
  drop_later({inner.end, whole.end});
}

void MarkupScanner::block(Range whole, Range inner, BlockKind kind) {
  start_block(whole.start, inner.start, kind);
  drop_later({inner.end, whole.end}, BlockKind::kParagraph);
}

void MarkupScanner::heading(Range whole, Range inner, std::size_t level) {
  block(whole, inner, BlockKind::kHeading);
  prose_.set_level(level);
}

void MarkupScanner::aside(Range whole, Range inner, BlockKind kind) {
  drop(whole.start, inner.start);
  prose_.start_aside(kind);
  closers_.emplace(inner.end, Closer{whole.end, std::nullopt, true});
}

void MarkupScanner::quotation(Range whole, Range inner) {
  start_block(whole.start, inner.start);
  prose_.set_quoted(true);
  closers_.emplace(inner.end, Closer{whole.end, BlockKind::kParagraph, false, true});
}

std::optional<Range> MarkupScanner::paired(std::size_t position, std::string_view mark) const {
  const std::size_t inner = position + mark.size();
  if (is_alphanumeric(at(position - 1)) || is_blank(at(inner))) return std::nullopt;
  const std::string_view reach = source_.substr(0, position + kInlineReach);
  for (auto closer = find_inline(reach, inner + 1, mark); closer;
       closer = find_inline(reach, *closer + 1, mark)) {
    const std::size_t end = *closer + mark.size();
    if (!is_blank(at(*closer - 1)) && !is_alphanumeric(at(end))) return range_of(position, end);
  }
  return std::nullopt;
}

void MarkupScanner::emphasis(std::size_t position) {
  const std::size_t size = at(position + 1) == at(position) ? 2 : 1;
  if (const std::optional<Range> whole = paired(position, source_.substr(position, size))) {
    inline_prose(*whole, range_of(position + size, whole->end - size));
  }
}

bool MarkupScanner::verbatim(std::size_t position, std::size_t opener_size,
                             std::string_view closer) {
  const std::optional<std::size_t> end = find_inline(source_, position + opener_size, closer);
  if (end) opaque(position, *end + closer.size());
  return end.has_value();
}

void MarkupScanner::dashes(std::size_t position) {
  if (has(position, "---")) {
    replace(position, position + 3, "—");
  } else if (has(position, "--")) {
    replace(position, position + 2, "–");
  }
}

}  // namespace thence
