// A commit message, as git hands it to the editor or as `git log` prints it.
#include <algorithm>

#include "markup/plain_text.h"
#include "markup/readers.h"

namespace thence {
namespace {

// People mark code with backticks, though nothing renders them.
void read_with_code(ProseBuilder& prose, Range words) {
  const std::string_view text = prose.source().substr(0, words.end);
  std::size_t at = words.start;
  for (std::size_t opener = 0; (opener = text.find('`', at)) != std::string_view::npos;) {
    const std::size_t closer = text.find('`', opener + 1);
    if (closer == std::string_view::npos) break;
    prose.text(range_of(at, opener));
    prose.opaque(range_of(opener, closer + 1));
    at = closer + 1;
  }
  prose.text(range_of(at, words.end));
}

// "Signed-off-by: …" or "Fixes: …".
bool is_trailer(std::string_view line) {
  const std::size_t end =
      skip_while(line, 0, [](char c) { return is_ascii_letter(c) || c == '-'; });
  const std::string_view key = line.substr(0, end);
  return has_at(line, end, ": ") &&
         (is_among('-', key) || in_word_list(" Fixes Closes Refs Link Cc Bug ", key));
}

void note_date(ProseBuilder& prose, const SourceLine& line) {
  const std::size_t key = skip_any(line.text, 0, "# ");
  if (has_at(line.text, key, "Date: ") || has_at(line.text, key, "AuthorDate: ")) {
    prose.date(range_of(line.range.start + past(line.text, key, ":"), line.range.end));
  }
}

}  // namespace

void read_commit(ProseBuilder& prose, std::size_t start) {
  constexpr std::uint32_t kCodeIndent = 4;
  const std::vector<SourceLine> lines = split_lines(prose.source(), start);
  const bool logged =
      lines.size() > 1 && lines[0].text.starts_with("commit ") &&
      (lines[1].text.starts_with("Author: ") || lines[1].text.starts_with("Merge: "));
  const std::uint32_t margin = logged ? kCodeIndent : 0;

  std::vector<SourceLine> body;
  bool has_subject = false;
  bool in_fence = false;
  for (const SourceLine& line : lines) {
    // Under "# --- >8 ---", git shows the change itself.
    if (line.text.starts_with("diff --git ") ||
        (line.text.starts_with("# ---") && is_among('8', line.text)))
      break;
    if (line.text.starts_with('#') || (line.indent < margin && !line.text.empty())) {
      note_date(prose, line);
      prose.comment(line.range, line.text.substr(1));
    } else if (!has_subject && !line.text.empty()) {
      has_subject = true;
      prose.start_block(BlockKind::kHeading);
      read_with_code(prose, line.range);
    } else {
      const bool fence = line.text.starts_with("```");
      in_fence = in_fence != fence;
      const bool continues = !body.empty() && !body.back().text.empty();
      const bool code = fence || in_fence || (line.indent >= margin + kCodeIndent && !continues);
      body.push_back(code || is_trailer(line.text) ? SourceLine{} : line);
    }
  }
  read_plain_lines(prose, body, read_with_code);
}

}  // namespace thence
