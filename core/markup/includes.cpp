#include "markup/includes.h"

#include <md4c.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "markup/latex_listings.h"
#include "markup/scan.h"

namespace thence {
namespace {

using Includes = std::vector<Include>;

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// The argument in braces at `at`, which then moves past it.
std::optional<std::string_view> take_argument(std::string_view source, std::size_t& at) {
  const std::size_t open = skip_any(source, at, " ");
  const auto end = char_at(source, open) == '{' ? past_brackets(source, open) : std::nullopt;
  if (!end) return std::nullopt;
  at = *end;
  return trim(source.substr(open + 1, *end - open - 2));
}

// `at` is just past the command's name, and moves past its arguments.
std::optional<std::string> latex_path(std::string_view source, std::string_view command,
                                      std::size_t& at) {
  if (char_at(source, at) == '*') ++at;
  auto first = take_argument(source, at);
  if (!first && command == "input" && char_at(source, at) == ' ') {
    const std::size_t start = at + 1;
    at = skip_while(source, start, [](char c) { return !is_blank(c) && !is_among(c, "\\%{}"); });
    first = source.substr(start, at - start);
  }
  if (!first) return std::nullopt;
  std::string path(*first);
  if (command.ends_with("import")) {
    if (!path.empty() && !path.ends_with('/')) path += '/';
    path += take_argument(source, at).value_or("");
  }
  std::erase(path, '"');
  // A path with a parameter, such as #1, is inside a macro's definition.
  if (path.empty() || is_among('#', path)) return std::nullopt;
  // "chapter1.2" has no extension, and "figure.pgf" has one.
  const std::size_t dot = path.find_last_of("./");
  const bool has_extension = dot != std::string::npos && path[dot] == '.' &&
                             path.size() - dot <= 5 &&
                             skip_while(path, dot + 1, is_ascii_letter) == path.size();
  return has_extension ? path : path + ".tex";
}

Includes in_latex(std::string_view source) {
  Includes includes;
  if (!has(source, "\\input") && !has(source, "\\include") && !has(source, "\\subfile") &&
      !has(source, "\\import") && !has(source, "\\subimport"))
    return includes;
  const LatexListings listings(source);
  for (std::size_t at = 0; (at = source.find_first_of("\\%", at)) != std::string_view::npos;) {
    const std::size_t start = at;
    if (source[start] == '%') {
      at = line_end(source, at);
      continue;
    }
    at = std::max(skip_while(source, start + 1, is_ascii_letter), start + 2);
    const std::string_view command = source.substr(start + 1, at - start - 1);
    if (command == "iffalse") {
      at = past(source, at, "\\fi");
    } else if (command == "verb" && at < source.size()) {
      at = std::min(past(source, at + 1, source.substr(at, 1)), at + kInlineReach);
    } else if (command == "begin" || command == "end") {
      const std::string name(take_argument(source, at).value_or(""));
      if (name == "document" && command == "end") break;
      // Drop the preamble's includes, which hold only macros.
      if (name == "document") includes.clear();
      if (command == "begin" && listings.has_environment(name))
        at = past(source, at, "\\end{" + name + "}");
    } else if (is_one_of(command, {"input", "include", "subfile", "import", "subimport"})) {
      if (auto path = latex_path(source, command, at))
        includes.push_back({*std::move(path), range_of(start, at), !command.starts_with("sub")});
    }
  }
  return includes;
}

Includes in_typst(std::string_view source) {
  constexpr std::string_view kKeyword = "include \"";
  Includes includes;
  if (!has(source, kKeyword)) return includes;
  for (std::size_t at = 0; at < source.size();) {
    if (has_at(source, at, "//") && char_at(source, at - 1) != ':') {
      at = line_end(source, at);
    } else if (has_at(source, at, "/*")) {
      at = past(source, at + 2, "*/");
    } else if (source[at] == '`') {
      const std::size_t end = skip_any(source, at, "`");
      at = end - at == 2 ? end : past(source, end, source.substr(at, end - at));
    } else if (has_at(source, at, kKeyword) &&
               (char_at(source, at - 1) == '#' || opens_line(source, at))) {
      const std::size_t start = at + kKeyword.size();
      const std::size_t end =
          skip_while(source, start, [](char c) { return !is_among(c, "\"\r\n"); });
      const bool from_root = char_at(source, start) == '/';
      const std::size_t first = start + (from_root ? 1 : 0);
      // One that is followed by "+" is only the start of a path.
      if (char_at(source, end) == '"' && char_at(source, skip_any(source, end + 1, " ")) != '+') {
        includes.push_back(
            {std::string(source.substr(first, end - first)), range_of(at, end + 1), from_root});
      }
      at = end;
    } else {
      at += source[at] == '\\' ? 2 : 1;
    }
  }
  return includes;
}

Includes in_asciidoc(std::string_view source) {
  constexpr std::string_view kMacro = "include::";
  Includes includes;
  if (!has(source, kMacro)) return includes;
  std::map<std::string_view, std::string_view> attributes{{"docdir", "."}};
  std::string_view fence;
  for (const SourceLine& line : split_lines(source)) {
    std::string_view text = line.text;
    if (!fence.empty()) {
      if (text == fence) fence = {};
    } else if (text.size() >= 4 && is_among(text[0], "-./+") &&
               skip_any(text, 0, text.substr(0, 1)) == text.size() && line.indent == 0) {
      // Dashes straight below words underline a title.
      const std::string_view above = source.substr(0, line.range.start);
      const char last = char_at(above, above.find_last_not_of("\r\n"));
      const bool follows_blank = above.empty() || above.ends_with("\n\n") ||
                                 above.ends_with("\n\r\n") || above.ends_with("\r\r");
      if (text[0] != '-' || text.size() == 4 || follows_blank || last == ']') fence = text;
    } else if (text.starts_with(':')) {
      text.remove_prefix(1);
      const std::string_view name = take_until(text, ':');
      attributes[name] = trim(text);
    } else if (text.starts_with(kMacro) && text.ends_with(']') && line.indent == 0) {
      text.remove_prefix(kMacro.size());
      std::string path;
      for (std::string_view rest = take_until(text, '['); !rest.empty();) {
        path += take_until(rest, '{');
        const std::string_view name = take_until(rest, '}');
        const auto value = attributes.find(name);
        if (!name.empty())
          path += value == attributes.end() ? "{" + std::string(name) + "}"
                                            : std::string(value->second);
      }
      includes.push_back({std::move(path), line.range});
    }
  }
  return includes;
}

// "{{#include file.md}}" and "{{< include file.qmd >}}", each on a line of its own.
Includes in_markdown(std::string_view source) {
  Includes includes;
  if (!has(source, "{{#include ") && !has(source, "{{< include ")) return includes;
  std::string_view closer;
  for (const SourceLine& line : split_lines(source)) {
    std::string_view text = line.text;
    if (!closer.empty()) {
      if (closer == "-->" ? has(text, closer) : text.starts_with(closer)) closer = {};
    } else if (text.starts_with("```") || text.starts_with("~~~")) {
      closer = text.substr(0, skip_any(text, 0, text.substr(0, 1)));
    } else if (text.starts_with("<!--") && !has(text, "-->")) {
      closer = "-->";
    } else if ((text.starts_with("{{#include ") || text.starts_with("{{< include ")) &&
               text.ends_with("}}")) {
      text.remove_prefix(past(text, 0, "include "));
      // After a colon, mdBook names a part of the file.
      std::string path(trim(text.substr(0, text.find_first_of(">}:"))));
      std::erase(path, '"');
      const bool from_root = path.starts_with('/');
      includes.push_back({path.substr(from_root ? 1 : 0), line.range, from_root});
    }
  }
  return includes;
}

std::string path_in_link(std::string_view link) {
  std::string path;
  for (std::size_t at = 0; at < link.size() && link[at] != '#'; ++at) {
    unsigned char byte = 0;
    const char* digits = link.data() + at + 1;
    const bool escaped = link[at] == '%' && at + 2 < link.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += escaped ? static_cast<char>(byte) : link[at];
    if (escaped) at += 2;
  }
  return path;
}

Includes in_summary(std::string_view source) {
  struct Links {
    std::string_view source;
    Includes found;
  } links{source};
  const auto pass_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
  const MD_PARSER parser{
      .enter_block = pass_block,
      .leave_block = pass_block,
      .enter_span =
          [](MD_SPANTYPE type, void* detail, void* data) {
            if (type != MD_SPAN_A) return 0;
            auto& [text, found] = *static_cast<Links*>(data);
            const MD_ATTRIBUTE& target = static_cast<MD_SPAN_A_DETAIL*>(detail)->href;
            const std::string_view link(target.text, target.size);
            // md4c copies a link that contains an escape, so the view may point outside the source.
            const bool is_within = std::greater_equal()(link.data(), text.data()) &&
                                   std::less()(link.data(), text.data() + text.size());
            const std::size_t at = is_within ? link.data() - text.data() : 0;
            found.push_back({path_in_link(link), range_of(at, at + (is_within ? link.size() : 0))});
            return 0;
          },
      .leave_span = [](MD_SPANTYPE, void*, void*) { return 0; },
      .text = [](MD_TEXTTYPE, const MD_CHAR*, MD_SIZE, void*) { return 0; }};
  md_parse(source.data(), static_cast<MD_SIZE>(source.size()), &parser, &links);
  return std::move(links.found);
}

Includes in_quarto_project(std::string_view source) {
  Includes includes;
  const auto add = [&](const YAML::Node& node) {
    if (!node.IsDefined() || !node.IsScalar()) return;
    const auto at = std::min<std::size_t>(std::max(node.Mark().pos, 0), source.size());
    includes.push_back({node.Scalar(), range_of(at, line_end(source, at))});
  };
  const auto add_chapter = [&](const YAML::Node& chapter) {
    if (!chapter.IsMap()) return add(chapter);
    for (const char* key : {"part", "file", "href"}) add(chapter[key]);
  };
  try {
    const YAML::Node book = YAML::Load(std::string(source))["book"];
    for (const char* list : {"chapters", "appendices"}) {
      for (const YAML::Node& chapter : book[list]) {
        add_chapter(chapter);
        if (!chapter.IsMap()) continue;
        for (const YAML::Node& inner : chapter["chapters"]) add_chapter(inner);
      }
    }
  } catch (const YAML::Exception&) {
    // The project has no valid book, as with a website. The caller reports that no chapters are
    // listed.
    return includes;
  }
  return includes;
}

Includes by_format(std::string_view source, Format format, std::string_view file_name) {
  if (is_table_of_contents(file_name))
    return file_name == "SUMMARY.md" ? in_summary(source) : in_quarto_project(source);
  if (format == Format::kLatex) return in_latex(source);
  if (format == Format::kTypst) return in_typst(source);
  if (format == Format::kAsciiDoc) return in_asciidoc(source);
  return format == Format::kMarkdown ? in_markdown(source) : Includes();
}

}  // namespace

bool is_table_of_contents(std::string_view file_name) {
  return is_one_of(file_name, {"SUMMARY.md", "_quarto.yml", "_quarto.yaml"});
}

std::vector<Include> find_includes(std::string_view source, Format format,
                                   std::string_view file_name) {
  Includes includes = by_format(source, format, file_name);
  std::erase_if(includes, [](const Include& include) {
    return !known_format_of_file(include.path) || has(include.path, "://") ||
           is_among('\0', include.path);
  });
  return includes;
}

}  // namespace thence
