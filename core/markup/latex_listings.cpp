#include "markup/latex_listings.h"

#include "markup/scan.h"

namespace thence {
namespace {

// Environments that hold no prose. So do any whose name contains "verbatim" or ends in "code", as
// minted's and PythonTeX's do.
constexpr std::string_view kEnvironments =
    " lstlisting minted tcblisting alltt spec Highlighting Sinput Soutput pyconsole sageblock "
    "comment tikzpicture thebibliography algorithmic filecontents ";
// What an environment's definition calls to start a listing, where \begin would not work.
constexpr std::string_view kStarters =
    " verbatim Verbatim VerbatimEnvironment alltt lstlisting minted comment tcblisting ";

// Takes the arguments of a command off the text that follows it.
class Arguments {
 public:
  explicit Arguments(std::string_view text) : text_(text) {}

  // Consumes the next argument and returns it, if it opens with this bracket. Otherwise returns "".
  std::string_view take(char bracket) {
    std::size_t at = skip_any(text_, 0, " \t*");
    if (is_among(char_at(text_, at), "%\r\n")) at = skip_any(text_, next_line(text_, at), " \t");
    const auto end = char_at(text_, at) == bracket ? past_brackets(text_, at) : std::nullopt;
    if (!end) return {};
    const std::string_view argument = trim(text_.substr(at + 1, *end - at - 2));
    text_.remove_prefix(*end);
    return argument;
  }

  std::string_view rest() const { return text_; }

 private:
  std::string_view text_;
};

// Whether the command is such as \NewTCBListing or \renewenvironment, for `kind` in lower case.
bool defines(std::string_view command, std::string_view kind) {
  if (command.size() <= kind.size()) return false;
  const std::size_t verb = command.size() - kind.size();
  return has_at_ignoring_case(command, verb, kind) &&
         in_word_list(" new renew provide declare define custom recustom lstnew ",
                      lower_case(command.substr(0, verb)));
}

// Calls `visit` with the name of each command outside a comment, and the text after it.
template <typename Visit>
void for_each_command(std::string_view text, const Visit& visit) {
  const auto is_plain = [](char c) { return c != '\\' && c != '%'; };
  for (std::size_t at = 0; (at = skip_while(text, at, is_plain)) < text.size();) {
    if (text[at] == '%') {
      at = line_end(text, at);
      continue;
    }
    const std::size_t end = skip_while(text, at + 1, is_ascii_letter);
    visit(text.substr(at + 1, end - at - 1), text.substr(end, kInlineReach));
    at = std::max(end, at + 2);
  }
}

std::string_view without_star(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with('*') ? 1 : 0));
}

}  // namespace

LatexListings::LatexListings(std::string_view source) {
  for_each_command(source,
                   [&](std::string_view name, std::string_view rest) { read_command(name, rest); });
}

void LatexListings::read_command(std::string_view name, std::string_view rest) {
  Arguments arguments(rest);
  const auto add_environment = [&](std::string_view environment) {
    if (!environment.empty()) environments_.emplace(without_star(environment));
  };
  if (is_one_of(name, {"lstnewenvironment", "excludecomment"}) || defines(name, "tcblisting") ||
      defines(name, "verbatimenvironment") || defines(name, "pitonenvironment")) {
    arguments.take('[');
    add_environment(arguments.take('{'));
  } else if (name == "newminted") {
    add_environment(arguments.take('['));
  } else if (name == "newmint" || name == "newmintinline") {
    std::string command(arguments.take('['));
    if (command.empty()) {
      command.append(arguments.take('{')).append(name == "newmint" ? "" : "inline");
    }
    if (!command.empty()) commands_.insert(std::move(command));
  } else if (is_one_of(name, {"lstMakeShortInline", "MakeShortVerb", "DefineShortVerb"})) {
    arguments.take('[');
    const char mark = char_at(arguments.rest(), skip_any(arguments.rest(), 0, " *{\\"));
    if (is_among(mark, "|!@\"+") && !is_among(mark, short_marks_)) short_marks_ += mark;
  } else if (defines(name, "environment") || defines(name, "documentenvironment")) {
    const std::string_view environment = arguments.take('{');
    // The arguments of the new environment: "[2][default]", or "{O{} m}".
    if (defines(name, "documentenvironment")) arguments.take('{');
    arguments.take('[');
    arguments.take('[');
    if (starts_listing(arguments.take('{'))) add_environment(environment);
  } else {
    return;
  }
  may_declare_ = true;
}

bool LatexListings::starts_listing(std::string_view definition) const {
  bool open = false;
  for_each_command(definition, [&](std::string_view name, std::string_view rest) {
    // An environment such as tikzpicture that is also closed in the definition only decorates the
    // prose.
    if (is_one_of(name, {"begin", "end"}) && has_environment(Arguments(rest).take('{'))) {
      open = name == "begin";
    }
    open = open || in_word_list(kStarters, name);
  });
  return open;
}

bool LatexListings::has_environment(std::string_view name) const {
  name = without_star(name.substr(0, kInlineReach));
  const std::string lower = lower_case(name);
  return in_word_list(kEnvironments, name) || lower.ends_with("code") ||
         lower.find("verbatim") != std::string::npos || environments_.contains(name);
}

bool LatexListings::has_command(std::string_view name) const {
  return is_one_of(name, {"lstinline", "mintinline", "mint", "Verb"}) || commands_.contains(name);
}

bool LatexListings::are_used_in(std::string_view text) const {
  if (text.find_first_of(short_marks_) != std::string_view::npos) return true;
  // Comments are searched too, since a per cent sign in a URL or in code does not start one.
  for (std::size_t at = 0; (at = past(text, at, "\\")) < text.size();) {
    const std::size_t end = skip_while(text, at, is_ascii_letter);
    const std::string_view name = text.substr(at, end - at);
    if (commands_.contains(name)) return true;
    if (name != "begin") continue;
    Arguments arguments(text.substr(end, kInlineReach));
    arguments.take('[');
    if (environments_.contains(without_star(arguments.take('{')))) return true;
  }
  return false;
}

}  // namespace thence
