#include "config/text_file.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace thence {
namespace {

constexpr const char* kUtf8 = "UTF-8";

// Opens a converter that fails on an invalid character, where ICU would by default substitute one.
UConverter* open_strict(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter* converter = ucnv_open(name.c_str(), &status);
  ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  ucnv_setFromUCallBack(converter, UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  return converter;
}

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()),
                &status);
  return status != U_INVALID_CHAR_FOUND;
}

}  // namespace

Transcoder::Transcoder(const std::string& from, const std::string& to)
    : from_(open_strict(from), ucnv_close), to_(open_strict(to), ucnv_close) {}

bool Transcoder::convert(std::string_view bytes, bool last, std::string& out) {
  std::array<UChar, 4096> pivot;
  UChar* pivot_start = pivot.data();
  UChar* pivot_end = pivot.data();
  const char* source = bytes.empty() ? "" : bytes.data();
  const char* const source_end = source + bytes.size();
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR) {
    std::array<char, 1 << 14> buffer;
    char* target = buffer.data();
    status = U_ZERO_ERROR;
    ucnv_convertEx(to_.get(), from_.get(), &target, buffer.data() + buffer.size(), &source,
                   source_end, pivot.data(), &pivot_start, &pivot_end, pivot.data() + pivot.size(),
                   /*reset=*/0, /*flush=*/static_cast<UBool>(last), &status);
    out.append(buffer.data(), target);
  }
  return U_SUCCESS(status) != 0;
}

FileEncoding marked_encoding(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t length = 0;
  const std::string_view start = bytes.substr(0, 4);
  const char* name = ucnv_detectUnicodeSignature(
      start.data(), static_cast<std::int32_t>(start.size()), &length, &status);
  // ICU also detects encodings that nobody saves prose in, such as UTF-7, whose mark is plain
  // ASCII.
  if (name == nullptr || !std::string_view(name).starts_with("UTF-") || name[4] == '7') return {};
  return {name, std::string(bytes.substr(0, static_cast<std::size_t>(length)))};
}

Result<TextFile> decode_text(std::string bytes) {
  TextFile file{.encoding = marked_encoding(bytes)};
  bytes.erase(0, file.encoding.mark.size());
  if (file.encoding.name == kUtf8 && is_utf8(bytes)) {
    file.text = std::move(bytes);
  } else {
    if (file.encoding.mark.empty()) file.encoding.name = "windows-1252";
    if (!Transcoder(file.encoding.name, kUtf8).convert(bytes, true, file.text)) {
      return Error{fmt::format("not valid {}; save it again as UTF-8", file.encoding.name)};
    }
  }
  // A few stray NULs are allowed, and are read as spaces.
  constexpr std::ptrdiff_t kMostStrays = 4;
  if (std::ranges::count(file.text, '\0') > std::min(kMostStrays, std::ssize(file.text) / 16)) {
    return Error{"not text: it holds NUL bytes (if it is UTF-16, save it with a byte-order mark)"};
  }
  return file;
}

Result<std::string> encode_text(std::string_view text, const FileEncoding& encoding) {
  std::string bytes = encoding.mark;
  if (!Transcoder(kUtf8, encoding.name).convert(text, true, bytes)) {
    return Error{fmt::format("{} cannot hold the new text; save it as UTF-8", encoding.name)};
  }
  return bytes;
}

}  // namespace thence
