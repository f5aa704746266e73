#include "markup/plain_text.h"

#include <algorithm>
#include <utility>

#include "markup/prose_guess.h"
#include "markup/readers.h"

namespace thence {
namespace {

// Lines that are all narrower than this are an address or a table, unless they end a sentence.
constexpr std::size_t kNarrowestWrap = 40;
constexpr std::size_t kLongestHeadline = 120;

// Whether the line ends in a word or mark, such as "the" or a comma, that needs something after it.
bool runs_on(std::string_view line) {
  const std::string word = lower_case(line.substr(line.find_last_of(' ') + 1));
  return is_among(line.back(), ",;-(") ||
         is_one_of(word, {"a",   "an",  "the",  "of",   "in",    "on",    "at",   "to",     "by",
                          "for", "and", "or",   "from", "with",  "since", "as",   "is",     "was",
                          "mr.", "ms.", "mrs.", "dr.",  "until", "that",  "than", "between"});
}

// Whether the line opens as an entry of a log or a chat does: with a date in digits and a clock
// time, a clock time with seconds, or one in square brackets. A bare "9:00" is as likely to be part
// of a wrapped sentence.
bool opens_with_timestamp(std::string_view line) {
  const bool in_brackets = line.starts_with('[');
  // Syslog starts with the month: "Mar  5 09:30:00".
  const bool names_month = is_ascii_upper(line.front()) && char_at(line, 3) == ' ' &&
                           is_ascii_lower(line[1]) && is_ascii_lower(line[2]);
  std::size_t at = in_brackets ? 1 : names_month ? skip_any(line, 3, " ") : 0;
  for (int numbers = 0; numbers <= 3 && is_ascii_digit(char_at(line, at)); ++numbers) {
    at = skip_while(line, at, is_ascii_digit);
    if (char_at(line, at) == ':' && skip_while(line, at + 1, is_ascii_digit) == at + 3) {
      const bool has_seconds =
          char_at(line, at + 3) == ':' && is_ascii_digit(char_at(line, at + 4));
      return names_month ? numbers == 1 && has_seconds : numbers == 3 || has_seconds || in_brackets;
    }
    at = skip_any(line, at, "-/., T");
  }
  return false;
}

// What the lines around one say about how the text is wrapped.
struct Wrapping {
  std::size_t width = 0;
  bool is_wrapped = false;     // Some line starts in lower case.
  bool ends_sentence = false;  // The group's last line is among them, and ends a sentence.

  // Whether the next word would not have fitted, give or take the raggedness of wrapping by hand.
  bool is_full(const SourceLine& line, const SourceLine& next) const {
    const std::size_t word = std::min(next.text.find(' '), next.text.size());
    return width <= kWidestWrap && (line.indent + line.text.size() + 1 + word) * 4 > width * 3;
  }
};

// Lines with no blank one among them.
class LineGroup {
 public:
  explicit LineGroup(std::span<const SourceLine> lines) : lines_(lines) {}

  bool starts_block(std::size_t i, bool in_item) const {
    const SourceLine& above = lines_[i - 1];
    const SourceLine& line = lines_[i];
    if (opens_with_timestamp(line.text) &&
        (above.text.size() > kWidestWrap || opens_with_timestamp(above.text) ||
         !runs_on(above.text)))
      return true;
    const bool ended = ends_sentence(above.text);
    // A wrapped sentence may put a dash, or the "12." of "March 12.", at the start of a line.
    if (item_marker(line.text) > 0)
      return in_item || ended || above.text.ends_with(':') || !wrapping_at(i).is_full(above, line);
    if (is_ascii_lower(line.text.front()) || runs_on(above.text)) return false;
    if (in_item && line.indent > above.indent) return false;
    const Wrapping wrapping = wrapping_at(i);
    if (wrapping.width > kWidestWrap) return true;
    const bool full = wrapping.is_full(above, line);
    // After a full stop, a line that is not wrapped or indented just starts the paragraph's next
    // sentence.
    if (ended)
      return in_item ? !full : line.indent > above.indent || (wrapping.is_wrapped && !full);
    if (wrapping.width < kNarrowestWrap) return !wrapping.is_wrapped && !wrapping.ends_sentence;
    return !full;
  }

  // A very long line is no headline, and neither is one of a run of timestamped entries.
  bool may_be_headline(std::size_t i) const {
    const auto is_entry = [&](std::size_t n) {
      return n < lines_.size() && lines_[n].text.size() < kLineContextBytes &&
             opens_with_timestamp(lines_[n].text);
    };
    return lines_[i].text.size() < kLineContextBytes &&
           !(is_entry(i) && (is_entry(i - 1) || is_entry(i + 1)));
  }

 private:
  // Only the nearest lines count, so that an edit to a long text changes how it is read only
  // nearby.
  Wrapping wrapping_at(std::size_t i) const {
    constexpr std::size_t kLines = 40;
    const std::size_t at = lines_[i].range.start;
    Wrapping wrapping;
    for (std::size_t n = i - std::min(i, kLines); n < std::min(lines_.size(), i + kLines); ++n) {
      const SourceLine& line = lines_[n];
      if (line.range.end + kLineContextBytes < at || line.range.start > at + kLineContextBytes)
        continue;
      wrapping.width = std::max(wrapping.width, line.indent + line.text.size());
      wrapping.is_wrapped = wrapping.is_wrapped || (n > 0 && is_ascii_lower(line.text.front()));
      wrapping.ends_sentence = n + 1 == lines_.size() && ends_sentence(line.text);
    }
    return wrapping;
  }

  std::span<const SourceLine> lines_;
};

bool is_headline(std::string_view line) {
  return line.size() <= kLongestHeadline && !ends_sentence(line) && !runs_on(line) &&
         !is_ascii_lower(line.front()) && !is_among(line.back(), ":_");
}

// What follows a group of lines. It distinguishes a headline from a fragment that ends the text.
enum class FollowedBy : std::uint8_t { kNothing, kText, kUnderline };

void read_line_group(ProseBuilder& prose, std::span<const SourceLine> lines, FollowedBy followed_by,
                     ReadWords read_words) {
  const LineGroup group(lines);
  for (std::size_t first = 0, end = 1; first < lines.size(); first = end++) {
    const std::size_t marker = item_marker(lines[first].text);
    while (end < lines.size() && !group.starts_block(end, marker > 0)) ++end;
    const FollowedBy next = end < lines.size() ? FollowedBy::kText : followed_by;
    const bool headline = end == first + 1 && group.may_be_headline(first) &&
                          (next == FollowedBy::kUnderline ||
                           (next == FollowedBy::kText && is_headline(lines[first].text)));
    const BlockKind plain = headline ? BlockKind::kHeading : BlockKind::kParagraph;
    prose.start_block(marker > 0 ? BlockKind::kListItem : plain);
    read_words(prose, range_of(lines[first].range.start + marker, lines[first].range.end));
    for (const SourceLine& line : lines.subspan(first + 1, end - first - 1)) {
      prose.wrap();
      read_words(prose, line.range);
    }
  }
}

// Plain text has no comments, so a directive is accepted in the comment syntax of any common
// language.
bool read_directive(ProseBuilder& prose, const SourceLine& line) {
  std::string_view body = line.text.substr(skip_any(line.text, 0, "#/%;<!-[( "));
  if (body.size() < line.text.size()) body = body.substr(0, body.find_last_not_of("->]) ") + 1);
  return prose.comment(line.range, body);
}

}  // namespace

void read_plain_lines(ProseBuilder& prose, std::span<const SourceLine> lines,
                      ReadWords read_words) {
  std::size_t count = lines.size();
  while (count > 0 && lines[count - 1].text.empty()) --count;

  std::vector<SourceLine> group;
  std::size_t depth = 0;
  const auto flush = [&](FollowedBy followed_by) {
    prose.set_quoted(depth > 0);
    read_line_group(prose, group, followed_by, read_words);
    group.clear();
  };
  for (SourceLine line : lines.first(count)) {
    if (read_directive(prose, line)) continue;
    const std::size_t marks = skip_any(line.text, 0, "> ");
    const auto line_depth =
        static_cast<std::size_t>(std::ranges::count(line.text.substr(0, marks), '>'));
    line.range.start += static_cast<std::uint32_t>(marks);
    line.text.remove_prefix(marks);
    if (is_rule(line.text)) {
      flush(group.size() == 1 ? FollowedBy::kUnderline : FollowedBy::kText);
      continue;
    }
    if (line.text.empty() || line_depth != depth) flush(FollowedBy::kText);
    depth = line_depth;
    if (!line.text.empty()) group.push_back(line);
  }
  flush(FollowedBy::kNothing);
}

void read_text(ProseBuilder& prose, std::size_t start) {
  read_plain_lines(prose, split_lines(prose.source(), start));
}

}  // namespace thence
