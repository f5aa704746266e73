#include "cli/jsonl.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "base/byte_order_mark.h"
#include "config/date_setting.h"
#include "config/nearest.h"
#include "config/text_file.h"
#include "markup/scan.h"

namespace thence {
namespace {

using Json = nlohmann::json;

class LineSplitter {
 public:
  explicit LineSplitter(const std::function<void(std::size_t, std::string)>& take) : take_(take) {}

  void add(std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size();) {
      if (std::exchange(after_return_, false) && bytes[at] == '\n') {
        ++at;
        continue;
      }
      const std::size_t end = line_end(bytes, at);
      line_ += bytes.substr(at, std::min(end - at, kMaxLineBytes + 1 - line_.size()));
      if (end == bytes.size()) return;
      after_return_ = bytes[end] == '\r';
      end_line();
      at = end + 1;
    }
  }

  void end_line() {
    ++number_;
    if (!trim(line_).empty()) take_(number_, std::move(line_));
    line_.clear();
  }

 private:
  const std::function<void(std::size_t, std::string)>& take_;
  std::string line_;
  std::size_t number_ = 0;
  bool after_return_ = false;
};

Result<Json> parse_object(std::string line) {
  if (line.size() > kMaxLineBytes) {
    return Error{fmt::format("longer than the limit of {} MiB", kMaxLineBytes >> 20)};
  }
  const Result<TextFile> decoded = decode_text(std::move(line));
  if (!decoded) return decoded.error();
  try {
    // Nested values are discarded: they are never read, and could take far more memory than the
    // line.
    Json object = Json::parse(decoded->text,
                              [](int depth, Json::parse_event_t, Json&) { return depth <= 1; });
    if (object.is_object()) return object;
    return Error{R"(not a JSON object such as {"id": "a", "text": "…"})"};
  } catch (const Json::parse_error& error) {
    // The library's message gives the cause after a dash, and may go on to quote the whole line.
    std::string_view cause = error.what();
    cause.remove_prefix(past(cause, 0, " - "));
    return Error{
        fmt::format("not valid JSON at byte {} ({}); each line holds one whole object and no more",
                    error.byte, cause.substr(0, cause.find("; last read")))};
  } catch (const Json::out_of_range&) {
    return Error{"holds a number that is too large"};
  }
}

Result<> fill_row(CorpusRow& row, Json& object) {
  const Json& id = object["id"];
  if (id.is_structured()) return Error{"\"id\" must be a string or a number"};
  row.name.json = id.dump();
  if (!id.is_null()) row.name.text = id.is_string() ? id.get<std::string>() : row.name.json;

  Json& text = object["text"];
  if (!text.is_string()) return Error{"\"text\" is missing, or is not a string"};
  row.text = std::move(text.get_ref<std::string&>());
  if (row.text.starts_with(kByteOrderMark)) row.text.erase(0, kByteOrderMark.size());
  if (row.text.size() > kMaxSourceBytes) {
    return Error{fmt::format("\"text\" is larger than the limit of {} MiB", kMaxSourceBytes >> 20)};
  }

  // Null counts as empty, since a spreadsheet exports a missing value as null.
  const auto written = [&](const char* key) {
    const Json& value = object[key];
    if (value.is_null()) return std::string();
    return value.is_string() ? std::string(trim(value.get<std::string>())) : value.dump();
  };
  if (const std::string date = written("date"); !date.empty()) {
    const Result<DateSetting> parsed = parse_date_setting(date);
    if (!parsed) return parsed.error();
    if (parsed->kind == DateSetting::Kind::kModified)
      return Error{"a row is no file, so its date cannot be \"modified\""};
    row.date = parsed->value_for({});
  }
  if (const std::string markup = written("format"); !markup.empty()) {
    const std::optional<Format> format = format_named(markup);
    if (!format) return unknown_name("format", markup, format_names());
    if (format == Format::kDocx) return Error{"a Word document cannot be a row; name the file"};
    row.format = *format;
  }
  return {};
}

}  // namespace

Result<> read_lines(InputFile& file, const std::function<void(std::size_t, std::string)>& take) {
  constexpr std::size_t kLongestMark = 4;
  std::string bytes;
  Result<bool> more = true;
  while (more && *more && bytes.size() < kLongestMark) more = file.read_some(bytes);
  const FileEncoding encoding = marked_encoding(bytes);
  bytes.erase(0, encoding.mark.size());
  std::optional<Transcoder> transcoder;
  if (encoding.name != FileEncoding().name) transcoder.emplace(encoding.name, FileEncoding().name);

  LineSplitter lines(take);
  for (; more; more = file.read_some(bytes)) {
    std::string converted;
    const bool valid = !transcoder || transcoder->convert(bytes, !*more, converted);
    lines.add(transcoder ? converted : bytes);
    if (!valid) return Error{fmt::format("not valid {}", encoding.name)};
    if (!*more) {
      lines.end_line();
      return {};
    }
    bytes.clear();
  }
  return more.error();
}

CorpusRow parse_row(std::string line) {
  CorpusRow row;
  Result<Json> object = parse_object(std::move(line));
  const Result<> filled = object ? fill_row(row, *object) : object.error();
  if (!filled) row.error = filled.error();
  return row;
}

}  // namespace thence
