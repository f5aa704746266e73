#include "config/installed_reader.h"

#include <fmt/core.h>

#include <cstdlib>
#include <list>
#include <mutex>

#include "platform/file.h"
#include "reader/roberta.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFileName = "thence.reader";
constexpr const char* kRemedy = R"(see "thence install-reader --help")";

fs::path among_user_data() {
  const fs::path folder = user_data_folder();
  return folder.empty() ? folder : folder / "thence" / kFileName;
}

fs::path find_file() {
  if (const char* named = std::getenv("THENCE_READER")) return named;
  // A relative path would let the current folder supply it.
  for (const fs::path& path : {folder_of_program() / kFileName, among_user_data()}) {
    std::error_code unreadable;
    if (path.is_absolute() && fs::exists(path, unreadable)) return path;
  }
  return {};
}

InstalledReader open_installed() {
  InstalledReader installed{.path = find_file()};
  if (installed.path.empty()) return installed;
  Result<MappedFile> file = MappedFile::open(installed.path);
  auto reader = file ? open_reader(file->bytes()) : file.error();
  if (reader) {
    installed.file = std::move(*file);
    installed.reader = std::move(*reader);
  } else {
    installed.problem = {fmt::format("{}: {}", installed.path.string(), reader.error().message)};
  }
  return installed;
}

// Every reader opened so far. The last is current; the others stay because an analysis may still be
// using them.
struct Found {
  std::mutex mutex;
  std::list<InstalledReader> readers;
};

Found& found() {
  static Found all;
  return all;
}

}  // namespace

std::string InstalledReader::status() const {
  if (problem) return "not usable: " + problem->message;
  return reader ? path.string() : "not installed";
}

std::optional<Error> InstalledReader::problem_in(ReaderMode mode) const {
  if (problem)
    return Error{fmt::format("the reader cannot be used: {}; {}", problem->message, kRemedy)};
  if (reader || mode != ReaderMode::kFull) return std::nullopt;
  return Error{
      fmt::format(R"(the mode "full" needs the reader, which is not installed; {})", kRemedy)};
}

const InstalledReader& installed_reader() {
  Found& all = found();
  const std::scoped_lock lock(all.mutex);
  if (all.readers.empty()) all.readers.push_back(open_installed());
  return all.readers.back();
}

void find_reader_again() {
  Found& all = found();
  const std::scoped_lock lock(all.mutex);
  all.readers.push_back(open_installed());
}

Result<fs::path> place_for_reader() {
  const bool is_named = std::getenv("THENCE_READER") != nullptr;
  fs::path path = find_file();
  if (path.empty() && !is_named) path = among_user_data();
  if (path.empty()) return Error{"there is no place for the reader; name a file in THENCE_READER"};
  return path;
}

}  // namespace thence
