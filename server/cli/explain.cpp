// `thence explain`, from the checks' own text.
#include <fmt/core.h>

#include "cli/manual.h"

namespace thence {
namespace {

// The example, indented, with what stands between « and » underlined.
std::string example(std::string_view text, Palette palette) {
  std::string shown;
  bool inside = false;
  while (!text.empty()) {
    std::string line;
    std::string marks;
    for (; !text.empty() && text.front() != '\n';) {
      if (text.starts_with("«") || text.starts_with("»")) {
        inside = text.starts_with("«");
        text.remove_prefix(std::string_view("«").size());
        continue;
      }
      const std::string_view character = first_character(text);
      line += character;
      marks.append(display_width(character), inside ? '^' : ' ');
      text.remove_prefix(character.size());
    }
    if (!text.empty()) text.remove_prefix(1);
    marks.erase(marks.find_last_not_of(' ') + 1);
    shown += line.empty() ? "\n" : "  " + line + "\n";
    if (!marks.empty()) shown += "  " + palette.paint(TextStyle::kWarning, marks) + "\n";
  }
  return shown;
}

}  // namespace

std::string explanation(const Check& check, Palette palette) {
  const std::string setting =
      check.date.empty() ? ":" : fmt::format(", in a document of {}:", check.date);
  return fmt::format(
      "{} ({} by default)\n\n{}\n\n{}\n\n{}\n{}\n{}\n{}\n"
      "To switch it off, put \"thence-ignore: {}\" in a comment above the line,\n"
      "or {} = \"off\" under [checks] in thence.toml.\n",
      palette.paint(TextStyle::kStrong, check.name), name(check.severity), wrapped(check.what, 0),
      wrapped(check.why, 0), palette.paint(TextStyle::kStrong, "Flagged" + setting),
      example(check.flagged, palette), palette.paint(TextStyle::kStrong, "Accepted:"),
      example(check.accepted, palette), check.name, check.name);
}

std::string list_of_checks(Palette palette) {
  constexpr std::size_t kColumn = 20;
  std::string list;
  for (const Check* check : all_checks()) {
    list += palette.paint(TextStyle::kStrong, fmt::format("{:{}}", check->name, kColumn)) +
            wrapped(check->what, kColumn) + "\n";
  }
  return list;
}

}  // namespace thence
