#include "markup/docx.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <pugixml.hpp>

#include "markup/office_package.h"
#include "markup/readers.h"
#include "markup/scan.h"

namespace thence {
namespace {

// In the unpacked text, a paragraph's properties follow its words as control characters, which
// cannot occur in XML. Putting them last keeps column numbers the same as in Word.
constexpr char kFirstKindMark = '\x10';  // Plus the BlockKind.
constexpr char kTableMark = '\x01';
constexpr char kRowMark = '\x02';
constexpr char kCellMark = '\x03';    // One for each column that the cell spans.
constexpr char kInCellMark = '\x04';  // On each of its paragraphs.
constexpr char kLevelMark = '\x05';   // One for each level below the highest.
constexpr char kQuotedMark = '\x18';
constexpr char kUnreadMark = '\x19';
constexpr char kDateMark = '\x1A';
constexpr char kCommentMark = '\x1C';   // The comment follows it.
constexpr char kEmbeddedMark = '\x1D';  // A file that Word puts here when it opens the document.
constexpr char kMarginMark = '\x1E';    // In a page's header or footer.

// Calls `enter` on each node under `root` in document order, and descends only where it returns
// true.
template <typename Enter>
void walk(pugi::xml_node root, const Enter& enter) {
  for (pugi::xml_node node = root.first_child(); node;) {
    if (enter(node) && node.first_child()) {
      node = node.first_child();
      continue;
    }
    while (node != root && !node.next_sibling()) node = node.parent();
    node = node == root ? pugi::xml_node() : node.next_sibling();
  }
}

bool is_code_style(std::string_view style) {
  return std::ranges::any_of(std::array{"code", "verbatim", "preformatted"}, [&](const char* word) {
    return style.find(word) != std::string_view::npos;
  });
}

bool is_quotation_style(std::string_view style) {
  return style.ends_with("quote") || style == "blocktext" || style == "quotations";
}

bool is_unread_style(std::string_view style) {
  return is_code_style(style) || style.starts_with("toc") || style == "bibliography";
}

std::optional<BlockKind> kind_of_style(std::string_view style) {
  if (style.ends_with("caption")) return BlockKind::kCaption;
  if (style.starts_with("heading") || style.ends_with("title")) return BlockKind::kHeading;
  if (style.starts_with("list")) return BlockKind::kListItem;
  return std::nullopt;
}

// Maps style IDs to names. An ID is in the writer's language, or a number, but a built-in style's
// name is always English.
class Styles {
 public:
  Styles() = default;
  explicit Styles(pugi::xml_node styles) {
    for (const pugi::xml_node style : styles.children("w:style")) {
      std::string name = lower_case(value_of(style, "w:name").substr(0, kLongestName));
      std::erase(name, ' ');
      styles_.emplace(style.attribute("w:styleId").value(),
                      Style{std::move(name),
                            std::string(value_of(style, "w:basedOn").substr(0, kLongestName))});
    }
  }

  // The name of the style that the properties give, in lower case and without spaces. If the name
  // is not one that we recognise, the style that it is based on is tried instead.
  std::string name_in(pugi::xml_node properties, const char* kind) const {
    constexpr int kMostBases = 16;
    const std::string_view id = value_of(properties, kind);
    auto style = styles_.find(id);
    if (style == styles_.end()) return lower_case(id);
    if (style->second.name == "date") return "date";
    for (int n = 0; n < kMostBases && style != styles_.end(); ++n) {
      const std::string& name = style->second.name;
      if (kind_of_style(name) || is_quotation_style(name) || is_unread_style(name)) return name;
      style = styles_.find(style->second.base);
    }
    return "";
  }

 private:
  static constexpr std::size_t kLongestName = 255;  // Word's own limit.

  struct Style {
    std::string name;
    std::string base;
  };

  static std::string_view value_of(pugi::xml_node node, const char* child) {
    return node.child(child).attribute("w:val").value();
  }

  std::map<std::string, Style, std::less<>> styles_;
};

// Replaces control characters and invalid UTF-8, which XML forbids but pugixml accepts.
std::string cleaned(std::string_view text) {
  std::string clean;
  for (std::size_t at = 0; at < text.size();) {
    const Character next = character_at(text, at);
    clean += next.code < 0 ? "\uFFFD" : next.code < ' ' ? " " : text.substr(at, next.end - at);
    at = next.end;
  }
  return clean;
}

// A paragraph's text, with tracked changes accepted. A nested paragraph is read separately.
std::string words_of(pugi::xml_node paragraph, const Styles& styles) {
  std::string words;
  walk(paragraph, [&](pugi::xml_node node) {
    const std::string_view name = node.name();
    if (name == "w:p") return paragraph.name() != name;
    if (name == "m:oMath" ||
        (name == "w:r" && is_code_style(styles.name_in(node.child("w:rPr"), "w:rStyle")))) {
      if (!words.ends_with(kOpaque)) words += kOpaque;
      return false;
    }
    if (name == "w:t") words += node.child_value();
    if (name == "w:noBreakHyphen") words += '-';
    if (is_one_of(name, {"w:tab", "w:br", "w:cr"})) words += ' ';
    return !is_one_of(name, {"w:pPr", "w:del", "w:moveFrom", "w:txbxContent"});
  });
  return cleaned(words);
}

// The marks of a paragraph that stands in a table.
std::string table_marks_of(pugi::xml_node paragraph) {
  constexpr int kWidestSpan = 63;  // Word's own limit.
  const pugi::xml_node cell = paragraph.parent();
  std::string marks{kInCellMark};
  if (paragraph.previous_sibling("w:p")) return marks;
  const int span = cell.child("w:tcPr").child("w:gridSpan").attribute("w:val").as_int(1);
  marks.append(static_cast<std::size_t>(std::clamp(span, 1, kWidestSpan)), kCellMark);
  if (!cell.previous_sibling("w:tc"))
    marks += cell.parent().previous_sibling("w:tr") ? kRowMark : kTableMark;
  return marks;
}

std::string marks_of(pugi::xml_node paragraph, const Styles& styles) {
  const pugi::xml_node properties = paragraph.child("w:pPr");
  const std::string style = styles.name_in(properties, "w:pStyle");
  const std::string_view parent = paragraph.parent().name();
  if (style == "date") return {kDateMark};
  if (is_unread_style(style)) return {kUnreadMark};
  BlockKind kind = kind_of_style(style).value_or(
      properties.child("w:numPr") ? BlockKind::kListItem : BlockKind::kParagraph);
  if (kind != BlockKind::kHeading && kind != BlockKind::kCaption) {
    if (parent == "w:tc") kind = BlockKind::kTableCell;
    if (parent == "w:footnote" || parent == "w:endnote") kind = BlockKind::kFootnote;
  }
  std::string marks;
  if (kind != BlockKind::kParagraph)
    marks += static_cast<char>(kFirstKindMark + static_cast<char>(kind));
  if (is_quotation_style(style)) marks += kQuotedMark;
  if (parent == "w:tc") marks += table_marks_of(paragraph);
  const int level = style.starts_with("heading")
                        ? char_at(style, std::string_view("heading").size()) - '0'
                        : properties.child("w:numPr").child("w:ilvl").attribute("w:val").as_int();
  marks.append(static_cast<std::size_t>(std::clamp(level, 0, 9)), kLevelMark);
  return marks;
}

// Collects the text of the package's parts. The styles and the comments must be added first.
class Unpacker {
 public:
  // `type` is that of the relationship to the part.
  void add_part(std::string_view type, const pugi::xml_document& xml) {
    if (type == "styles") {
      styles_ = Styles(xml.document_element());
    } else if (type == "comments") {
      for (const pugi::xml_node comment : xml.document_element().children("w:comment")) {
        std::string words = words_of(comment, styles_);
        if (parse_directive(words)) comments_[comment.attribute("w:id").value()] = std::move(words);
      }
    } else if (type == "core-properties") {
      if (const pugi::xml_node created = xml.document_element().child("dcterms:created"))
        add_line(cleaned(trim(created.child_value())) + kDateMark);
    } else {
      add_paragraphs(xml, type == "header" || type == "footer");
    }
  }

  std::string text;

 private:
  void add_line(std::string_view line) {
    text.append(text.empty() ? "" : "\n").append(line);
    if (text.empty()) text = " ";
  }

  void add_paragraphs(pugi::xml_node root, bool in_margin) {
    walk(root, [&](pugi::xml_node node) {
      const std::string_view name = node.name();
      if (name == "w:p") {
        add_line(words_of(node, styles_) +
                 (in_margin ? std::string{kMarginMark} : marks_of(node, styles_)));
      } else if (name == "w:altChunk") {
        add_line({&kEmbeddedMark, 1});
      } else if (name == "w:commentReference") {
        if (const auto comment = comments_.extract(node.attribute("w:id").value()))
          text += kCommentMark + comment.mapped();
      }
      // Skip a fallback, which repeats its text box, and a note with a type, which is the separator
      // above the notes.
      const std::string_view type = node.attribute("w:type").as_string("normal");
      return name != "mc:Fallback" && !(name.ends_with("note") && type != "normal");
    });
  }

  Styles styles_;
  std::map<std::string, std::string> comments_;
};

Error not_a_word_document() {
  return {"not a Word document, or one with a password; save it as an unprotected .docx"};
}

// The relationships of the package and of its main part together.
Result<OfficePackage::Relationships> parts_of(OfficePackage& package) {
  auto parts = package.relationships(
      "", {{"officeDocument", "word/document.xml"}, {"core-properties", "docProps/core.xml"}});
  if (!parts) return parts;
  const auto main = parts->find("officeDocument");
  if (main == parts->end() || !package.has(main->second)) return not_a_word_document();
  auto others = package.relationships(main->second, {{"styles", "word/styles.xml"},
                                                     {"comments", "word/comments.xml"},
                                                     {"footnotes", "word/footnotes.xml"},
                                                     {"endnotes", "word/endnotes.xml"}});
  if (!others) return others;
  parts->merge(*others);
  return parts;
}

void lay_out(ProseBuilder& prose, std::string_view marks) {
  for (const char mark : marks) {
    if (mark == kTableMark) prose.start_group();
    if (mark == kRowMark) prose.start_row();
  }
  for (auto cells = std::ranges::count(marks, kCellMark); cells > 0; --cells)
    prose.start_block(BlockKind::kTableCell);
  prose.set_in_cell(is_among(kInCellMark, marks));
}

}  // namespace

Result<std::string> unpack_docx(std::string_view bytes) {
  OfficePackage package(bytes);
  const Result<OfficePackage::Relationships> parts = parts_of(package);
  if (!parts) return parts.error();
  Unpacker unpacker;
  for (const std::string_view type : {"styles", "comments", "officeDocument", "footnotes",
                                      "endnotes", "header", "footer", "core-properties"}) {
    for (auto [part, end] = parts->equal_range(type); part != end; ++part) {
      pugi::xml_document xml;
      if (const Result<> loaded = package.load(part->second, xml); !loaded) return loaded.error();
      // A workbook and a presentation are packed in the same way.
      if (type == "officeDocument" && !has_at(xml.document_element().name(), 0, "w:"))
        return not_a_word_document();
      unpacker.add_part(type, xml);
      if (unpacker.text.size() > kMaxSourceBytes) {
        return Error{
            fmt::format("its text is larger than the limit of {} MiB", kMaxSourceBytes >> 20)};
      }
    }
  }
  return std::move(unpacker.text);
}

void read_docx_text(ProseBuilder& prose, std::size_t start) {
  const std::string_view source = prose.source();
  for (const SourceLine& line : split_lines(source, start)) {
    const std::string_view text = source.substr(0, line.range.end);
    const Range words = range_of(line.range.start, skip_while(text, line.range.start, [](char c) {
                                   return static_cast<unsigned char>(c) >= ' ';
                                 }));
    const std::size_t comments = std::min(text.find(kCommentMark, words.end), text.size());
    const std::string_view marks = slice(text, range_of(words.end, comments));
    for (std::size_t at = comments; at < text.size();) {
      const Range comment =
          range_of(at + 1, std::min(text.find(kCommentMark, at + 1), text.size()));
      prose.comment(comment, slice(text, comment));
      at = comment.end;
    }
    lay_out(prose, marks);
    if (is_among(kDateMark, marks)) prose.date(words);
    if (is_among(kEmbeddedMark, marks))
      prose.unread(words, "an embedded file is not read; open the document in Word and save it");
    if (is_among(kMarginMark, marks))
      prose.unread_if_prose(words, "the headers and footers of pages are not read");
    if (is_among(kDateMark, marks) || is_among(kUnreadMark, marks) ||
        is_among(kMarginMark, marks) || prose.comment(words, slice(text, words)))
      continue;
    const int kind = char_at(marks, 0) - kFirstKindMark;
    const bool has_kind = kind > 0 && kind <= static_cast<int>(BlockKind::kFootnote);
    if (kind == static_cast<int>(BlockKind::kTableCell)) {
      prose.continue_cell();
    } else {
      prose.start_block(has_kind ? static_cast<BlockKind>(kind) : BlockKind::kParagraph);
      prose.set_level(1 + static_cast<std::size_t>(std::ranges::count(marks, kLevelMark)));
    }
    prose.set_quoted(is_among(kQuotedMark, marks));
    prose.text(words);
  }
}

}  // namespace thence
