// Knows where plain text and Markdown can be read from, and up to, in the middle of a paragraph, a
// list or a table, and which edits may reach past those places unseen.
#pragma once

#include <optional>
#include <string_view>

#include "markup/reread.h"

namespace thence {

// How many bytes to either side an edit may change the prose, if it opens or closes nothing.
// Nothing, for a format that is not read from the middle of a construct.
std::optional<std::uint32_t> reach_of_edit(Format);

// What to read so that a window is read as it is within the whole source. Its ranges are in the
// edited source.
struct Margins {
  Format format = Format::kText;
  Range header;  // A table's header, to be read just before the rest. It may be empty.
  Range read;
  // It starts or ends within a paragraph of Markdown, whose marks pair over any distance.
  bool cuts_paragraph = false;
};

// `prose` and `window` are from before the edit, and `source` from after it.
std::optional<Margins> find_margins(const Prose& prose, std::string_view source, Splice bytes,
                                    Format, Range window);

// Whether the edit can change nothing beyond the margins, unless it changes them too. `before` and
// `after` are the two readings of the margins and the window.
bool stays_within(const Margins&, std::string_view source, const SourceChange&, const Prose& before,
                  const Prose& after);

}  // namespace thence
