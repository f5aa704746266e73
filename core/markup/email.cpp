// An e-mail message, or the bare body of one. Of a MIME message it reads the first plain-text part.
// A part in base64 is passed over, since no range of the source holds its words.
#include <unicode/ucnv.h>

#include <array>
#include <charconv>
#include <string>

#include "markup/plain_text.h"
#include "markup/readers.h"

namespace thence {
namespace {

struct Headers {
  std::size_t end = 0;  // The first line after them.
  std::string type = "text/plain";
  bool quoted_printable = false;
  bool base64 = false;
};

// In lower case. Empty if the line is no header.
std::string header_name(const Line& line) {
  const std::size_t end =
      skip_while(line.text, 0, [](char c) { return is_alphanumeric(c) || c == '-'; });
  return line.indent == 0 && char_at(line.text, end) == ':' ? lower_case(line.text.substr(0, end))
                                                            : "";
}

bool opens_with_headers(std::span<const Line> lines) {
  for (const Line& line : lines) {
    const std::string name = header_name(line);
    if (lists(" from to date subject received message-id mime-version ", name)) return true;
    if (name.empty() && line.indent == 0 && !line.text.starts_with("From ")) break;
  }
  return false;
}

Headers read_headers(ProseBuilder& prose, std::span<const Line> lines, std::size_t first) {
  Headers headers{.end = first};
  while (headers.end < lines.size() && !lines[headers.end].text.empty()) {
    const Line& line = lines[headers.end++];
    const std::string name = header_name(line);
    Range value = range_of(line.range.start + past(line.text, 0, ":"), line.range.end);
    for (; headers.end < lines.size() && lines[headers.end].indent > 0 &&
           !lines[headers.end].text.empty();
         ++headers.end) {
      value.end = lines[headers.end].range.end;
    }
    const std::string text = lower_case(trim(slice(prose.source(), value)));
    if (name == "date") prose.date(value);
    if (name == "content-type") headers.type = text;
    if (name == "content-transfer-encoding") {
      headers.quoted_printable = text == "quoted-printable";
      headers.base64 = text == "base64";
    }
    if (name == "subject" && text.find("=?") == std::string::npos) {
      prose.start_block(BlockKind::kHeading);
      prose.text(value);
    }
  }
  return headers;
}

std::optional<char> escaped_byte(std::string_view text, std::size_t at) {
  if (char_at(text, at) != '=' || at + 3 > text.size()) return std::nullopt;
  unsigned char byte = 0;
  const char* end = text.data() + at + 3;
  if (std::from_chars(end - 2, end, byte, 16).ptr != end) return std::nullopt;
  return static_cast<char>(byte);
}

// Past "=" and the line end after it, which is no part of the text.
std::size_t past_soft_break(std::string_view text, std::size_t at) {
  return char_at(text, at) == '=' && is_among(char_at(text, at + 1), "\r\n") ? next_line(text, at)
                                                                             : at;
}

std::string from_windows_1252(char byte) {
  std::array<char, 4> utf8{};
  UErrorCode status = U_ZERO_ERROR;
  const int size =
      ucnv_convert("UTF-8", "windows-1252", utf8.data(), utf8.size(), &byte, 1, &status);
  return {utf8.data(), static_cast<std::size_t>(size)};
}

// Reads the character whose first "=XX" is at `at`, and returns where it ends.
std::size_t read_escape(ProseBuilder& prose, std::string_view text, std::size_t at) {
  std::string bytes(1, *escaped_byte(text, at));
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const std::size_t size = lead < 0xC2 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  std::size_t end = at + 3;
  while (bytes.size() < size) {
    const std::optional<char> next = escaped_byte(text, past_soft_break(text, end));
    if (!next || (*next & 0xC0) != 0x80) break;
    bytes += *next;
    end = past_soft_break(text, end) + 3;
  }
  prose.replace(range_of(at, end), bytes.size() == 1 ? from_windows_1252(bytes[0]) : bytes);
  return end;
}

void read_quoted_printable(ProseBuilder& prose, Range words) {
  const std::string_view text = prose.source().substr(0, words.end);
  std::size_t run = words.start;
  for (std::size_t at = text.find('=', run); at < text.size(); at = text.find('=', at + 1)) {
    const bool escapes = escaped_byte(text, at).has_value();
    if (!escapes && past_soft_break(text, at) == at) continue;
    prose.text(range_of(run, at));
    run = escapes ? read_escape(prose, text, at) : past_soft_break(text, at);
    at = run - 1;
  }
  prose.text(range_of(run, words.end));
}

bool is_boundary(const Line& line) {
  return line.text.size() > 2 && line.text.starts_with("--") && line.text[2] != ' ' &&
         !is_rule(line.text);
}

void read_body(ProseBuilder& prose, std::span<const Line> lines, bool quoted_printable,
               bool multipart) {
  std::vector<Line> body;
  for (const Line& line : lines) {
    // A signature, or the message that this one answers.
    if (line.text == "--" || line.text == "--=20" ||
        line.text.starts_with("-----Original Message") || (multipart && is_boundary(line))) {
      break;
    }
    if (quoted_printable && !body.empty() && body.back().text.ends_with('=') &&
        !line.text.empty()) {
      body.back().range.end = line.range.end;
      body.back().text = slice(prose.source(), body.back().range);
    } else {
      body.push_back(line);
    }
  }
  read_plain_lines(prose, body, quoted_printable ? read_quoted_printable : read_bare_words);
}

}  // namespace

void read_email(ProseBuilder& prose, std::size_t start) {
  const std::vector<Line> lines = split_lines(prose.source(), start);
  Headers part = opens_with_headers(lines) ? read_headers(prose, lines, 0) : Headers();
  const bool multipart = part.type.starts_with("multipart/");
  const auto is_readable = [&] { return part.type.starts_with("text/plain") && !part.base64; };
  for (std::size_t at = part.end; multipart && !is_readable() && at < lines.size(); ++at) {
    if (!is_boundary(lines[at]) || lines[at].text.ends_with("--")) continue;
    part = read_headers(prose, lines, at + 1);
    at = part.end;
  }
  if (is_readable()) {
    read_body(prose, std::span(lines).subspan(part.end), part.quoted_printable, multipart);
  } else if (!multipart && part.type.starts_with("text/html") && !part.base64 &&
             !part.quoted_printable && part.end < lines.size()) {
    prose.start_block();
    read_html(prose, lines[part.end].range.start);
  }
}

}  // namespace thence
