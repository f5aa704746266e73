#include "markup/office_package.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include "base/words.h"
#include "markup/docx.h"

namespace thence {
namespace {

// A limit on memory. Each takes about 64 bytes in the parsed tree, however well it was compressed.
constexpr std::ptrdiff_t kMostTagsAndAttributes = 10'000'000;
// A document may have any number of parts for its pages' headers.
constexpr std::size_t kMostBytesOfAllParts = 4 * kMaxUnpackedBytes;

// Those at purl.oclc.org are the Strict variant's.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kPrefixes = {{
    {"http://schemas.openxmlformats.org/wordprocessingml/2006/main", "w"},
    {"http://purl.oclc.org/ooxml/wordprocessingml/main", "w"},
    {"http://schemas.openxmlformats.org/officeDocument/2006/math", "m"},
    {"http://purl.oclc.org/ooxml/officeDocument/math", "m"},
    {"http://schemas.openxmlformats.org/markup-compatibility/2006", "mc"},
    {"http://schemas.openxmlformats.org/package/2006/relationships", ""},
    {"http://purl.org/dc/terms/", "dcterms"},
}};

// pugixml does not support namespaces, so each name is rewritten to use its namespace's usual
// prefix.
class PrefixRewriter : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& node) override {
    if (node.type() != pugi::node_element) return true;
    for (; !declared_.empty() && declared_.back().first >= depth(); declared_.pop_back()) {
      declared_.back().second->pop_back();
    }
    for (const pugi::xml_attribute attribute : node.attributes()) {
      std::string_view name = attribute.name();
      if (take_until(name, ':') == "xmlns") declare(name, attribute.value());
    }
    rename(node);
    for (const pugi::xml_attribute attribute : node.attributes()) {
      if (is_among(':', attribute.name())) rename(attribute);
    }
    return true;
  }

 private:
  using Bindings = std::vector<std::string_view>;  // Usual prefixes. The innermost is last.

  void declare(std::string_view prefix, std::string_view uri) {
    const auto known =
        std::ranges::find(kPrefixes, uri, [](const auto& pair) { return pair.first; });
    Bindings& bindings = bindings_[std::string(prefix)];
    bindings.push_back(known == kPrefixes.end() ? "x" : known->second);
    declared_.emplace_back(depth(), &bindings);
  }

  // A prefix that is not declared stands for itself.
  template <typename Named>
  void rename(Named named) const {
    const std::string_view name = named.name();
    const std::size_t local = name.find(':') + 1;
    const std::string_view prefix = name.substr(0, local == 0 ? 0 : local - 1);
    const auto bindings = bindings_.find(prefix);
    if (bindings == bindings_.end() || bindings->second.empty()) return;
    const std::string_view usual = bindings->second.back();
    if (usual == prefix) return;
    named.set_name(
        std::string(usual).append(usual.empty() ? "" : ":").append(name.substr(local)).c_str());
  }

  std::map<std::string, Bindings, std::less<>> bindings_;
  std::vector<std::pair<int, Bindings*>> declared_;  // With the depth of each declaration.
};

zip_t* open_archive(std::string_view bytes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_t* archive = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
  if (archive == nullptr) zip_source_free(source);
  return archive;
}

// Resolves the target of a relationship, from a part in `folder`, to a part's name.
std::string resolved(std::string_view folder, std::string_view target) {
  std::string name(target.starts_with('/') ? "" : folder.substr(0, folder.rfind('/')));
  while (!target.empty()) {
    const std::string_view step = take_until(target, '/');
    if (step == "..") {
      const std::size_t slash = name.rfind('/');
      name.resize(slash == std::string::npos ? 0 : slash);
    } else if (!step.empty() && step != ".") {
      name.append(name.empty() ? "" : "/").append(step);
    }
  }
  return name;
}

}  // namespace

OfficePackage::OfficePackage(std::string_view bytes) : archive_(open_archive(bytes), zip_discard) {
  const zip_int64_t count = archive_ ? zip_get_num_entries(archive_.get(), 0) : 0;
  for (zip_uint64_t n = 0; std::cmp_less(n, count); ++n) {
    if (const char* name = zip_get_name(archive_.get(), n, 0))
      entries_.emplace(lower_case(name), n);
  }
}

bool OfficePackage::has(std::string_view part) const { return entries_.contains(lower_case(part)); }

Result<> OfficePackage::load(std::string_view part, pugi::xml_document& xml) {
  const auto entry = entries_.find(lower_case(part));
  if (entry == entries_.end()) return {};
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive_.get(), entry->second, 0), zip_fclose);
  // The size that the archive declares may be false, so the bytes are counted as they come.
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  zip_int64_t count = -1;
  while (file && (count = zip_fread(file.get(), buffer.data(), buffer.size())) > 0) {
    if (bytes.size() + static_cast<std::size_t>(count) > kMaxUnpackedBytes) {
      return Error{fmt::format("{} unpacks to more than the limit of {} MiB", part,
                               kMaxUnpackedBytes >> 20)};
    }
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  unpacked_bytes_ += bytes.size();
  if (unpacked_bytes_ > kMostBytesOfAllParts) {
    return Error{fmt::format("its parts unpack to more than the limit of {} MiB",
                             kMostBytesOfAllParts >> 20)};
  }
  const auto is_tag_or_attribute = [](char c) { return c == '<' || c == '='; };
  if (std::ranges::count_if(bytes, is_tag_or_attribute) > kMostTagsAndAttributes) {
    return Error{fmt::format("{} has more than the limit of {} million tags and attributes", part,
                             kMostTagsAndAttributes / 1'000'000)};
  }
  if (count < 0 || !xml.load_buffer(bytes.data(), bytes.size(),
                                    pugi::parse_default | pugi::parse_ws_pcdata_single)) {
    return Error{fmt::format("{} in it is damaged; open it in Word and save it again", part)};
  }
  PrefixRewriter rewriter;
  xml.traverse(rewriter);
  return {};
}

Result<OfficePackage::Relationships> OfficePackage::relationships(std::string_view part,
                                                                  Relationships usual) {
  const std::string_view folder = part.substr(0, part.rfind('/') + 1);
  const std::string list = fmt::format("{}_rels/{}.rels", folder, part.substr(folder.size()));
  if (!has(list)) return usual;
  pugi::xml_document xml;
  if (const Result<> loaded = load(list, xml); !loaded) return loaded.error();
  Relationships found;
  std::set<std::string> seen;
  for (const pugi::xml_node each : xml.document_element().children("Relationship")) {
    const std::string_view type = each.attribute("Type").value();
    std::string name = resolved(folder, each.attribute("Target").value());
    if (has(name) && seen.insert(lower_case(name)).second) {
      found.emplace(type.substr(type.rfind('/') + 1), std::move(name));
    }
  }
  return found;
}

}  // namespace thence
