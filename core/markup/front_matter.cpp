// Front matter is read even where it does not parse: a writer with an unquoted colon in a title
// still has a date on the next line.
#include "markup/front_matter.h"

#include <toml++/toml.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <span>

#include "markup/prose_guess.h"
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
  Range key_range;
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
  return Field{lower_case(text.substr(start, end - start)), range_of(start, end), value};
}

std::optional<FrontMatter> find_front_matter(std::string_view source) {
  const std::size_t first = skip_while(source, 0, is_blank);
  // The first line may be the whole document, so its end is sought only if it starts like a fence.
  if (!is_among(char_at(trim(source.substr(first, 16)), 0), "-+")) return std::nullopt;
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
      return std::nullopt;  // The opening "---" was a horizontal rule above prose.
    } else if (first_gap && fence == "---" && is_ascii_upper(source[at])) {
      // YAML would not start a line like this: the closing fence is missing, and the body has
      // begun.
      break;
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

// Whether it holds more than initials and marks.
bool has_word(std::string_view text) {
  return std::ranges::adjacent_find(text, [](char a, char b) {
           return is_alphanumeric(a) && is_alphanumeric(b);
         }) != text.end();
}

// "June 3-5, 2024" and "Fridays at 9am", but not a command, a path or a version.
bool is_time_in_words(const Field& field, std::string_view value) {
  const bool is_named =
      std::ranges::any_of(std::array{"dates", "when", "deadline", "time", "schedule", "hours"},
                          [&](std::string_view word) { return field.key.ends_with(word); });
  // A timestamp has no letters but a "T" and a zone.
  return is_named && is_among(' ', value) && std::ranges::any_of(value, is_ascii_lower) &&
         std::ranges::any_of(value, is_ascii_digit) && !is_among('{', value);
}

// Reads a value as prose if it is the title, a sentence or a time in words. `more` holds its
// continuation lines.
void read_value(ProseBuilder& prose, const Field& field, std::span<const SourceLine> more) {
  const std::string_view source = prose.source();
  Range value = field.value;
  if (value.empty()) return;
  const char quote = source[value.start - 1];
  const bool is_quoted = is_among(quote, "\"'");
  if (!is_quoted && is_among(source[value.start], "[{&*!")) return;
  if (!is_quoted && is_among(source[value.start], ">|")) {
    if (more.empty()) return;
    value = more.front().range;
  }
  if (!more.empty()) {
    value.end = more.back().range.end;
    if (is_quoted && source[value.end - 1] == quote) --value.end;
  }
  const std::string_view text = slice(source, value);
  if (!has_word(text)) return;
  if (field.key == "title") {
    prose.start_block(BlockKind::kHeading);
    prose.set_level(1);
  } else if (is_time_in_words(field, text)) {
    prose.start_block(BlockKind::kListItem);
    prose.text(field.key_range);
    prose.replace({field.key_range.end, field.key_range.end + 1}, ":");
    prose.space();
  } else if (is_one_of(field.key, {"subtitle", "description", "summary", "excerpt", "abstract"}) ||
             (looks_like_prose(text) && ends_sentence(text))) {
    prose.start_block(BlockKind::kCaption);
  } else {
    return;
  }
  prose.set_writable(Writable::kPlainAscii);
  prose.text(value);
  prose.start_block();
}

void read_values(ProseBuilder& prose, std::span<const SourceLine> lines, bool toml) {
  prose.set_nested(true);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (toml && lines[at].text.starts_with('[')) break;
    if (lines[at].indent > lines.front().indent) continue;
    const std::optional<Field> field = field_in(prose.source(), lines[at].range);
    if (!field) continue;
    std::size_t end = at + 1;
    while (!toml && end < lines.size() && !lines[end].text.empty() &&
           lines[end].indent > lines[at].indent && !lines[end].text.starts_with('#'))
      ++end;
    read_value(prose, *field, lines.subspan(at + 1, end - at - 1));
  }
  prose.set_nested(false);
}

}  // namespace

std::vector<MetadataField> front_matter_fields(std::string_view source) {
  const std::optional<FrontMatter> matter = find_front_matter(source);
  if (!matter) return {};
  std::vector<MetadataField> fields;
  const std::vector<SourceLine> lines =
      split_lines(source.substr(0, matter->body.end), matter->body.start);
  std::uint32_t record = 0;
  std::uint32_t list = 0;
  for (const SourceLine& line : lines) {
    const bool opens_item = !matter->toml && line.text.starts_with("- ");
    const bool opens_table = matter->toml && line.text.starts_with('[');
    const bool is_top = matter->toml ? record == 0 : !opens_item && line.indent <= lines[0].indent;
    const std::optional<Field> field =
        field_in(source, opens_item ? trim(source, Range{line.range.start + 2, line.range.end})
                                    : line.range);
    if (opens_item || opens_table || (field && field->value.empty() && !matter->toml)) ++record;
    if (field && is_top) ++list;
    if (field && !field->value.empty())
      fields.push_back({field->key_range, field->value, is_top ? 0 : record, is_top ? 0 : list});
  }
  return fields;
}

std::size_t read_front_matter(ProseBuilder& prose) {
  const std::string_view source = prose.source();
  const std::optional<FrontMatter> matter = find_front_matter(source);
  if (!matter) return 0;

  std::array<std::optional<Range>, kDateKeys.size()> dates;
  const std::vector<SourceLine> lines =
      split_lines(source.substr(0, matter->body.end), matter->body.start);
  for (const SourceLine& line : lines) {
    if (const std::size_t mark = line.text.starts_with('#') ? 0 : line.text.find(" #") + 1;
        char_at(line.text, mark) == '#')
      prose.comment(range_of(line.range.start + mark, line.range.end), line.text.substr(mark + 1));
    const std::optional<Field> field = field_in(source, line.range);
    if (!field || line.indent > lines.front().indent) continue;
    const auto key = std::ranges::find(kDateKeys, field->key) - kDateKeys.begin();
    if (key < std::ssize(dates) && !dates[key]) dates[key] = field->value;
  }

  read_values(prose, lines, matter->toml);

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
