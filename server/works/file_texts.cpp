#include "works/file_texts.h"

#include <utility>

#include "markup/docx.h"
#include "platform/file.h"

namespace thence {

namespace fs = std::filesystem;

std::shared_ptr<const FileText> file_text(TextFile file, Format format, const fs::path& path) {
  std::vector<Include> includes = find_includes(file.text, format, path.filename().string());
  return std::make_shared<const FileText>(FileText{std::move(file), format, std::move(includes)});
}

Result<std::shared_ptr<const FileText>> decode_file(std::string bytes, const fs::path& path) {
  const Format format = format_of_file(path.string());
  if (format == Format::kDocx) {
    Result<std::string> unpacked = unpack_docx(bytes);
    if (!unpacked) return unpacked.error();
    return file_text({std::move(*unpacked)}, format, path);
  }
  Result<TextFile> file = decode_text(std::move(bytes));
  if (!file) return file.error();
  file->text.shrink_to_fit();
  return file_text(std::move(*file), format, path);
}

bool FileTexts::has(const fs::path& path) const {
  return buffers.contains(path) || stamp_of(path).has_value();
}

Result<std::shared_ptr<const FileText>> FileTexts::get(const fs::path& path) {
  if (const auto buffer = buffers.find(path); buffer != buffers.end()) return buffer->second();
  const std::optional<FileStamp> stamp = stamp_of(path);
  if (!stamp) {
    std::error_code unknown;
    return Error{fs::exists(path, unknown) ? "not a regular file" : "no such file or directory"};
  }
  if (const auto cached = cache_.find(path);
      cached != cache_.end() && cached->second.stamp == *stamp) {
    cached->second.is_used = true;
    return cached->second.text;
  }
  const bool is_word = format_of_file(path.string()) == Format::kDocx;
  Result<std::string> bytes = read_file(path, is_word ? kMaxUnpackedBytes : kMaxSourceBytes);
  if (!bytes) return bytes.error();
  Result<std::shared_ptr<const FileText>> text = decode_file(std::move(*bytes), path);
  if (text) cache_[path] = {*stamp, *text};
  return text;
}

void FileTexts::forget_unused() {
  std::erase_if(cache_, [](const auto& each) { return !each.second.is_used; });
  for (auto& [path, cached] : cache_) cached.is_used = false;
}

}  // namespace thence
