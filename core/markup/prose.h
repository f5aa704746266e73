// The prose of a document, with its markup taken out and every byte traceable to the source.
// Only this folder understands file formats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/range.h"

namespace thence {

enum class Format : std::uint8_t {
  kText,
  kMarkdown,
  kMdx,
  kHtml,
  kLatex,
  kRst,
  kAsciiDoc,
  kOrg,
  kTypst,
  kWikitext,
  kCommit,
  kEmail,
  kDocx,  // Its source is what `unpack_docx` gives.
};

enum class BlockKind : std::uint8_t {
  kParagraph,
  kHeading,
  kListItem,
  kTableCell,
  kCaption,
  kFootnote,
  kScene,  // The text of a `thence-scene` comment. It is read like a date or day in a heading.
};

// What an edit may write into the source of a block.
enum class Writable : std::uint8_t {
  kAnything,
  kPlainAscii,  // Only ASCII that needs no escaping in quoted-printable or front matter.
  kNothing,     // It is in base64 or the like, or it is signed.
};

// A block's position in a table, a list or the outline. It holds no offset or index, so it stays
// valid when the block moves.
struct Layout {
  // kGroup opens a table or a list, and its first row too.
  enum class Opens : std::uint8_t { kNothing, kRow, kGroup };

  Opens opens = Opens::kNothing;  // Set for a cell or a list item.
  // A cell's column, from 1. Empty cells count, though they have no blocks.
  std::uint8_t column = 0;
  std::uint8_t level = 0;  // A heading's or list item's depth. Deeper is greater.

  friend bool operator==(const Layout&, const Layout&) = default;
};

// A larger document is refused. It is some five million words.
inline constexpr std::size_t kMaxSourceBytes = 32 << 20;

// Stands in a block's text for inline code, maths, a URL or a template: U+FFFC.
inline constexpr std::string_view kOpaque = "\xEF\xBF\xBC";

// A paragraph, heading, cell or similar unit of prose. No sentence crosses from one block to
// another.
struct Block {
  // Maps a span of the text to its source. If the two differ in length (an entity, an escape, a
  // line break), any part of the span maps to the whole source range.
  struct Piece {
    Span prose;
    Range source;
  };

  BlockKind kind = BlockKind::kParagraph;
  bool quoted = false;  // In a block quotation.
  bool nested = false;  // Inside a table or other construct, so it cannot be reread out of context.
  Writable writable = Writable::kAnything;
  Layout layout;
  // Valid, composed UTF-8 on one line, in which any run of white space is one plain space.
  std::string text;
  std::vector<Piece> pieces;

  Range source_range(Span) const;
  // The first piece that ends after this byte of the source, or else the last.
  const Piece& piece_at(std::uint32_t) const;
  // Whether this text may be written into its source.
  bool accepts(std::string_view) const;
};

// A `thence-…` comment.
struct Directive {
  enum class Kind : std::uint8_t { kIgnore, kOff, kOn, kDate, kIgnoreAt, kScene };

  Kind kind = Kind::kIgnore;
  std::string argument;  // What follows the colon: check codes, or a date.
  Range range;           // The whole comment.

  friend bool operator==(const Directive&, const Directive&) = default;
};

// The date that front matter, `\date` or a header gives, as written.
struct MetadataDate {
  std::string text;
  Range range;

  friend bool operator==(const MetadataDate&, const MetadataDate&) = default;
};

// A place that holds prose, or may, and was not read. The writer should be told of it.
struct UnreadPassage {
  Range range;          // Where the passage opens.
  std::string message;  // "an attached message is not read; …"

  friend bool operator==(const UnreadPassage&, const UnreadPassage&) = default;
};

struct Prose {
  std::vector<Block> blocks;  // In the order of the source.
  std::vector<Directive> directives;
  std::vector<UnreadPassage> unread;  // In the order of the source.
  std::optional<MetadataDate> date;
  std::uint32_t body = 0;  // Where the front matter ends.
};

Prose read_prose(std::string_view source, Format);

// The format that a markup name or a file extension ("markdown", "md", ".md") stands for.
std::optional<Format> format_named(std::string_view);

// Its markup name: "markdown".
std::string_view name(Format);
std::vector<std::string_view> format_names();

// The format of a file whose name says that it holds prose.
std::optional<Format> known_format_of_file(std::string_view path);

// By the file's name. An unknown kind of file is plain text.
Format format_of_file(std::string_view path);

// A comment that holds `text`, as the format writes one on a line of its own.
std::string comment_in(Format, std::string_view text);

}  // namespace thence
