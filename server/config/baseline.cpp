#include "config/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "config/path_patterns.h"
#include "config/text_file.h"
#include "markup/scan.h"
#include "platform/file.h"
#include "platform/save.h"

namespace thence {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int kVersion = 1;
constexpr std::size_t kMaxBaselineBytes = 64 << 20;
constexpr std::string_view kWrongShape = "is not a baseline, as --write-baseline writes one";

// The finding's words without markup or line breaks, and the sentence that holds them.
std::optional<std::pair<std::string_view, std::string_view>> prose_at(const Analysis& analysis,
                                                                      Range range) {
  // Footnotes are listed after the paragraph that they interrupt, so the sentences are not quite in
  // source order. This many are searched to either side.
  constexpr std::ptrdiff_t kAsides = 32;
  const std::vector<PlacedSentence>& sentences = analysis.sentences;
  const auto near = std::ranges::partition_point(
      sentences, [&](const PlacedSentence& each) { return each.range().end <= range.start; });
  const auto last = near + std::min(sentences.end() - near, kAsides);
  for (auto each = near - std::min(near - sentences.begin(), kAsides); each != last; ++each) {
    if (!each->range().overlaps(range)) continue;
    std::optional<Span> words;
    for (TokenId id = 0; id < each->parse->size(); ++id) {
      const Span token = each->parse->tokens[id].span;
      if (each->range(id).overlaps(range)) words = words ? words->joined(token) : token;
    }
    if (words) return std::pair(slice(each->text(), *words), each->text());
  }
  return std::nullopt;
}

Baseline::Entry entry_for(const Analysis& analysis, const Diagnostic& finding) {
  const auto prose = prose_at(analysis, finding.range);
  const std::string_view words = prose ? prose->first : analysis.text(finding.range);
  return {std::string(finding.code), std::string(words),
          fmt::format("{:08x}", hash_text(prose ? prose->second : words))};
}

std::string json_quoted(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

// A callback for the parser, which takes each entry out of the JSON as it ends, unless it is
// malformed. Left in, they would take quadratic time: the parser scans a list after each object.
struct EntryTaker {
  static constexpr int kDepthOfEntries = 3;

  bool operator()(int depth, Json::parse_event_t event, Json& value) {
    if (event == Json::parse_event_t::key && depth == 1) in_findings = value == "findings";
    if (event == Json::parse_event_t::key && depth == 2) value.get_to(name);
    if (event != Json::parse_event_t::object_end || depth != kDepthOfEntries || !in_findings)
      return depth <= kDepthOfEntries + 1;
    if (!value["code"].is_string() || !value["words"].is_string() || !value["sentence"].is_string())
      return true;
    files[name].insert({value["code"].get<std::string>(), value["words"].get<std::string>(),
                        value["sentence"].get<std::string>()});
    return false;
  }

  std::map<std::string, Baseline::Entries>& files;
  bool in_findings = false;
  std::string name;
};

}  // namespace

Result<Baseline> Baseline::read(const fs::path& path) {
  const auto fault = [&](std::string_view message) {
    return Error{fmt::format("{}: {}", path.string(), message)};
  };
  if (std::error_code unknown; !fs::exists(path, unknown))
    return fault("there is no such baseline; make it with \"thence check --write-baseline\"");
  Result<std::string> bytes = read_file(path, kMaxBaselineBytes);
  const Result<TextFile> file = bytes ? decode_text(std::move(*bytes)) : bytes.error();
  if (!file) return fault(file.error().message);
  Baseline baseline(path);
  if (trim(file->text).empty()) return baseline;
  try {
    const Json json = Json::parse(file->text, EntryTaker{baseline.files_});
    const Json& files = json.at("findings");
    if (json.at("version") != kVersion) {
      return fault(fmt::format("this baseline has the version {}, and this thence reads only {}",
                               json.at("version").dump(), kVersion));
    }
    for (const auto& [name, entries] : files.get_ref<const Json::object_t&>()) {
      if (entries != Json::array()) return fault(kWrongShape);
    }
  } catch (const Json::parse_error& error) {
    const std::string_view read = std::string_view(file->text).substr(0, error.byte);
    return fault(fmt::format("is not a baseline: line {} is not valid JSON",
                             1 + std::ranges::count(read, '\n') - (read.ends_with('\n') ? 1 : 0)));
  } catch (const Json::exception&) {
    return fault(kWrongShape);
  }
  return baseline;
}

// An entry to a line, in a fixed order, so that a change to it is easy to review.
Result<> Baseline::save() const {
  std::string text = fmt::format("{{\n  \"version\": {},\n  \"findings\": {{", kVersion);
  for (const auto& [name, entries] : files_) {
    text += fmt::format("{}\n    {}: [", text.ends_with('{') ? "" : ",", json_quoted(name));
    for (const Entry& entry : entries) {
      text += fmt::format("{}\n      {{\"code\": {}, \"words\": {}, \"sentence\": {}}}",
                          text.ends_with('[') ? "" : ",", json_quoted(entry.code),
                          json_quoted(entry.words), json_quoted(entry.sentence));
    }
    text += "\n    ]";
  }
  text += "\n  }\n}\n";
  const Result<std::string> old = read_file(path_, kMaxBaselineBytes);
  if (old && *old == text) return {};
  const Result<> saved = old ? save_over(path_, *old, text) : save_whole(path_, text);
  if (!saved) return Error{fmt::format("{}: {}", path_.string(), saved.error().message)};
  return {};
}

std::string Baseline::key_of(const fs::path& file) const {
  return full_path(file).lexically_relative(full_path(path_).parent_path()).generic_string();
}

std::size_t Baseline::size() const {
  std::size_t size = 0;
  for (const auto& [name, entries] : files_) size += entries.size();
  return size;
}

Baseline::Entries Baseline::entries_for(const Analysis& analysis,
                                        std::span<const Diagnostic> findings) {
  Entries entries;
  for (const Diagnostic& finding : findings) entries.insert(entry_for(analysis, finding));
  return entries;
}

Baseline::Entries Baseline::remove_recorded(const fs::path& file, const Analysis& analysis,
                                            std::vector<Diagnostic>& findings) const {
  Entries used;
  const auto recorded = files_.find(key_of(file));
  if (recorded == files_.end()) return used;
  Entries unused = recorded->second;
  std::vector<Diagnostic> left;
  for (Diagnostic& finding : findings) {
    if (auto entry = unused.extract(entry_for(analysis, finding))) {
      used.insert(std::move(entry));
    } else {
      left.push_back(std::move(finding));
    }
  }
  findings = std::move(left);
  return used;
}

void Baseline::set(const fs::path& file, Entries entries) {
  if (entries.empty()) {
    files_.erase(key_of(file));
  } else {
    files_[key_of(file)] = std::move(entries);
  }
}

void Baseline::forget_deleted_files() {
  const fs::path folder = full_path(path_).parent_path();
  std::erase_if(files_, [&](const auto& file) {
    std::error_code unknown;
    return !fs::exists((folder / file.first).lexically_normal(), unknown) && !unknown;
  });
}

}  // namespace thence
