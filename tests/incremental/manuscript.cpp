#include "manuscript.h"

#include <algorithm>
#include <cstdlib>

namespace thence {

std::vector<Format> editable_formats() {
  std::vector<Format> formats;
  for (const std::string_view name : format_names()) formats.push_back(*format_named(name));
  std::erase(formats, Format::kDocx);
  return formats;
}

int edits_to_make(int quick) {
  const char* factor = std::getenv("THENCE_EDITS_FACTOR");
  return factor ? quick * std::stoi(factor) : quick;
}

std::string Manuscript::pick(std::initializer_list<std::string_view> choices) {
  return std::string(choices.begin()[below(choices.size())]);
}

// %N is a name, %Y a year, %D a day of the month, %M a month, %W a weekday, %A an age and %d a
// digit.
std::string Manuscript::fill(std::string_view pattern) {
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    switch (pattern[at] == '%' ? pattern[++at] : '\0') {
      case 'N':
        text += pick({"Ida Marsh", "Marsh", "Tom Reed", "Reed", "Nell Marsh", "Orr", "Ida"});
        break;
      case 'Y':
        text += std::to_string(below(6) == 0 ? 2019 + below(3) : 1900 + 3 * below(20));
        break;
      case 'D':
        text += std::to_string(1 + below(31));
        break;
      case 'd':
        text += std::to_string(below(10));
        break;
      case 'M':
        text += pick({"February", "April", "May", "October"});
        break;
      case 'W':
        text += pick({"Monday", "Friday", "Sunday"});
        break;
      case 'A':
        text += std::to_string(20 + below(40));
        break;
      default:
        text += pattern[at];
    }
  }
  return text;
}

std::string Manuscript::sentence() {
  if (below(100) >= dated_share_) {
    return fill(
        pick({"The door was shut.", "Then %N left.", "She waited, and then she wrote.",
              "It has stood empty since then.", "%N smiled 😀 at the café.", "Nobody came.",
              "\"We will see,\" said %N.", "\"It is late. Go home.", "It was better then ever.",
              "By then the mill had closed.", "%N was away at the time.",
              "Meanwhile the town had since grown.", "Then it rained, and then it froze.",
              "Das ist nicht der Weg, den wir sind.", "No.", "She was %A."}));
  }
  if (below(3) == 0) return linked_sentence();
  return fill(pick({"%N was born in %Y.",
                    "%N was born on %D %M %Y.",
                    "%N died in %Y, aged %A.",
                    "She died in %Y.",
                    "In %Y, when she was %A, %N moved north.",
                    "The mill opened on %W, %D %M %Y.",
                    "It shut on %W, %D %M.",
                    "Two days later it burnt.",
                    "The next year %N left.",
                    "The next day they sailed.",
                    "Three years after the death of %N, in %Y, it was sold.",
                    "He retired in %Y, after the birth of %N.",
                    "It ran from %Y to %Y.",
                    "Work began in %Y.",
                    "It ended in %Y, after ten years.",
                    "They met last %W and will meet tomorrow.",
                    "It fell due on 03/04/%Y.",
                    "It was paid on %D/04/%Y.",
                    "On %D %M it snowed.",
                    "The wall was built in 400 BC.",
                    "In %Y the bridge will open.",
                    "It was then that %N married, in %Y.",
                    "%D %M %Y"}));
}

// It means something only together with others: a namesake, a length, or an event told twice.
std::string Manuscript::linked_sentence() {
  return fill(pick(
      {"%N (%Y–%Y) was a miller.", "Their son, also named Tom Reed, was born in %Y.",
       "%N was ten years older than %N.", "His widow outlived him by %A years.",
       "%N turned %A that %M.", "%N ran the mill for %A years, from %Y until her death.",
       "The Harn Mill was founded in %Y.", "In %Y the Harn Mill marked its 50th anniversary.",
       "A fire broke out on %D %M %Y.", "The fire lasted three days.",
       "A week after the fire, on %D %M, %N came home.", "%N married %N in %Y.",
       "Two years before the wedding, in %Y, they had met.", "A year earlier %N had sold it."}));
}

// Dated rows under a dated heading: a log, a list or a table.
std::string Manuscript::record() {
  const std::string row = pick({"2021-05-1%d 1%d:30 The pump stopped.", "- %W %D %M: the fair",
                                "| %D %M 2021 | %N |", "Born: %D %M %Y"});
  std::string text = fill(pick({"# %M 2021", "%W, %D %M 2021"})) + line_break_ + line_break_;
  if (row.starts_with('|')) text += "| Due | Who |" + line_break_ + "|---|---|" + line_break_;
  for (std::uint32_t rows = 2 + below(4); rows > 0; --rows) text += fill(row) + line_break_;
  return text;
}

std::string Manuscript::paragraph() {
  if (below(800) < dated_share_) return record();
  std::string text = sentence();
  const bool wrapped = !line_a_paragraph_ && below(3) == 0;
  for (std::uint32_t more = below(line_a_paragraph_ ? 9 : 5); more > 0; --more) {
    text += (wrapped ? line_break_ : " ") + sentence();
  }
  return format_ == Format::kHtml ? "<p>" + text + "</p>" : text;
}

// Openers, closers and whole constructs.
std::string Manuscript::markup() {
  if (below(8) == 0) {
    const std::string comment =
        pick({"thence-off", "thence-on", "thence-ignore", "thence-date: 2021-05-05"});
    return "\n\n" + comment_in(format_, comment) + "\n\n";
  }
  switch (format_) {
    case Format::kMarkdown:
    case Format::kMdx:
      return pick({"\n```\n",
                   "\n~~~\n",
                   "`",
                   "*",
                   "\n# ",
                   "\n- ",
                   "\n\n    ",
                   "\n> ",
                   "\n===\n",
                   "[mill]",
                   "[",
                   "]",
                   "](x)",
                   "\n\n[mill]: /x\n\n",
                   "[^1]",
                   "\n\n[^1]: In 1900.",
                   "<!--",
                   "-->",
                   "<script>",
                   "</script>",
                   "\n<div>\n",
                   "$",
                   "{/*",
                   "*/}",
                   "\n| a | b |\n|---|---|\n",
                   "![In 1900](x)",
                   "{% comment %}",
                   "{% endcomment %}",
                   "\n1. ",
                   "\n   ",
                   "<pre>",
                   "</pre>",
                   "<blockquote>",
                   "\n\n!!! note \"The mill\"\n\n    ",
                   "\n\n:   ",
                   "\n```{note}\n",
                   "\n```{aside}\n",
                   "\n:::{code-block}\n",
                   "\n:::\n",
                   "~~"});
    case Format::kHtml:
      return pick({"<",
                   ">",
                   "<em>",
                   "</em>",
                   "<!--",
                   "-->",
                   "<pre>",
                   "</pre>",
                   "<blockquote>",
                   "</blockquote>",
                   "<li>",
                   "<h2>",
                   "</p>\n<p>",
                   "&amp;",
                   "<a href=\"",
                   "\">",
                   "<time datetime=\"2020-01-01\">",
                   "<code>",
                   "</code>",
                   "<math>",
                   "</math>"});
    case Format::kLatex:
      return pick({"{",
                   "}",
                   "\\emph{",
                   "\\footnote{",
                   "\\footnote{In 1900 it shut.}",
                   "% ",
                   "$",
                   "&",
                   "\n\\begin{verbatim}\n",
                   "\n\\end{verbatim}\n",
                   "\n\\begin{tabular}{l}\n",
                   "\n\\end{tabular}\n",
                   "\\begin{quote}",
                   "\\end{quote}",
                   "\\begin{document}",
                   "\\date{5 May 2020}",
                   "\n\\section{Mills}\n",
                   "\\item ",
                   "\\abstract{",
                   "\\lstnewenvironment{lua}{}{}",
                   "\n\\begin{lua}\n",
                   "\n\\end{lua}\n",
                   "\\",
                   "[",
                   "]"});
    case Format::kRst:
      return pick({"::\n\n   ", "\n\n.. note::\n\n   ", "\n=====\n", "``", "*", "\n- ", "\n\n   ",
                   "\n\n:date: 2020-01-01\n\n", "\n== ==\n", "  ", "\n\n.. figure:: x\n\n  ",
                   "\n\n.. aside::\n\n  ", "\n\n.. raw:: html\n\n  ", "\n\n.. py:data:: x\n  "});
    case Format::kAsciiDoc:
      return pick({"\n----\n", "\n|===\n", "|", "\n____\n", "\n= ", "\n== ", "*", "\n* ", "\n ",
                   "\n[source]\n", "\n:date: 2020-01-01\n", "footnote:[", "]", "\n////\n"});
    case Format::kOrg:
      return pick({"\n#+begin_src\n", "\n#+end_src\n", "\n#+begin_quote\n", "\n#+end_quote\n",
                   "\n* ", "\n| ", "|", "[[", "]]", "[fn::", "]", "/", "\n#+date: 2020-01-01\n"});
    case Format::kTypst:
      return pick({"```", "/*", "*/", "#footnote[", "#emph[", "]", "#f(", ")", "\n= ", "$", "_",
                   "\n- ", "#quote[", "\n#let x = {", "}", "\n#show: f.with(abstract: [", "])",
                   "#f(\"", "\")"});
    case Format::kWikitext:
      return pick({"{{",
                   "}}",
                   "[[",
                   "]]",
                   "<ref>",
                   "</ref>",
                   "<ref>In 1900.</ref>",
                   "\n{|\n",
                   "\n|}\n",
                   "\n| ",
                   "||",
                   "''",
                   "\n== Mills ==\n",
                   "\n* ",
                   "<!--",
                   "-->",
                   "\n ",
                   "{{birth date|1850|5|1}}",
                   "{{circa|",
                   "{{snd}}",
                   "{{Infobox person\n",
                   "\n| birth_date = 1850",
                   "\n{{Infobox person\n| death_date = {{dda|1910|6|9|1850|5|1}}\n}}\n"});
    default:
      return pick(
          {"\n> ", "\n- ", "\n-----\n", "\n-- \n", "\n    ", "\n# ", "\nDate: 5 May 2020\n"});
  }
}

std::string Manuscript::chapter(int paragraphs) {
  std::string text;
  for (int n = 0; n < paragraphs; ++n) {
    text += paragraph() + line_break_ + (line_a_paragraph_ ? "" : line_break_);
  }
  return text;
}

std::string Manuscript::document(int paragraphs) {
  line_break_ = pick({"\n", "\n", "\r\n"});
  dated_share_ = std::stoi(pick({"3", "15", "50", "80"}));
  line_a_paragraph_ = format_ == Format::kText && below(2) == 0;
  const std::string opening =
      pick({"", "", "---\ndate: 2020-02-02\n---\n\n", "Published 5 May 2021\n\n"});
  return opening + chapter(paragraphs);
}

Manuscript::Change Manuscript::change(std::string_view text, std::size_t size) {
  // Most edits follow on from the last, as typing does.
  const std::uint32_t where = below(20);
  if (where < 10) cursor_ = below(text.size() + 1);
  if (where == 10) cursor_ = below(32);
  if (where == 11) cursor_ = static_cast<std::uint32_t>(text.size());
  if (where == 12) cursor_ = static_cast<std::uint32_t>(text.find_first_of("\r\xF0", cursor_)) + 1;
  if (where == 13) cursor_ = static_cast<std::uint32_t>(text.find_first_of("0123456789", cursor_));
  if (where == 14 || where == 15)
    cursor_ = static_cast<std::uint32_t>(text.find(". ", cursor_)) + 2;
  const std::uint32_t start = std::min(cursor_, static_cast<std::uint32_t>(text.size()));
  const auto replace = [&](std::size_t length, std::string with) {
    const auto end = static_cast<std::uint32_t>(std::min(start + length, text.size()));
    cursor_ = start + static_cast<std::uint32_t>(with.size());
    return Change{{start, end}, std::move(with)};
  };

  const std::uint32_t kind = below(40);
  if (where == 13) return replace(1, std::to_string(below(10)));
  if (kind < 10) return replace(0, pick({"a", "e", " ", ".", "1", "\"", "😀", "é", "T", "-"}));
  if (kind < 16) return replace(1 + below(4), "");
  if (kind < 19) return replace(below(2), pick({"\n", "\n\n", "\r\n", "\r", "\r\n\r\n"}));
  if (kind < 26) return replace(0, sentence() + " ");
  if (kind < 29) return replace(below(80), "");
  if (kind < 35) return replace(0, markup());
  if (kind < 37) {
    return replace(0, pick({"---\n", "\n---\n", "\n...\n", "---\ndate: 1950-03-03\n---\n",
                            " Dates are DD/MM. ", "then ", " last Friday "}));
  }
  return text.size() > size ? replace(below(size / 4), "")
                            : replace(0, chapter(1 + static_cast<int>(below(8))));
}

}  // namespace thence
