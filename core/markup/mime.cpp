#include "markup/mime.h"

#include <algorithm>
#include <map>

#include "markup/scan.h"

namespace thence {
namespace {

// In lower case. Empty if the line is no header.
std::string header_name(const SourceLine& line) {
  const std::size_t end =
      skip_while(line.text, 0, [](char c) { return c > ' ' && c <= '~' && c != ':'; });
  return line.indent == 0 && char_at(line.text, end) == ':' ? lower_case(line.text.substr(0, end))
                                                            : "";
}

// A header, the rest of a folded one, or the line that opens a message in a mailbox.
bool is_in_headers(const SourceLine& line) {
  return !line.text.empty() &&
         (line.indent > 0 || !header_name(line).empty() || line.text.starts_with("From "));
}

// What comes before a header's parameters, in lower case: "text/plain".
std::string main_value(std::string_view value) {
  constexpr std::size_t kLongest = 255;
  value = trim(value).substr(0, kLongest);
  return lower_case(value.substr(
      0, skip_while(value, 0, [](char c) { return is_alphanumeric(c) || is_among(c, "/+-._"); })));
}

// Takes a value off the text, with the semicolon after it.
std::string take_value(std::string_view& text) {
  text.remove_prefix(skip_while(text, 0, is_blank));
  if (!text.starts_with('"')) return std::string(trim(take_until(text, ';')));
  std::string value;
  std::size_t at = 1;
  for (; at < text.size() && text[at] != '"'; ++at) {
    value += char_at(text, text[at] == '\\' ? ++at : at);
  }
  text.remove_prefix(std::min(at, text.size()));
  take_until(text, ';');
  return value;
}

// The value of a header's parameter. RFC 2231 allows it in sections, `name*0=` and `name*1=`, or
// after a charset and a language: `name*=utf-8'en'value`.
std::string parameter(std::string_view header, std::string_view wanted) {
  std::string found;
  take_until(header, ';');
  while (!header.empty()) {
    const std::string_view name = take_until(header, '=');
    const std::string key = lower_case(trim(name.substr(name.rfind(';') + 1)));
    std::string value = take_value(header);
    if (key == wanted) return value;
    if (key.substr(0, key.find('*')) != wanted) continue;
    found += key.ends_with('*') ? value.substr(value.rfind('\'') + 1) : value;
  }
  return found;
}

void note_header(MimePart& part, std::string_view name, std::string_view source, Range range) {
  if (name == "subject" && !part.subject) part.subject = range;
  if (name == "date" && !part.date) part.date = range;
  if (!name.starts_with("content-")) return;
  const std::string value = without_mail_comments(slice(source, range));
  if (name == "content-type") {
    // Under RFC 2045, a type that does not parse is read as the default.
    if (const std::string type = main_value(value); is_among('/', type)) part.type = type;
    part.charset = lower_case(parameter(value, "charset"));
    part.boundary = trim(parameter(value, "boundary"));
    if (part.file_name.empty()) part.file_name = lower_case(parameter(value, "name"));
  } else if (name == "content-transfer-encoding") {
    part.transfer_encoding = main_value(value);
  } else if (name == "content-disposition") {
    part.is_attachment = main_value(value) == "attachment";
    if (part.file_name.empty()) part.file_name = lower_case(parameter(value, "filename"));
  }
}

// One pass over the lines, however deep the parts nest.
class PartSplitter {
 public:
  explicit PartSplitter(std::string_view source) : source_(source) {}

  std::vector<MimePart> split(std::size_t start) && {
    for (std::size_t at = open_part(start, 0); at < source_.size() && !boundaries_.empty();) {
      const std::optional<Delimiter> delimiter = delimiter_at(at);
      const std::size_t next = next_line(source_, at);
      // A delimiter also closes any inner multipart that lacks its own closing line.
      while (delimiter && open_.back() != delimiter->multipart) close_part(at);
      if (delimiter && delimiter->is_last) close_part(at);
      at = delimiter && !delimiter->is_last ? open_part(next, delimiter->multipart) : next;
    }
    return std::move(parts_);
  }

 private:
  struct Delimiter {
    std::size_t multipart;
    bool is_last;
  };

  std::optional<Delimiter> delimiter_at(std::size_t at) const {
    if (!has_at(source_, at, "--")) return std::nullopt;
    const std::string_view text = line_at(source_, at).text.substr(2);
    const auto named = [&](std::string_view boundary, bool is_last) -> std::optional<Delimiter> {
      const auto after = boundaries_.upper_bound(boundary);
      if (after == boundaries_.begin() || std::prev(after)->first != boundary) return std::nullopt;
      return Delimiter{std::prev(after)->second, is_last};
    };
    const std::optional<Delimiter> opening = named(text, false);
    return opening || !text.ends_with("--") ? opening
                                            : named(text.substr(0, text.size() - 2), true);
  }

  // Reads the headers, and returns where the body starts.
  std::size_t open_part(std::size_t at, std::size_t parent) {
    MimePart part{.parent = parent, .opening = line_at(source_, at).range};
    if (!parts_.empty() && parts_[parent].type == "multipart/digest") part.type = "message/rfc822";
    while (is_in_headers(line_at(source_, at)) && !delimiter_at(at)) {
      const SourceLine line = line_at(source_, at);
      Range value = range_of(line.range.start + past(line.text, 0, ":"), line.range.end);
      for (at = next_line(source_, at);; at = next_line(source_, at)) {
        const SourceLine folded = line_at(source_, at);
        if (folded.indent == 0 || folded.text.empty()) break;
        value.end = folded.range.end;
      }
      note_header(part, header_name(line), source_, trim(source_, value));
    }
    if (line_at(source_, at).text.empty()) at = next_line(source_, at);
    part.body = range_of(at, source_.size());
    if (has_parts(part)) boundaries_.emplace(part.boundary, parts_.size());
    open_.push_back(parts_.size());
    parts_.push_back(std::move(part));
    return at;
  }

  void close_part(std::size_t end) {
    MimePart& part = parts_[open_.back()];
    open_.pop_back();
    part.body.end = static_cast<std::uint32_t>(end);
    if (has_parts(part)) boundaries_.erase(std::prev(boundaries_.upper_bound(part.boundary)));
  }

  static bool has_parts(const MimePart& part) {
    return part.is_multipart() && !part.boundary.empty();
  }

  std::string_view source_;
  std::vector<MimePart> parts_;
  std::vector<std::size_t> open_;
  // The boundaries of the open multiparts. If two are equal, the inner one comes last.
  std::multimap<std::string, std::size_t, std::less<>> boundaries_;
};

}  // namespace

bool opens_with_mail_headers(std::string_view source, std::size_t start) {
  for (; is_in_headers(line_at(source, start)); start = next_line(source, start)) {
    if (in_word_list(" from to date subject received message-id mime-version content-type "
                     "content-transfer-encoding ",
                     header_name(line_at(source, start)))) {
      return true;
    }
  }
  return false;
}

std::vector<MimePart> split_mime_parts(std::string_view source, std::size_t start) {
  return PartSplitter(source).split(start);
}

std::string without_mail_comments(std::string_view value) {
  std::string kept;
  int depth = 0;
  bool in_string = false;
  bool escaped = false;
  for (const char c : value) {
    const bool is_mark = !escaped;
    escaped = is_mark && c == '\\';
    if (is_mark && c == '"' && depth == 0) in_string = !in_string;
    if (is_mark && c == '(' && !in_string) ++depth;
    if (depth == 0 && c != '\r' && c != '\n') kept += c;
    if (!is_mark || c != ')' || depth == 0) continue;
    --depth;
    if (depth == 0) kept += ' ';
  }
  return std::string(trim(kept));
}

}  // namespace thence
