// An e-mail message, or the bare body of one. Of a MIME message it reads what a mail client shows:
// the subject and each part of plain text or HTML, but only one of a set of alternatives.
#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "markup/decoded_text.h"
#include "markup/mime.h"
#include "markup/plain_text.h"
#include "markup/readers.h"

namespace thence {
namespace {

std::string_view charset_for(std::string_view label) {
  if (label.empty()) return "utf-8";
  // Mail with these labels is often really windows-1252, which adds curly quotation marks.
  return is_one_of(label, {"iso-8859-1", "us-ascii"}) ? "windows-1252" : label;
}

std::string unknown_charset(std::string_view label) {
  constexpr std::size_t kLongest = 40;
  const std::size_t end =
      skip_while(label.substr(0, kLongest), 0, [](char c) { return c >= ' ' && c <= '~'; });
  return fmt::format("this text is not read: its charset \"{}\" is not known",
                     label.substr(0, end));
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

// Runs a reader on decoded text, and adds what it finds.
template <typename Read>
void read_decoded(ProseBuilder& prose, const DecodedText& decoded, Writable writable, Read read) {
  ProseBuilder inner(decoded.text());
  read(inner, 0);
  Prose found = std::move(inner).finish();
  decoded.place_in_source(found);
  for (Block& block : found.blocks) block.writable = writable;
  prose.add(std::move(found));
}

// RFC 2047's "=?charset?Q?text?=".
struct EncodedWord {
  std::string charset;
  bool base64 = false;
  Range text;
  std::size_t end = 0;
};

std::optional<EncodedWord> encoded_word_at(std::string_view header, std::size_t at) {
  if (!has_at(header, at, "=?")) return std::nullopt;
  const std::size_t encoding = past(header, at + 2, "?");
  const char letter = ascii_lower(char_at(header, encoding));
  if (!is_among(letter, "bq") || char_at(header, encoding + 1) != '?') return std::nullopt;
  const std::size_t end = past(header, encoding + 2, "?");
  if (char_at(header, end) != '=') return std::nullopt;
  const std::string_view label = header.substr(at + 2, encoding - at - 3);
  // A language may follow the charset: "utf-8*en".
  return EncodedWord{lower_case(label.substr(0, label.find('*'))), letter == 'b',
                     range_of(encoding + 2, end - 1), end + 1};
}

// Decodes a run of encoded words in one charset, from `at` on, and returns where it ends. Spaces
// between them are dropped, and they are converted together since senders often split a character
// across two.
std::size_t decode_words(ProseBuilder& prose, std::string_view header, std::size_t at,
                         DecodedText& text) {
  const std::size_t start = at;
  std::optional<EncodedWord> word = encoded_word_at(header, at);
  const std::string charset = word->charset;
  DecodedText bytes;
  bool is_whole = true;
  for (; word && word->charset == charset; word = encoded_word_at(header, at)) {
    if (word->base64) {
      is_whole = bytes.add_base64(header, word->text) == word->text.end && is_whole;
    } else {
      bytes.add_quoted_printable(header, word->text, true);
    }
    const std::size_t next = skip_while(header, word->end, is_blank);
    at = encoded_word_at(header, next) ? next : word->end;
  }
  if (!is_whole || !text.add_converted(bytes, charset_for(charset))) {
    text.add(kOpaque, range_of(start, at));
    prose.unread(range_of(start, at), is_whole ? unknown_charset(charset)
                                               : "this text is not read: it is not valid base64");
  }
  return at;
}

void read_subject(ProseBuilder& prose, Range subject) {
  const std::string_view header = prose.source().substr(0, subject.end);
  DecodedText text;
  Writable writable = Writable::kAnything;
  for (std::size_t at = subject.start; at < header.size();) {
    if (encoded_word_at(header, at)) {
      at = decode_words(prose, header, at, text);
      writable = Writable::kNothing;
    } else {
      const std::size_t end = std::min(header.find("=?", at + 1), header.size());
      text.add_literal(header, range_of(at, end));
      at = end;
    }
  }
  read_decoded(prose, text, writable, [](ProseBuilder& inner, std::size_t start) {
    inner.start_block(BlockKind::kHeading);
    inner.text(range_of(start, inner.source().size()));
  });
}

void read_plain_body(ProseBuilder& prose, std::size_t start) {
  const std::vector<SourceLine> lines = split_lines(prose.source(), start);
  const auto end = std::ranges::find_if(lines, [](const SourceLine& line) {
    return line.text == "--" || line.text.starts_with("-----Original Message");
  });
  read_plain_lines(prose, {lines.begin(), end});
  if (end == lines.end()) return;
  prose.unread_if_prose(range_of(end->range.end, prose.source().size()),
                        end->text == "--" ? "the signature and what follows it are not read"
                                          : "the message that this one answers is not read");
}

bool is_text(const MimePart& part) {
  // A patch or a log is often sent as plain text to be shown inline.
  const bool is_other_file = !part.file_name.empty() && !known_format_of_file(part.file_name);
  return is_one_of(part.type, {"text/plain", "text/html"}) && !part.is_attachment && !is_other_file;
}

void read_text_part(ProseBuilder& prose, const MimePart& part, bool is_signed) {
  const std::string_view source = prose.source();
  const std::string_view encoding = part.transfer_encoding;
  const bool is_html = part.type == "text/html";
  const bool is_literal = is_one_of(encoding, {"", "7bit", "8bit", "binary"});
  Writable writable = is_literal && !is_html ? Writable::kAnything : Writable::kPlainAscii;
  DecodedText bytes;
  if (is_literal) {
    bytes.add_literal(source, part.body);
  } else if (encoding == "quoted-printable") {
    bytes.add_quoted_printable(source, part.body);
  } else if (encoding == "base64") {
    writable = Writable::kNothing;
    if (const std::size_t end = bytes.add_base64(source, part.body); end < part.body.end) {
      prose.unread(line_at(source, end).range,
                   "this part is not read from here on: it is not valid base64");
    }
  } else {
    return prose.unread(part.opening, fmt::format("this part is not read: its transfer encoding "
                                                  "\"{}\" is not known",
                                                  encoding));
  }

  // Unencoded non-ASCII bytes were already converted to UTF-8 when the file was opened.
  DecodedText text;
  const bool converted = (!is_literal || is_ascii(bytes.text())) &&
                         text.add_converted(bytes, charset_for(part.charset));
  if (!converted && !is_literal) return prose.unread(part.opening, unknown_charset(part.charset));
  // In charsets such as UTF-7 and UTF-16 an ASCII byte may be part of another character, so an edit
  // could corrupt the text.
  const bool hides_ascii = converted && text.text() != bytes.text() &&
                           (is_ascii(bytes.text()) || is_among('\0', bytes.text()));
  if (is_signed || hides_ascii) writable = Writable::kNothing;
  read_decoded(prose, converted ? text : bytes, writable, is_html ? read_html : read_plain_body);
}

// Reports a skipped part if it may hold prose. Pictures, archives, calendars and signatures do not.
void note_unread_part(ProseBuilder& prose, const MimePart& part) {
  const std::string_view type = part.type;
  const std::string_view name = part.file_name;
  const bool is_document =
      is_one_of(type, {"text/plain", "text/markdown", "text/html", "text/enriched", "text/richtext",
                       "text/rtf", "application/rtf", "application/pdf", "application/msword",
                       "application/ms-tnef", "application/vnd.oasis.opendocument.text"}) ||
      type.ends_with("wordprocessingml.document") || known_format_of_file(name) ||
      in_word_list(" pdf doc odt rtf ", name.substr(name.rfind('.') + 1));
  if (is_one_of(type, {"message/rfc822", "message/global", "message/partial"})) {
    prose.unread(part.opening, "an attached message is not read; save it and check that file");
  } else if (type == "multipart/encrypted" || type.ends_with("pkcs7-mime")) {
    prose.unread(part.opening, "this part is not read: it is encrypted or wrapped in a signature");
  } else if (part.is_multipart()) {
    prose.unread(part.opening, "this multipart is not read: no line holds its boundary");
  } else if (is_document) {
    prose.unread(part.opening, fmt::format("an attachment ({}) is not read", type));
  }
}

// For each part, the index of the child with the best text, or 0 for a leaf. Plain text is
// preferred to HTML, since it has no markup to misread.
std::vector<std::size_t> best_children(std::string_view source,
                                       const std::vector<MimePart>& parts) {
  std::vector<std::size_t> best(parts.size());
  std::vector<int> ranks(parts.size());
  for (std::size_t n = parts.size(); n-- > 1;) {
    const MimePart& part = parts[n];
    if (is_text(part) && !trim(slice(source, part.body)).empty()) {
      ranks[n] = part.type == "text/html" ? 1 : 2;
    }
    if (ranks[n] < ranks[part.parent]) continue;
    ranks[part.parent] = ranks[n];
    best[part.parent] = n;
  }
  return best;
}

void read_parts(ProseBuilder& prose, const std::vector<MimePart>& parts) {
  const std::vector<std::size_t> best = best_children(prose.source(), parts);
  std::vector<bool> passed_over(parts.size());
  std::vector<bool> is_signed(parts.size());
  for (std::size_t n = 0; n < parts.size(); ++n) {
    const MimePart& part = parts[n];
    const std::string_view parent = parts[part.parent].type;
    is_signed[n] = is_signed[part.parent] || parent == "multipart/signed";
    passed_over[n] = n > 0 && (passed_over[part.parent] || parent == "multipart/encrypted" ||
                               (parent == "multipart/alternative" && best[part.parent] != n));
    if (passed_over[n]) continue;
    if (is_text(part)) {
      read_text_part(prose, part, is_signed[n]);
    } else if (best[n] == 0 || part.type == "multipart/encrypted") {
      note_unread_part(prose, part);
    }
  }
}

}  // namespace

void read_email(ProseBuilder& prose, std::size_t start) {
  const std::string_view source = prose.source();
  if (!opens_with_mail_headers(source, start)) return read_plain_body(prose, start);
  const std::vector<MimePart> parts = split_mime_parts(source, start);
  const MimePart& message = parts.front();
  if (message.date) prose.date(*message.date, without_mail_comments(slice(source, *message.date)));
  if (message.subject) read_subject(prose, *message.subject);
  read_parts(prose, parts);
}

}  // namespace thence
