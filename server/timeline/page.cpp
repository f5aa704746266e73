#include "timeline/page.h"

namespace thence {
namespace {

// CMake joins the files of view/ into one string.
constexpr char kTemplate[] =
#include "page_template.inc"
    ;
constexpr std::string_view kDataMark = "{{timeline}}";
constexpr std::string_view kAllBox = "<input id=\"all\"";

}  // namespace

std::string timeline_page(std::string_view timeline_json, bool all) {
  const std::string_view page(kTemplate, sizeof kTemplate - 1);
  const std::size_t mark = page.find(kDataMark);
  std::string html(page.substr(0, mark));
  if (all) html.insert(html.find(kAllBox) + kAllBox.size(), " checked");
  // Only a "<" can end the element that holds the data.
  for (const char c : timeline_json) {
    if (c == '<') {
      html += "\\u003c";
    } else {
      html += c;
    }
  }
  return html.append(page.substr(mark + kDataMark.size()));
}

}  // namespace thence
