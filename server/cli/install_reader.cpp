#include "cli/install_reader.h"

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/hash.h"
#include "config/installed_reader.h"
#include "platform/save.h"
#include "reader/merge.h"

namespace thence {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

struct PublishedFile {
  const char* name;
  std::size_t size;
  std::uint32_t hash;
};

// The adapter was trained on exactly these files, so any others are rejected.
constexpr std::array<PublishedFile, 3> kPublished{{
    {"model.safetensors", 498'818'054, 0x08C808DC},
    {"vocab.json", 898'823, 0x4CA0549D},
    {"merges.txt", 456'318, 0x84ED488D},
}};

std::string_view text_of(const MappedFile& file) {
  return {reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size()};
}

Result<MappedFile> open_published(const fs::path& path, const PublishedFile& wanted) {
  Result<MappedFile> file = MappedFile::open(path);
  if (!file) return file;
  const std::string_view bytes = text_of(*file);
  if (bytes.size() != wanted.size) {
    return Error{fmt::format("it has {} bytes, and that of FacebookAI/roberta-base has {}",
                             bytes.size(), wanted.size)};
  }
  if (hash_text(bytes) != wanted.hash)
    return Error{"it is damaged, or is not that of FacebookAI/roberta-base"};
  return file;
}

// A safetensors file is the size of a header, that header in JSON, and the arrays.
decltype(PublishedModel::array) arrays_in(std::string_view file) {
  std::uint64_t size = 0;
  std::memcpy(&size, file.data(), sizeof size);
  return [header = Json::parse(file.substr(sizeof size, size)),
          data = file.substr(sizeof size + size)](const std::string& name) {
    const auto [start, end] = header.at(name).at("data_offsets").get<std::array<std::size_t, 2>>();
    std::vector<float> array((end - start) / sizeof(float));
    std::memcpy(array.data(), &data[start], end - start);
    return array;
  };
}

PublishedModel model_in(const std::vector<MappedFile>& files) {
  PublishedModel model{.array = arrays_in(text_of(files[0]))};
  Json::parse(text_of(files[1])).get_to(model.vocabulary);
  const std::string_view merges = text_of(files[2]);
  std::istringstream lines(std::string(merges.substr(merges.find('\n'))));  // After its version.
  for (std::string left, right; lines >> left >> right;) model.merges.emplace_back(left, right);
  return model;
}

}  // namespace

Result<fs::path> install_reader(const fs::path& folder) {
  Result<fs::path> place = place_for_reader();
  if (!place) return place;
  std::vector<MappedFile> files;
  for (const PublishedFile& wanted : kPublished) {
    const fs::path path = folder / wanted.name;
    Result<MappedFile> file = open_published(path, wanted);
    if (!file) return Error{fmt::format("{}: {}", path.string(), file.error().message)};
    files.push_back(std::move(*file));
  }
  const Result<> saved = save_whole(*place, make_reader_file(model_in(files)));
  if (!saved) return Error{fmt::format("{}: {}", place->string(), saved.error().message)};
  return place;
}

}  // namespace thence
