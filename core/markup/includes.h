// The files that a master file includes: LaTeX's \input, Typst's and AsciiDoc's includes, those of
// mdBook and Quarto, and the chapters that SUMMARY.md and _quarto.yml list. It opens none of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "markup/prose.h"

namespace thence {

struct Include {
  std::string path;  // With its extension. It is relative to the file that includes it.
  Range range;
  // It is relative to the outermost master instead, as in LaTeX.
  bool from_root = false;
};

// Whether a file of this name only lists a book's chapters, and is no part of its text.
bool is_table_of_contents(std::string_view file_name);

// In reading order. Those in comments and code are left out, as are files that hold no prose.
std::vector<Include> find_includes(std::string_view source, Format, std::string_view file_name);

}  // namespace thence
