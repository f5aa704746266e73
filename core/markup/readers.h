// One reader for each format. A reader tells the builder what it finds in the source from `start`
// on. It accepts any bytes, since an editor shows every half-typed state, and its time and stack
// grow no faster than the source.
#pragma once

#include <cstddef>

#include "markup/prose_builder.h"

namespace thence {

// Reads the date and the prose of YAML or TOML front matter, and returns where the body starts.
std::size_t read_front_matter(ProseBuilder&);

void read_text(ProseBuilder&, std::size_t start);
void read_markdown(ProseBuilder&, std::size_t start);
void read_mdx(ProseBuilder&, std::size_t start);
void read_html(ProseBuilder&, std::size_t start);
void read_latex(ProseBuilder&, std::size_t start);
void read_rst(ProseBuilder&, std::size_t start);
void read_asciidoc(ProseBuilder&, std::size_t start);
void read_org(ProseBuilder&, std::size_t start);
void read_typst(ProseBuilder&, std::size_t start);
void read_wikitext(ProseBuilder&, std::size_t start);
void read_commit(ProseBuilder&, std::size_t start);
void read_email(ProseBuilder&, std::size_t start);
void read_docx_text(ProseBuilder&, std::size_t start);

}  // namespace thence
