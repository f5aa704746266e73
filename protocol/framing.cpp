#include "protocol/framing.h"

#include <algorithm>
#include <charconv>
#include <memory>

namespace thence::lsp {
namespace {

constexpr std::string_view kLengthField = "content-length:";
constexpr std::string_view kTypeField = "content-type:";
constexpr std::size_t kNowhere = std::string_view::npos;

std::size_t find_in_any_case(std::string_view text, std::string_view lower) {
  const auto found =
      std::search(text.begin(), text.end(), lower.begin(), lower.end(),
                  [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a - 'A' + 'a' : a) == b; });
  return found == text.end() ? kNowhere : static_cast<std::size_t>(found - text.begin());
}

// Returns a header field's value. Its name need not start a line: if the last body was longer than
// its Content-Length, the rest of that body comes first.
std::optional<std::string_view> field(std::string_view header, std::string_view name) {
  std::string_view value = header;
  for (bool ends_another_name = true; ends_another_name;) {
    const std::size_t at = find_in_any_case(value, name);
    if (at == kNowhere) return std::nullopt;
    ends_another_name = value.substr(0, at).ends_with('-');
    value.remove_prefix(at + name.size());
  }
  value = value.substr(0, value.find_first_of("\r\n"));
  value.remove_prefix(std::min(value.size(), value.find_first_not_of(" \t")));
  return value.substr(0, value.find_last_not_of(" \t") + 1);
}

bool names_another_charset(std::string_view type) {
  return find_in_any_case(type, "charset=") != kNowhere &&
         find_in_any_case(type, "utf-8") == kNowhere && find_in_any_case(type, "utf8") == kNowhere;
}

// The offset after the blank line that ends the header. A bare line feed is accepted, because
// hand-written clients send it.
std::size_t end_of_header(std::string_view text) {
  for (std::size_t at = text.find('\n'); at != kNowhere; at = text.find('\n', at + 1)) {
    if (text.substr(at + 1).starts_with("\r\n")) return at + 3;
    if (text.substr(at + 1).starts_with('\n')) return at + 2;
  }
  return kNowhere;
}

}  // namespace

void FrameReader::feed(std::string_view bytes) {
  buffer_.erase(0, read_);
  if (read_ > 0 && buffer_.empty()) buffer_.shrink_to_fit();
  read_ = 0;
  buffer_ += bytes;
}

bool FrameReader::find_next_header() {
  const std::size_t at = find_in_any_case(unread(), kLengthField);
  needs_resync_ = at == kNowhere;
  // Keep the last few bytes, which may be the start of the field's name.
  read_ += needs_resync_ ? unread().size() - std::min(unread().size(), kLengthField.size()) : at;
  return !needs_resync_;
}

std::string FrameReader::read_header(std::string_view header) {
  const auto length = field(header, kLengthField);
  std::size_t size = 0;
  if (length) {
    const char* start = std::to_address(length->begin());
    const char* end = start + length->size();
    const auto [stop, error] = std::from_chars(start, end, size);
    needs_resync_ = error != std::errc() || stop != end;
  }
  if (!length || needs_resync_) {
    needs_resync_ = true;
    return "The header needs a Content-Length that is a number of bytes";
  }
  if (size > kMaxMessageBytes) {
    // A length this large is probably wrong, so search for the next header and do not skip that
    // far.
    needs_resync_ = true;
    return "The message is over the limit of " + std::to_string(kMaxMessageBytes >> 20) + " MiB";
  }
  if (names_another_charset(field(header, kTypeField).value_or(""))) {
    to_discard_ = size;
    return "The message must be in UTF-8";
  }
  body_size_ = size;
  return {};
}

std::optional<Frame> FrameReader::next() {
  const std::size_t discarded = std::min(to_discard_, unread().size());
  read_ += discarded;
  to_discard_ -= discarded;
  if (to_discard_ > 0 || (needs_resync_ && !find_next_header())) return std::nullopt;

  if (!body_size_) {
    read_ += std::min(unread().size(), unread().find_first_not_of("\r\n"));
    const std::string_view head = unread().substr(0, kMaxHeaderBytes);
    const std::size_t end = end_of_header(head);
    if (end == kNowhere) {
      if (head.size() < kMaxHeaderBytes) return std::nullopt;
      read_ += head.size() - kLengthField.size();
      needs_resync_ = true;
      return Frame{.fault = "The header has no end"};
    }
    read_ += end;
    if (std::string fault = read_header(head.substr(0, end)); !fault.empty()) {
      return Frame{.fault = std::move(fault)};
    }
  }
  if (unread().size() < *body_size_) return std::nullopt;
  Frame frame{.body = std::string(unread().substr(0, *body_size_))};
  read_ += *body_size_;
  body_size_.reset();
  return frame;
}

std::string framed(std::string_view body) {
  return ("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n").append(body);
}

}  // namespace thence::lsp
