// Front matter is never prose, even where it does not parse: a writer with an unquoted colon in
// a title still has a date on the next line.
#include <toml++/toml.h>
#include <yaml-cpp/yaml.h>

#include <array>

#include "markup/readers.h"
#include "markup/scan.h"

namespace thence {
namespace {

// Larger front matter is searched line by line, not parsed.
constexpr std::size_t kMaxParsed = 16384;

// Best first.
constexpr std::array<std::string_view, 7> kDateKeys = {
    "date", "published", "pubdate", "publishdate", "publish_date", "pubdatetime", "created"};

struct FrontMatter {
  Range body;
  std::size_t end;
  bool toml;
};

struct Field {
  std::string key;
  Range value;
};

std::optional<Field> field_in(std::string_view source, Range line) {
  const std::string_view text = source.substr(0, line.end);
  const std::size_t start = skip_any(text, line.start, "\"'");
  const std::size_t end =
      skip_while(text, start, [](char c) { return is_alphanumeric(c) || is_among(c, "_-."); });
  const std::size_t mark = skip_any(text, end, "\"' \t");
  if (end == start || !is_among(char_at(text, mark), ":=")) return std::nullopt;
  const std::size_t comment = std::min(text.find(" #", mark), text.size());
  Range value = trim(text, range_of(mark + 1, comment));
  if (value.size() >= 2 && is_among(text[value.start], "\"'")) {
    value = {value.start + 1, value.end - (text[value.end - 1] == text[value.start] ? 1 : 0)};
  }
  return Field{lower_case(text.substr(start, end - start)), value};
}

std::optional<FrontMatter> find_front_matter(std::string_view source) {
  const std::size_t first = skip_while(source, 0, is_blank);
  const std::string_view fence = line_at(source, first).text;
  if (fence != "---" && fence != "+++") return std::nullopt;

  const std::size_t start = next_line(source, first);
  bool has_field = false;
  std::optional<std::size_t> first_gap;
  for (std::size_t at = start; at < source.size(); at = next_line(source, at)) {
    const std::string_view line = line_at(source, at).text;
    if (line == fence || line == "...") {
      return FrontMatter{range_of(start, at), next_line(source, at), fence == "+++"};
    }
    if (line.empty()) {
      if (has_field && !first_gap) first_gap = at;
    } else if (field_in(source, line_at(source, at).range)) {
      has_field = true;
    } else if (!has_field && !is_among(line[0], "#[{")) {
      return std::nullopt;  // A rule above prose.
    } else if (first_gap && fence == "---" && is_ascii_upper(source[at])) {
      break;  // No YAML starts a line so: the closing fence is missing, and the body has begun.
    }
  }
  if (!has_field) return std::nullopt;
  const std::size_t end = first_gap.value_or(source.size());
  return FrontMatter{range_of(start, end), end, fence == "+++"};
}

// These give the value as the parser reads it, with quotes, escapes and folded lines undone.
std::optional<std::string> yaml_value(std::string_view body, std::string_view key) {
  try {
    const YAML::Node root = YAML::Load(std::string(body));
    if (!root.IsMap()) return std::nullopt;
    for (const auto& entry : root) {
      if (entry.second.IsScalar() && lower_case(entry.first.Scalar()) == key) {
        return entry.second.Scalar();
      }
    }
  } catch (const YAML::Exception&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<std::string> toml_value(std::string_view body, std::string_view key) {
  try {
    for (const auto& [name, value] : toml::parse(body)) {
      if (lower_case(name.str()) == key) return value.value<std::string>();
    }
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::size_t read_front_matter(ProseBuilder& prose) {
  const std::string_view source = prose.source();
  const std::optional<FrontMatter> matter = find_front_matter(source);
  if (!matter) return 0;

  std::array<std::optional<Range>, kDateKeys.size()> dates;
  const std::vector<Line> lines =
      split_lines(source.substr(0, matter->body.end), matter->body.start);
  for (const Line& line : lines) {
    if (line.text.starts_with('#')) prose.comment(line.range, line.text.substr(1));
    const std::optional<Field> field = field_in(source, line.range);
    if (!field || line.indent > lines.front().indent) continue;
    const auto key = std::ranges::find(kDateKeys, field->key) - kDateKeys.begin();
    if (key < std::ssize(dates) && !dates[key]) dates[key] = field->value;
  }

  const std::string_view body = slice(source, matter->body);
  for (std::size_t key = 0; key < dates.size(); ++key) {
    if (!dates[key]) continue;
    std::optional<std::string> parsed;
    if (body.size() <= kMaxParsed) {
      parsed = (matter->toml ? toml_value : yaml_value)(body, kDateKeys[key]);
    }
    const std::string_view value = parsed ? trim(*parsed) : slice(source, *dates[key]);
    // "published: true" and "date: today" give no date.
    if (std::ranges::any_of(value, is_ascii_digit)) prose.date(*dates[key], value);
  }
  return matter->end;
}

}  // namespace thence
