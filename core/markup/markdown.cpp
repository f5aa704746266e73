// Markdown through md4c: CommonMark with GitHub's extensions. What md4c does not know (footnotes,
// templates, MDX, and Quarto's divisions, attributes and citations) is picked out of its text.
// markdown_containers.h has the blocks of other dialects.
#include <md4c.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "markup/html.h"
#include "markup/markdown_containers.h"
#include "markup/markdown_limits.h"
#include "markup/readers.h"
#include "markup/scan.h"
#include "markup/sphinx_directives.h"

namespace thence {
namespace {

constexpr std::string_view kLinkComment = "[//]: #";

// Hides the brackets and the tables that are past the limits, which are then read as text.
void mask_excess(std::string& copy) {
  int brackets = 0;
  for (std::size_t start = 0, end = 0; start < copy.size(); start = next_line(copy, end)) {
    end = line_end(copy, start);
    const std::span line(copy.data() + start, end - start);
    const std::string_view text(line.data(), line.size());
    const std::size_t indent = skip_any(text, 0, " \t");
    const bool opens_item = indent < 4 && !is_among('\t', text.substr(0, indent)) &&
                            is_among(char_at(text, indent), "-*+") &&
                            char_at(text, indent + 1) == ' ' && char_at(text, indent + 2) > ' ';
    if (indent == text.size() || opens_item) brackets = 0;
    for (char& c : line) {
      if (c == '[' && ++brackets > kMostBrackets) c = '^';
    }
    if (skip_any(text, 0, "|-:> \t") == text.size() &&
        std::ranges::count(text, '|') > kMostColumns + 1) {
      std::ranges::replace(line, '|', '^');
    }
  }
}

// Makes the copy that md4c parses. Masking keeps every byte at the same offset as in the source.
std::string masked(std::string_view source) {
  std::string copy(source);
  // A space would stop "[text]({{ site.url }}/page)" from being a link.
  for (std::size_t at = copy.find("]({"); at != std::string::npos; at = copy.find("]({", at + 1)) {
    const std::size_t end = past_brackets(source, at + 1, 200).value_or(at);
    for (std::size_t i = at; i < end; ++i) {
      if (is_among(copy[i], " \"'<>")) copy[i] = 'x';
    }
  }
  // A short footnote would pass for the definition of a link.
  for (std::size_t at = copy.find("[^"); at != std::string::npos; at = copy.find("[^", at + 1)) {
    copy[at] = '^';
  }
  // A comment written as `[//]: #` would too, and md4c does not report definitions.
  for (std::size_t at = copy.find(kLinkComment); at != std::string::npos;
       at = copy.find(kLinkComment, at)) {
    copy[at] = '^';
  }
  mask_excess(copy);
  return copy;
}

class MarkdownReader {
 public:
  MarkdownReader(ProseBuilder& prose, std::size_t start, bool mdx)
      : prose_(prose),
        source_(prose.source()),
        copy_(masked(source_)),
        openings_(mask_containers(source_, start, copy_)),
        done_(start),
        mdx_(mdx) {}

  void read() {
    MD_PARSER parser{};
    // MDX has no indented code, so that the children of a component can be indented.
    parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS |
                   (mdx_ ? MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_NOHTMLBLOCKS : 0);
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
      if (type == MD_BLOCK_CODE)
        call(self, &MarkdownReader::enter_code, static_cast<const MD_BLOCK_CODE_DETAIL*>(detail));
      if (type == MD_BLOCK_H) {
        return call(self, &MarkdownReader::enter_heading,
                    static_cast<const MD_BLOCK_H_DETAIL*>(detail));
      }
      return call(self, &MarkdownReader::on_block, type, 1);
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void*, void* self) {
      return call(self, &MarkdownReader::on_block, type, -1);
    };
    parser.enter_span = [](MD_SPANTYPE type, void* detail, void* self) {
      if (!static_cast<MarkdownReader*>(self)->charge_link(type, detail)) return -1;
      return call(self, &MarkdownReader::on_span, type, 1);
    };
    parser.leave_span = [](MD_SPANTYPE type, void*, void* self) {
      return call(self, &MarkdownReader::on_span, type, -1);
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
      return call(self, &MarkdownReader::on_text, type, std::string_view(text, size));
    };
    const auto parse = [&] {
      md_parse(copy_.data() + done_, static_cast<MD_SIZE>(copy_.size() - done_), &parser, this);
    };
    parse();
    if (link_budget_ >= 0) return;
    std::ranges::replace(copy_, '[', '^');
    link_budget_ = std::numeric_limits<std::int64_t>::max();
    quotes_ = hidden_ = 0;
    items_.clear();
    parse();
  }

 private:
  // Charges a link to the budget, and returns false once that is spent. md4c rereads a link's
  // definition at each use, so if the total far exceeds the document's size, the rest is read
  // without links.
  bool charge_link(MD_SPANTYPE type, const void* detail) {
    if (type == MD_SPAN_A) {
      const auto* link = static_cast<const MD_SPAN_A_DETAIL*>(detail);
      link_budget_ -= link->href.size + link->title.size;
    } else if (type == MD_SPAN_IMG) {
      const auto* image = static_cast<const MD_SPAN_IMG_DETAIL*>(detail);
      link_budget_ -= image->src.size + image->title.size;
    }
    return link_budget_ >= 0;
  }

  template <typename Handler, typename... Arguments>
  static int call(void* self, Handler handler, Arguments... arguments) {
    (static_cast<MarkdownReader*>(self)->*handler)(arguments...);
    return 0;
  }

  // `step` is 1 on the way in and -1 on the way out.
  void on_block(MD_BLOCKTYPE type, int step) {
    if (type == MD_BLOCK_TABLE ||
        (items_.empty() && is_one_of(type, {MD_BLOCK_UL, MD_BLOCK_OL}) && step > 0))
      prose_.start_group();
    if (type == MD_BLOCK_TR) prose_.start_row();
    if (type == MD_BLOCK_QUOTE) prose_.set_quoted((quotes_ += step) > 0);
    if (type == MD_BLOCK_LI) step > 0 ? items_.push_back(BlockKind::kListItem) : items_.pop_back();
    if (type == MD_BLOCK_CODE && step < 0) leave_code();
    in_loose_table_ = in_title_ = false;
    if (type == MD_BLOCK_HTML) in_html_block_ = step > 0;
    if (type == MD_BLOCK_CODE) hidden_ += step;
    BlockKind kind = body_kind();
    if (step > 0 && type == MD_BLOCK_H) kind = BlockKind::kHeading;
    if (step > 0 && (type == MD_BLOCK_TD || type == MD_BLOCK_TH)) kind = BlockKind::kTableCell;
    prose_.start_block(kind);
    if (kind == BlockKind::kListItem) prose_.set_level(items_.size());
  }

  void enter_heading(const MD_BLOCK_H_DETAIL* detail) {
    on_block(MD_BLOCK_H, 1);
    prose_.set_level(detail->level);
  }

  BlockKind body_kind() const { return items_.empty() ? BlockKind::kParagraph : items_.back(); }

  void enter_code(const MD_BLOCK_CODE_DETAIL* detail) {
    const std::string_view name = directive_in_fence({detail->info.text, detail->info.size});
    unread_directive_ = body_of_directive(name) == DirectiveBody::kCode ? "" : name;
  }

  void leave_code() {
    if (unread_body_) prose_.unread_if_prose(*unread_body_, unread_in_directive(unread_directive_));
    unread_directive_.clear();
    unread_body_.reset();
  }

  void on_span(MD_SPANTYPE type, int step) {
    if (type == MD_SPAN_DEL) hidden_ += step;
    if (type == MD_SPAN_IMG)
      step > 0 ? prose_.start_aside(BlockKind::kCaption) : prose_.end_aside();
    if (type != MD_SPAN_CODE || step > 0 || !code_) return;
    // md4c reports the code without its backticks.
    const auto is_fence = [](char c) { return c == '`'; };
    std::size_t start = code_->start - (is_blank(char_at(source_, code_->start - 1)) ? 1 : 0);
    while (is_fence(char_at(source_, start - 1))) --start;
    const std::size_t end =
        skip_while(source_, skip_while(source_, code_->end, is_blank), is_fence);
    prose_.opaque(range_of(std::max(start, done_), end));
    done_ = end;
    code_.reset();
  }

  void on_text(MD_TEXTTYPE type, std::string_view text) {
    // For line breaks and indentation md4c passes strings of its own, which are outside `copy_`.
    if (std::less<>()(text.data(), copy_.data()) ||
        std::greater_equal<>()(text.data(), copy_.data() + copy_.size())) {
      if (hidden_ > 0 || type == MD_TEXT_CODE) return;
      return std::exchange(in_title_, false) ? prose_.start_block(body_kind()) : prose_.wrap();
    }
    const auto start = static_cast<std::size_t>(text.data() - copy_.data());
    if (!unread_directive_.empty()) {
      unread_body_ = range_of(unread_body_ ? unread_body_->start : start, start + text.size());
    }
    if (hidden_ > 0 || start + text.size() <= done_) return;
    const Range range = range_of(std::max(start, done_), start + text.size());
    if (type == MD_TEXT_CODE) {
      code_ = code_.value_or(range).joined(range);
    } else if (type == MD_TEXT_HTML || type == MD_TEXT_ENTITY) {
      if (in_html_block_ || !only_mentions_tag(range)) done_ = read_html_fragment(prose_, range);
    } else {
      read_words(range);
    }
  }

  // "Add a <script> tag" must not hide the rest of the document.
  bool only_mentions_tag(Range range) const {
    const std::optional<HtmlTag> tag = html_tag_at(source_, range.start);
    return tag && opens_raw_element(*tag) &&
           !find_inline(source_, tag->range.end, "</" + tag->name);
  }

  void read_words(Range range) {
    const std::string_view text = source_.substr(0, range.end);
    std::size_t run = range.start;
    if (const auto opening = openings_.find(run); opening != openings_.end()) {
      run = open_container(opening->second);
    } else if (opens_line(source_, run)) {
      run = read_line_opening(run).value_or(run);
    }
    for (std::size_t at = run; at < text.size();) {
      at = skip_while(text, at, [](char c) {
        return c != '{' && c != '[' && c != '$' && c != '@' && c != '|';
      });
      if (at == text.size()) break;
      if (text[at] == '@' && is_alphanumeric(char_at(text, at - 1))) {
        ++at;  // An e-mail address, which the builder must see whole.
        continue;
      }
      prose_.text(range_of(run, at));
      const std::optional<std::size_t> end = read_extension(at);
      run = end.value_or(at);
      at = end.value_or(at + 1);
    }
    if (run < text.size()) prose_.text(range_of(run, text.size()));
    done_ = std::max(run, text.size());
  }

  std::size_t open_container(const ContainerOpening& opening) {
    if (opening.item_kind && !items_.empty()) items_.back() = *opening.item_kind;
    in_title_ = opening.has_title;
    prose_.start_block(in_title_ ? BlockKind::kCaption : body_kind());
    return opening.end;
  }

  std::optional<std::size_t> read_line_opening(std::size_t at) {
    // Before version 0.5, md4c takes a table for a paragraph unless its rule has three dashes a
    // cell.
    if (source_[at] == '|') {
      std::exchange(in_loose_table_, true) ? prose_.start_row() : prose_.start_group();
      if (const std::size_t end = line_end(source_, at); skip_any(source_, at, "|-: ") == end)
        return end;
    }
    if (has_at(source_, at, ":::") || has_at(source_, at, "///") || has_at(source_, at, "{:")) {
      prose_.start_block();
      prose_.unread_if_prose(range_of(at, line_end(source_, at)),
                             "the text on the line that opens this block is not read");
      return line_end(source_, at);
    }
    if (mdx_ && prose_.block_is_empty() &&
        (has_at(source_, at, "import ") || has_at(source_, at, "export "))) {
      return past_paragraph(source_, at);
    }
    if (has_at(source_, at, kLinkComment)) {
      const std::size_t end = line_end(source_, at);
      const std::string_view body =
          slice(source_, range_of(skip_any(source_, at + kLinkComment.size(), " (\""), end));
      prose_.comment(range_of(at, end), body.substr(0, body.find_last_of(")\"")));
      return end;
    }
    if (has_at(source_, at, "[^")) {
      const std::optional<std::size_t> end = past_brackets(source_, at);
      if (!end || char_at(source_, *end) != ':') return std::nullopt;
      prose_.start_block(BlockKind::kFootnote);
      return *end + 1;
    }
    return std::nullopt;
  }

  std::optional<std::size_t> read_extension(std::size_t at) {
    const char next = char_at(source_, at + 1);
    if (char_at(source_, at - 1) == '\\') return std::nullopt;
    switch (source_[at]) {
      case '|':
        if (!in_loose_table_) return std::nullopt;
        prose_.start_block(BlockKind::kTableCell);
        return at + 1;
      case '$':
        return read_maths(at);
      case '[':  // A footnote's mark, a citation, or GitHub's "[!NOTE]".
        return is_among(next, "^@!") || has_at(source_, at, "[-@") ? past_brackets(source_, at)
                                                                   : std::nullopt;
      case '@': {  // A citation or a person's handle.
        if (!is_ascii_letter(next)) return std::nullopt;
        const std::size_t end = skip_while(
            source_, at + 1, [](char c) { return is_alphanumeric(c) || is_among(c, "_-"); });
        prose_.opaque(range_of(at, end));
        return end;
      }
      default:
        return read_braces(at);
    }
  }

  std::optional<std::size_t> read_braces(std::size_t at) {
    if (mdx_ && has_at(source_, at, "{/*")) {
      const std::size_t end = past(source_, at, "*/}");
      const std::string_view body = slice(source_, range_of(at + 3, end));
      prose_.comment(range_of(at, end), body.substr(0, body.rfind("*/}")));
      return end;
    }
    if (const std::optional<std::size_t> end = read_template(prose_, at)) return end;
    // One of MyST's roles: {ref}`target`.
    const std::string_view role = directive_in_fence(source_.substr(at));
    if (!role.empty() && char_at(source_, at + role.size() + 2) == '`') return at + role.size() + 2;
    const bool attributes = is_among(char_at(source_, at + 1), "#.:=");
    if (!attributes && !mdx_) return std::nullopt;
    const std::optional<std::size_t> end = past_brackets(source_, at);
    if (end && !attributes) prose_.opaque(range_of(at, *end));
    return end;
  }

  // Pandoc's rule, which leaves "from $5 to $10" alone.
  std::optional<std::size_t> read_maths(std::size_t at) {
    const std::string_view fence = has_at(source_, at, "$$") ? "$$" : "$";
    const std::optional<std::size_t> closer = find_inline(source_, at + fence.size(), fence);
    if (!closer) return std::nullopt;
    const std::size_t end = *closer + fence.size();
    if (fence == "$" && (is_blank(source_[at + 1]) || is_blank(source_[*closer - 1]) ||
                         is_alphanumeric(char_at(source_, end)) || source_[*closer - 1] == '`')) {
      return std::nullopt;
    }
    prose_.opaque(range_of(at, end));
    return end;
  }

  ProseBuilder& prose_;
  std::string_view source_;
  std::string copy_;
  ContainerOpenings openings_;
  // The source before this offset has been read, even if md4c has not reported it yet.
  std::size_t done_;
  bool mdx_;
  std::int64_t link_budget_ = 256 * std::ssize(source_);
  bool in_html_block_ = false;
  bool in_loose_table_ = false;
  int quotes_ = 0;
  bool in_title_ = false;
  std::vector<BlockKind> items_;  // For each open list item, the kind of its blocks.
  int hidden_ = 0;
  std::optional<Range> code_;
  // Set inside a code block that is really a directive, and so may hold prose that is not read.
  std::string unread_directive_;
  std::optional<Range> unread_body_;
};

}  // namespace

void read_markdown(ProseBuilder& prose, std::size_t start) {
  MarkdownReader(prose, start, false).read();
}

void read_mdx(ProseBuilder& prose, std::size_t start) { MarkdownReader(prose, start, true).read(); }

}  // namespace thence
