// LaTeX as people write it. Macros are not expanded: the argument of one that is not known counts
// as prose only if it has several words.
#include <algorithm>
#include <string>
#include <utility>

#include "markup/latex_listings.h"
#include "markup/markup_scanner.h"
#include "markup/prose_guess.h"
#include "markup/readers.h"

namespace thence {
namespace {

// Sectioning commands, highest level first.
constexpr std::string_view kHeadings =
    " title subtitle part chapter section subsection subsubsection frametitle paragraph "
    "subparagraph ";
constexpr std::string_view kFootnotes = " footnote footnotetext endnote thanks marginpar sidenote ";
// Commands whose argument is part of the sentence.
constexpr std::string_view kStyles =
    " emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline uline mbox "
    "text textsuperscript enquote hl alert it bf em sc rm sl bfseries itshape scshape small large "
    "Large footnotesize normalsize noindent indent xspace protect relax fi ";
// Commands whose first argument is not prose, and whose second is.
constexpr std::string_view kWrappers = " href textcolor colorbox foreignlanguage parbox ";
// Commands that add nothing to the sentence.
constexpr std::string_view kSilent =
    " cite citep parencite autocite footcite nocite label index vspace hspace includegraphics "
    "input include usepackage documentclass bibliography bibliographystyle author maketitle "
    "centering tableofcontents newpage clearpage hline toprule midrule bottomrule cline cmidrule "
    "newcommand renewcommand providecommand newenvironment setlength setcounter pagestyle todo "
    "sout color footnotemark linebreak pagebreak smallskip medskip bigskip appendix keywords "
    "hypersetup ";
constexpr std::string_view kCode = " texttt url path code ensuremath citet textcite ";
constexpr std::string_view kMathsEnvironments =
    " equation align alignat gather multline eqnarray displaymath math flalign ";
constexpr std::string_view kTables = " tabular tabularx tabulary longtable ";

constexpr std::array<std::pair<std::string_view, std::string_view>, 24> kSymbols = {{
    {"ldots", "…"},     {"dots", "…"},      {"textendash", "–"}, {"textemdash", "—"},
    {"LaTeX", "LaTeX"}, {"TeX", "TeX"},     {"quad", " "},       {"qquad", " "},
    {"newline", " "},   {"thinspace", " "}, {"space", " "},      {"nobreakspace", " "},
    {"pounds", "£"},    {"euro", "€"},      {"S", "§"},          {"ss", "ß"},
    {"ae", "æ"},        {"oe", "œ"},        {"o", "ø"},          {"O", "Ø"},
    {"aa", "å"},        {"AA", "Å"},        {"l", "ł"},          {"textquoteright", "’"},
}};

constexpr std::string_view kAccentNames = "`'^~=u.\"rHvc";
constexpr std::array<std::string_view, kAccentNames.size()> kAccents = {
    "\u0300", "\u0301", "\u0302", "\u0303", "\u0304", "\u0306",
    "\u0307", "\u0308", "\u030A", "\u030B", "\u030C", "\u0327"};

std::size_t level_of(std::string_view heading) {
  const std::size_t at = kHeadings.find(" " + std::string(heading) + " ");
  return static_cast<std::size_t>(std::ranges::count(kHeadings.substr(0, at + 1), ' '));
}

class LatexReader : public MarkupScanner {
 public:
  LatexReader(ProseBuilder& prose, const LatexListings& listings)
      : MarkupScanner(prose, "\\%${}~&-`'" + listings.short_marks()), listings_(listings) {}

  // Records the preamble's date and comments, and schedules the rest to be dropped. The title, the
  // abstract and any other argument that is a sentence are kept.
  void read_preamble(std::size_t start) {
    const std::size_t body = source_.find("\\begin{document}", start);
    if (body == std::string_view::npos) return;
    body_ = body;
    prose_.set_nested(true);
    const std::string_view preamble = source_.substr(0, body);
    std::size_t gap = start;
    for (std::size_t next = start; (next = preamble.find_first_of("%\\{", next)) < body;) {
      const Step step = step_in_preamble(preamble, next);
      next = step.end;
      if (!step.prose || step.prose->end > body) continue;
      drop_later(range_of(gap, step.prose->start), step.kind);
      gap = step.prose->end;
    }
    drop_later(range_of(gap, body), BlockKind::kParagraph);
  }

 private:
  struct Step {
    std::size_t end;
    std::optional<Range> prose;
    BlockKind kind = BlockKind::kParagraph;
  };

  // Steps over the comment, brace or command at `position`.
  Step step_in_preamble(std::string_view preamble, std::size_t position) {
    if (at(position) == '%') {
      const std::size_t end = line_end(preamble, position);
      prose_.comment(trim(preamble, range_of(position, end)),
                     between(skip_any(preamble, position, "%"), end));
      return {end};
    }
    if (at(position) == '{') {
      const std::optional<Range> inner = argument(position);
      return inner && is_sentence(*inner) ? Step{inner->end, inner} : Step{position + 1};
    }
    const std::size_t name_end = skip_while(preamble, position + 1, is_ascii_letter);
    const std::string name = lower_case(between(position + 1, name_end));
    if (name.empty()) return {position + 2};
    const std::optional<Range> inner = argument(past_options(name_end));
    if (!inner) return {name_end};
    const std::string_view words = slice(source_, *inner);
    if (name == "date") note_date(name_end);
    const std::string_view before = preamble.substr(0, position);
    if (before.ends_with("def") || before.ends_with("command")) return {name_end};
    if (name == "title") return {inner->end, inner, BlockKind::kHeading};
    if (name.ends_with("abstract")) return {inner->end, inner};
    if (name == "begin" && words == "abstract") {
      const std::size_t end = std::min(preamble.find("\\end{abstract}", inner->end), body_);
      return {end, range_of(std::min<std::size_t>(inner->end + 1, end), end)};
    }
    if (name == "begin" && words.starts_with("filecontents"))
      return {past(preamble, inner->end, "\\end{filecontents")};
    return {name == "date" ? inner->end : name_end};
  }

  // A name or an address also starts with a capital, so a sentence must have a run of lower-case
  // words.
  bool is_sentence(Range range) const {
    const std::string_view opening = slice(source_, range).substr(0, kInlineReach / 4);
    return looks_like_prose(opening) && first_run_of_words(opening, range_of(0, opening.size()));
  }

  void on_mark(std::size_t position) override {
    if (is_among(at(position), listings_.short_marks())) {
      verbatim(position, 1, between(position, position + 1));
      return;
    }
    switch (at(position)) {
      case '\\':
        return is_ascii_letter(at(position + 1)) ? command(position) : escape(position);
      case '%':
        return comment(position, next_line(source_, position),
                       between(skip_any(source_, position, "%"), line_end(source_, position)));
      case '$':
        has(position, "$$") ? verbatim(position, 2, "$$") : verbatim(position, 1, "$");
        return;
      case '{':
      case '}':
        return drop(position, position + 1);
      case '~':
        return replace(position, position + 1, " ");
      case '&':
        if (tables_ > 0) start_block(position, position + 1, BlockKind::kTableCell);
        return;
      case '-':
        return dashes(position);
      case '`':
        return has(position, "``") ? replace(position, position + 2, "“")
                                   : replace(position, position + 1, "‘");
      default:
        if (has(position, "''")) replace(position, position + 2, "”");
    }
  }

  void escape(std::size_t position) {
    const char c = at(position + 1);
    const std::size_t end = position + 2;
    if (c == '(' || c == '[') {
      if (!verbatim(position, 2, c == '(' ? "\\)" : "\\]")) drop(position, end);
    } else if (c == '\\') {
      if (tables_ == 0) return replace(position, past_options(end), " ");
      drop(position, past_options(end));
      prose_.start_row();
      prose_.start_block(BlockKind::kTableCell);
    } else if (is_among(c, "%&$#_{}")) {
      replace(position, end, between(position + 1, end));
    } else if (is_among(c, ",;: \t\r\n")) {
      replace(position, is_blank(c) ? position + 1 : end, " ");
    } else if (!accent(position)) {
      drop(position, is_among(c, "-/@!") ? end : position + 1);
    }
  }

  // \'e, \'{e} or \c{c}.
  bool accent(std::size_t position) {
    const std::size_t kind = kAccentNames.find(at(position + 1));
    const bool braced = at(position + 2) == '{' && at(position + 4) == '}';
    const char letter = at(position + (braced ? 3 : 2));
    if (kind == std::string_view::npos || !is_ascii_letter(letter)) return false;
    replace(position, position + (braced ? 5 : 3), letter + std::string(kAccents[kind]));
    return true;
  }

  std::size_t past_options(std::size_t position) {
    while (at(position) == '[' && past_match(position)) position = *past_match(position);
    return position;
  }

  std::size_t past_arguments(std::size_t position) {
    while (is_among(at(position), "[{") && past_match(position)) position = *past_match(position);
    return position;
  }

  // What stands between the braces that open at `position`.
  std::optional<Range> argument(std::size_t position) {
    const std::optional<std::size_t> end =
        at(position) == '{' ? past_match(position) : std::nullopt;
    return end ? std::optional(range_of(position + 1, *end - 1)) : std::nullopt;
  }

  void note_date(std::size_t position) {
    const std::optional<Range> inner = argument(position);
    if (!inner || inner->size() > kInlineReach) return;
    // What is left once the ties, braces and macros are out: "5th March 2024".
    std::string date;
    for (std::size_t i = inner->start; i < inner->end; ++i) {
      if (at(i) == '\\' && is_ascii_letter(at(i + 1))) {
        i = skip_while(source_, i + 1, is_ascii_letter) - 1;
      } else if (at(i) == '\\' || at(i) == '~') {
        date += ' ';
        if (at(i) == '\\') ++i;
      } else if (!is_among(at(i), "{}$^")) {
        date += at(i);
      }
    }
    prose_.date(*inner, trim(date));
  }

  void command(std::size_t position) {
    const std::size_t name_end = skip_while(source_, position + 1, is_ascii_letter);
    const std::string_view name = between(position + 1, name_end);
    const std::size_t after = name_end + (at(name_end) == '*' ? 1 : 0);
    const std::optional<Range> inner = argument(past_options(after));
    const Range whole = range_of(position, inner ? inner->end + 1 : after);
    const auto symbol =
        std::ranges::find(kSymbols, name, [](const auto& pair) { return pair.first; });

    if (symbol != kSymbols.end()) {
      replace(position, name_end, symbol->second);
    } else if (name.size() == 1 && inner && accent(position)) {
      return;
    } else if (inner && is_one_of(name, {"begin", "end"})) {
      environment(whole, slice(source_, *inner), name == "begin");
    } else if (inner && in_word_list(kHeadings, name)) {
      heading(whole, *inner, level_of(name));
    } else if (inner && name == "abstract") {
      block(whole, *inner, BlockKind::kParagraph);
    } else if (inner && (name == "caption" || in_word_list(kFootnotes, name))) {
      aside(whole, *inner, name == "caption" ? BlockKind::kCaption : BlockKind::kFootnote);
    } else if (name == "item" || name == "par") {
      start_block(position, past_options(after),
                  name == "item" ? BlockKind::kListItem : BlockKind::kParagraph);
    } else if (name == "verb") {
      delimited_code(position, after);
    } else if (listings_.has_command(name)) {
      // minted's own commands name the language first.
      const std::size_t code = name.starts_with("mint") ? whole.end : past_options(after);
      argument(code) ? opaque(position, *past_match(code)) : delimited_code(position, code);
    } else if (name == "iffalse") {
      drop(position, past_false_branch(after));
    } else if (name == "def" || name == "let") {
      drop(position, line_end(source_, after));
    } else {
      if (name == "date") note_date(after);
      other_command(whole, name, after, inner);
    }
  }

  // Reads code between two equal delimiters, as in \verb|…|. The command is at `position`, and the
  // first delimiter at `mark`.
  void delimited_code(std::size_t position, std::size_t mark) {
    const std::size_t code = mark < source_.size() ? character_at(source_, mark).end : mark;
    if (code == mark || !verbatim(position, code - position, between(mark, code))) {
      drop(position, mark);
    }
  }

  // The position after the next \else or \fi. Commands such as \figref and \fill do not match.
  std::size_t past_false_branch(std::size_t position) const {
    while ((position = past(source_, position, "\\")) < source_.size()) {
      const std::size_t end = skip_while(source_, position, is_ascii_letter);
      if (is_one_of(between(position, end), {"fi", "else"})) return end;
    }
    return position;
  }

  void other_command(Range whole, std::string_view name, std::size_t after,
                     std::optional<Range> inner) {
    if (in_word_list(kStyles, name)) return drop(whole.start, after);
    if (in_word_list(kWrappers, name)) return drop(whole.start, whole.end);
    if (name == "date" || in_word_list(kSilent, name)) {
      // Drop the "~" before a citation too, so that no space is left before the full stop.
      if (at(whole.start - 1) == '~') prose_.cancel_space();
      return drop(whole.start, past_arguments(after));
    }
    const bool worded = inner && is_among(' ', slice(source_, *inner).substr(0, kInlineReach));
    const bool refers = name.ends_with("ref") || name.starts_with("cite");
    if (worded && !refers && !in_word_list(kCode, name)) return drop(whole.start, inner->start);
    opaque(whole.start, past_arguments(after));
  }

  void environment(Range whole, std::string_view name, bool begins) {
    const std::string closer = "\\end{" + std::string(name.substr(0, kInlineReach)) + "}";
    if (name.ends_with('*')) name.remove_suffix(1);
    if (begins && in_word_list(kMathsEnvironments, name))
      return opaque(whole.start, past(source_, whole.end, closer));
    if (begins && listings_.has_environment(name))
      return start_block(whole.start, past(source_, whole.end, closer));
    if (!begins && name == "document") return start_block(whole.start, source_.size());
    const bool table = in_word_list(kTables, name);
    if (table) tables_ = std::max(0, tables_ + (begins ? 1 : -1));
    if (table || (tables_ == 0 && is_one_of(name, {"itemize", "enumerate", "description"}))) {
      drop(whole.start, whole.start);
      prose_.start_group();
    }
    start_block(whole.start, begins && name != "abstract" ? past_arguments(whole.end) : whole.end,
                table && begins ? BlockKind::kTableCell : BlockKind::kParagraph);
    prose_.set_nested(tables_ > 0 || whole.start < body_);
    if (is_one_of(name, {"quote", "quotation", "displayquote"})) prose_.set_quoted(begins);
  }

  const LatexListings& listings_;
  std::size_t body_ = 0;  // Where the preamble ends.
  int tables_ = 0;
};

}  // namespace

void read_latex(ProseBuilder& prose, std::size_t start) {
  const LatexListings listings(prose.source());
  LatexReader reader(prose, listings);
  reader.read_preamble(start);
  reader.read(start);
}

}  // namespace thence
