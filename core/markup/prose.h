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
  kScene,  // What a `thence-scene` comment says. It is read as a heading's date or day would be.
};

// What an edit may write into the source of a block.
enum class Writable : std::uint8_t {
  kAnything,
  kPlainAscii,  // Only what stands for itself in quoted-printable, or in front matter.
  kNothing,     // It is in base64 or the like, or it is signed.
};

// Where a block stands in a table, a list or the outline. It holds no offset or index, so a block
// may be moved as it is.
struct Layout {
  // kGroup is a table or a list, and so a row too.
  enum class Opens : std::uint8_t { kNothing, kRow, kGroup };

  Opens opens = Opens::kNothing;  // Of a cell or a list item.
  std::uint8_t column = 0;  // Of a cell, from 1. Empty cells count, though they are no blocks.
  std::uint8_t level = 0;   // Of a heading or a list item. The deeper has the greater.

  friend bool operator==(const Layout&, const Layout&) = default;
};

// A larger document is refused. It is some five million words.
inline constexpr std::size_t kMaxSourceBytes = 32 << 20;

// Stands in a block's text for inline code, maths, a URL or a template: U+FFFC.
inline constexpr std::string_view kOpaque = "\xEF\xBF\xBC";

// Prose that no sentence runs out of.
struct Block {
  // A stretch of the text and where it came from. Where the two differ in length (an entity, an
  // escape, a line break) the stretch maps as a whole.
  struct Piece {
    Span prose;
    Range source;
  };

  BlockKind kind = BlockKind::kParagraph;
  bool quoted = false;  // In a block quotation.
  bool nested = false;  // In a table or the like, where markup reads otherwise.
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
  Range range;          // Its opening.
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
