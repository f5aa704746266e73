// Edits a long source, and compares what is read again with a fresh reading. Form feeds cut the
// input into the new text, the old, what stands on each side of it, and what stands far off on each
// side. The length of the input picks the format.
#include "markup/reread.h"

#include <array>
#include <string>

#include "../incremental/summary.h"
#include "sound_prose.h"

namespace thence {
namespace {

// Enough of them that only an excerpt is read again.
std::string plain_paragraphs(Format format) {
  std::string paragraph = format == Format::kHtml ? "\n\n<p>It stood" : "\n\nIt stood";
  for (int n = 0; n < 9; ++n) paragraph += " and it ground the corn of the whole valley";
  std::string text;
  for (int n = 0; n < 14; ++n) text += paragraph + ".";
  return text + "\n\n";
}

}  // namespace

void fuzz(std::string_view input) {
  // Those from here on are always read whole.
  const auto format = static_cast<Format>(input.size() % static_cast<int>(Format::kCommit));
  std::array<std::string, 6> parts;
  for (std::string& part : parts) part = take_until(input, '\f');
  const auto& [typed, removed, before, after, far_before, far_after] = parts;
  const std::string plain = plain_paragraphs(format);
  const std::string head = far_before + plain + before;
  const std::string tail = after + plain + far_after;

  Prose prose = read_prose(head + removed + tail, format);
  const std::string source = head + typed + tail;
  const Splice bytes = Splice::of(head.size(), head.size() + removed.size(), typed.size());
  reread_prose(prose, source, {bytes, removed}, format);
  REQUIRE(summary(prose) == summary(read_prose(source, format)));
}

}  // namespace thence
