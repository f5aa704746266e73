#include "handlers/hover_text.h"

namespace thence {
namespace {

// Terminal editors show the backslashes, so only what could open markup gets one.
std::string escaped(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool opens_link = text.substr(at).starts_with("://") ||
                            (text[at] == '.' && text.substr(0, at).ends_with("www"));
    if (opens_link || std::string_view("\\`*_[]<>&~|$@").find(text[at]) != text.npos) {
      result += '\\';
    }
    result += text[at];
  }
  return result;
}

template <typename Write>
std::string joined(const ide::Hover& hover, Write write) {
  std::string text;
  for (const ide::Paragraph& paragraph : hover.paragraphs) {
    if (!text.empty()) text += "\n\n";
    for (const ide::Run& run : paragraph) text += write(run);
  }
  return text;
}

}  // namespace

std::string as_markdown(const ide::Hover& hover) {
  return joined(hover, [](const ide::Run& run) {
    // Code is a TIMEX3 value or a comment of ours, and holds no backtick.
    if (run.style == ide::Run::Style::kCode) return "`" + run.text + "`";
    return run.style == ide::Run::Style::kStrong ? "**" + escaped(run.text) + "**"
                                                 : escaped(run.text);
  });
}

std::string as_plain_text(const ide::Hover& hover) {
  return joined(hover, [](const ide::Run& run) { return run.text; });
}

}  // namespace thence
