#include "markup/markdown_containers.h"

#include <algorithm>
#include <vector>

#include "markup/prose_guess.h"
#include "markup/scan.h"
#include "markup/sphinx_directives.h"

namespace thence {
namespace {

// A bullet of this width makes the lines indented by four spaces part of its item.
constexpr std::string_view kBullet = "-   ";
constexpr std::size_t kShortestFence = 3;

struct Fence {
  char mark = '\0';
  std::size_t size = 0;
  std::size_t column = 0;
  std::ptrdiff_t quotations = 0;  // The depth of block quotations around it.

  // A fence that is indented much further than the opening one is just content.
  bool is_closed_by(const Fence& other) const {
    return other.mark == mark && other.size >= size && other.quotations == quotations &&
           other.column < column + kBullet.size();
  }
};

bool opens_fence(std::string_view text) {
  return text.starts_with("```") || text.starts_with("~~~") || text.starts_with(":::");
}

// ": Text" under its term. A tilde before just one space more often means "about".
bool opens_definition(std::string_view text) {
  return text.starts_with(": ") || text.starts_with(":\t") || text.starts_with("~  ") ||
         text.starts_with("~\t");
}

std::size_t marker_size(std::string_view text) {
  return opens_definition(text) ? 2 : item_marker(text);
}

// ":class: tip".
bool is_option(std::string_view text) {
  const std::size_t end = past_directive_name(text, 1);
  return text.starts_with(':') && end > 1 && char_at(text, end) == ':' &&
         (end + 1 == text.size() || is_blank(text[end + 1]));
}

class ContainerMasker {
 public:
  ContainerMasker(std::string_view source, std::string& copy) : source_(source), copy_(copy) {}

  ContainerOpenings mask(std::size_t start) && {
    for (std::size_t line = start; line < source_.size(); line = next_line(source_, line)) {
      // These masks are harmless inside code, so they are applied whether or not a fence is open.
      Range content = content_of(line);
      mask_admonition(content);
      mask_footnote(content);
      if (opens_definition(text(content))) copy_[content.start] = '-';
      while (const std::size_t marker = code_ ? 0 : marker_size(text(content))) {
        content = trim(source_, range_of(content.start + marker, content.end));
      }
      if (opens_fence(text(content))) on_fence(content, range_of(line, content.start));
    }
    return std::move(openings_);
  }

 private:
  std::string_view text(Range range) const { return slice(source_, range); }

  // Without its indentation and the marks of a quotation.
  Range content_of(std::size_t line) const {
    const std::size_t start = skip_any(source_, line, " \t>");
    return trim(source_, range_of(start, line_end(source_, start)));
  }

  void fill(Range range, char c) { copy_.replace(range.start, range.size(), range.size(), c); }

  void mask_as_item(std::size_t start, ContainerOpening opening) {
    fill(range_of(start, opening.end), 'x');
    copy_.replace(start, kBullet.size(), kBullet);
    openings_.emplace(start + kBullet.size(), opening);
  }

  // `!!! note "Title"`, `???+ tip` or `=== "Tab"`.
  void mask_admonition(Range content) {
    const std::string_view line = text(content);
    const bool is_tab = line.starts_with("===");
    if (!is_tab && !line.starts_with("!!!") && !line.starts_with("???")) return;
    const std::size_t marks = kShortestFence + (is_among(char_at(line, kShortestFence), "+!"));
    const std::size_t word = skip_any(line, marks, " ");
    if (word == marks || (is_tab && char_at(line, word) != '"')) return;
    std::size_t title = std::min(line.find(' ', word), line.size());
    if (const std::size_t quote = line.find('"'); line.ends_with('"') && quote + 1 < line.size()) {
      title = quote + 1;
      copy_[content.end - 1] = ' ';
    }
    mask_as_item(content.start, {content.start + title, true, BlockKind::kParagraph});
  }

  // "[^label]: Text".
  void mask_footnote(Range content) {
    const std::string_view line = text(content);
    if (!line.starts_with("[^")) return;
    const std::size_t end = past(line, 0, "]");
    if (end < kBullet.size() || char_at(line, end) != ':') return;
    mask_as_item(content.start, {content.start + end + 1, false, BlockKind::kFootnote});
  }

  void on_fence(Range content, Range lead) {
    const std::string_view line = text(content);
    const Fence fence{line[0], skip_any(line, 0, line.substr(0, 1)), lead.size(),
                      std::ranges::count(text(lead), '>')};
    const Range marks = range_of(content.start, content.start + fence.size);
    const Range info = trim(source_, range_of(marks.end, content.end));
    if (code_) {
      if (!info.empty() || !code_->is_closed_by(fence)) return;
      if (fence.mark == ':') fill(marks, '~');
      code_.reset();
    } else if (info.empty() && !directives_.empty() && directives_.back().is_closed_by(fence)) {
      fill(marks, ' ');
      directives_.pop_back();
    } else if (const std::string_view name = directive_in_fence(text(info)); !name.empty()) {
      if (open_directive(content, name, info.start + name.size() + 2)) {
        directives_.push_back(fence);
      } else {
        if (fence.mark == ':') fill(marks, '~');
        code_ = fence;
      }
    } else if (fence.mark == '~' || (fence.mark == '`' && !is_among('`', text(info)))) {
      code_ = fence;
    }
  }

  // Masks a directive's opening line and options. Returns false, and masks nothing, if it holds no
  // prose.
  bool open_directive(Range content, std::string_view name, std::size_t argument) {
    const DirectiveBody body = body_of_directive(name);
    if (body == DirectiveBody::kCode || body == DirectiveBody::kOtherFormat) return false;
    const std::size_t first_option = next_line(source_, content.end);
    const std::size_t options_end = past_options(first_option);
    // A colon fence counts as prose: writers choose it so that other tools read the body as
    // Markdown.
    if (body == DirectiveBody::kUnknown && source_[content.start] != ':' &&
        !opens_with_prose(options_end)) {
      return false;
    }
    for (std::size_t line = first_option; line < options_end; line = next_line(source_, line)) {
      fill(content_of(line), ' ');
    }
    if (body == DirectiveBody::kVersioned) {
      argument = skip_while(source_, skip_any(source_.substr(0, content.end), argument, " "),
                            [](char c) { return !is_blank(c); });
    }
    const Range words =
        trim(source_, range_of(std::min<std::size_t>(argument, content.end), content.end));
    const bool runs_on = body == DirectiveBody::kAdmonition || body == DirectiveBody::kVersioned;
    const bool has_words = runs_on || body == DirectiveBody::kTitled
                               ? !words.empty()
                               : body != DirectiveBody::kObject && looks_like_prose(text(words));
    if (!has_words) {
      fill(content, ' ');
    } else {
      fill(range_of(content.start, argument), 'x');
      openings_.emplace(content.start, ContainerOpening{argument, !runs_on});
    }
    return true;
  }

  // Skips a directive's options, which are lines of ":name: value", or YAML between "---" lines.
  std::size_t past_options(std::size_t first) const {
    const bool in_yaml = text(content_of(first)) == "---";
    std::size_t line = first;
    for (; line < source_.size(); line = next_line(source_, line)) {
      const std::string_view option = text(content_of(line));
      if (in_yaml && line > first && option == "---") return next_line(source_, line);
      if (in_yaml ? option.empty() || opens_fence(option) : !is_option(option)) break;
    }
    return line;
  }

  // Whether the first paragraph is prose, or another directive.
  bool opens_with_prose(std::size_t line) const {
    while (line < source_.size() && content_of(line).empty()) line = next_line(source_, line);
    std::string paragraph;
    for (const std::size_t end = std::min(line + kInlineReach, source_.size()); line < end;
         line = next_line(source_, line)) {
      const std::string_view words = text(content_of(line));
      if (paragraph.empty() && opens_fence(words)) return is_among('{', words);
      if (words.empty() || opens_fence(words)) break;
      paragraph.append(words.substr(0, end - line)).append(" ");
    }
    return looks_like_prose(paragraph);
  }

  std::string_view source_;
  std::string& copy_;
  ContainerOpenings openings_;
  std::vector<Fence> directives_;  // Those that are open.
  std::optional<Fence> code_;
};

}  // namespace

ContainerOpenings mask_containers(std::string_view source, std::size_t start, std::string& copy) {
  return ContainerMasker(source, copy).mask(start);
}

std::string_view directive_in_fence(std::string_view info) {
  if (!info.starts_with('{')) return {};
  const std::size_t end = past_directive_name(info, 1);
  return char_at(info, end) == '}' ? info.substr(1, end - 1) : std::string_view();
}

bool has_fenced_directive(std::string_view text) {
  for (std::size_t from = 0, at = 0; (at = text.find('{', from)) != std::string_view::npos;
       from = at + 1) {
    const std::string_view name = directive_in_fence(text.substr(at));
    if (name.empty()) continue;
    const std::string_view lead = trim(text.substr(from, at - from));
    if (lead.ends_with(":::")) return true;
    if ((lead.ends_with("```") || lead.ends_with("~~~")) &&
        body_of_directive(name) != DirectiveBody::kCode) {
      return true;
    }
  }
  return false;
}

}  // namespace thence
