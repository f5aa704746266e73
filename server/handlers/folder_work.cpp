#include "handlers/folder_work.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/words.h"
#include "config/settings.h"
#include "platform/file.h"
#include "platform/save.h"
#include "protocol/uri.h"
#include "works/file_lists.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

std::size_t files_like(const fs::path& path) {
  return files_matching(path.parent_path(), "*" + path.extension().string(), {}).size();
}

// JSON's strings are TOML's too.
std::string toml_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

bool has_sibling_files(const std::string& uri) {
  const fs::path path = lsp::path_of(uri);
  return lsp::is_local_file(uri) && path.has_extension() && known_format_of_file(path.string()) &&
         files_like(path) > 1;
}

Result<std::string> add_folder_work(const std::string& uri) {
  if (!has_sibling_files(uri))
    return Error{"The document's folder has no other saved file of its kind"};
  const fs::path path = full_path(lsp::path_of(uri));
  const fs::path folder = path.parent_path();
  const std::optional<fs::path> governing = find_settings_file(folder);
  const fs::path toml = governing.value_or(folder / kSettingsFileName);
  const auto fault = [&](const std::string& message) {
    return Error{fmt::format("{} was not changed: {}", toml.string(), message)};
  };
  const Result<std::string> old = governing ? read_file(toml, kMaxSourceBytes) : std::string();
  Result<TextFile> file = old ? decode_text(*old) : old.error();
  if (!file) return fault(file.error().message);

  std::string& text = file->text;
  const std::size_t works = settings_from_toml(text, toml).settings.works.size();
  const fs::path pattern =
      (folder.lexically_relative(toml.parent_path()) / ("*" + path.extension().string()))
          .lexically_normal();
  const std::string_view end = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  if (!text.empty() && !text.ends_with('\n')) text += end;
  text +=
      fmt::format("{1}[[works]]{0}name = {2}{0}files = [{3}]{0}", end, text.empty() ? "" : end,
                  toml_string(folder.filename().string()), toml_string(pattern.generic_string()));
  const SettingsLayer layer = settings_from_toml(text, toml);
  if (layer.settings.works.size() != works + 1)
    return fault(layer.problems.empty() ? "it cannot take a work" : layer.problems.front().message);
  const Result<std::string> bytes = encode_text(text, file->encoding);
  if (!bytes) return fault(bytes.error().message);
  const Result<> saved = governing ? save_over(toml, *old, *bytes) : save_whole(toml, *bytes);
  if (!saved) return fault(saved.error().message);
  return fmt::format("{} files are now one work, in the order of their names. {} lists them.",
                     files_like(path), toml.string());
}

}  // namespace thence
