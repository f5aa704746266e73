#include "markup/sphinx_directives.h"

#include <fmt/core.h>

#include "markup/scan.h"

namespace thence {
namespace {

constexpr std::string_view kAdmonitions =
    " note warning tip hint important caution danger attention error seealso todo epigraph "
    "highlights pull-quote ";
constexpr std::string_view kVersioned =
    " versionadded versionchanged versionremoved deprecated deprecated-removed ";
constexpr std::string_view kTitled = " admonition topic sidebar rubric ";
constexpr std::string_view kContainers =
    " figure list-table table container only glossary compound "
    "hlist tabs tab group-tab tab-set tab-item dropdown card grid grid-item grid-item-card margin "
    "toggle ";
// Directives of Sphinx's default and standard domains, which are written without a domain prefix.
constexpr std::string_view kObjects =
    " function class method classmethod staticmethod attribute property data exception decorator "
    "module type member macro option cmdoption envvar confval describe object ";
constexpr std::string_view kCode =
    " literalinclude include parsed-literal highlight math doctest testsetup testcleanup "
    "testoutput productionlist toctree autosummary index meta bibliography graphviz graph digraph "
    "mermaid uml tikz plot ipython jupyter-execute prompt ";
// The same braces name the language of a cell in Quarto and R Markdown.
constexpr std::string_view kLanguages = " r python julia ojs bash sh sql js css dot stan rcpp ";
constexpr std::string_view kOtherFormats = " raw csv-table eval-rst ";

}  // namespace

DirectiveBody body_of_directive(std::string_view name) {
  const std::string word = lower_case(name);
  if (in_word_list(kAdmonitions, word)) return DirectiveBody::kAdmonition;
  if (in_word_list(kVersioned, word)) return DirectiveBody::kVersioned;
  if (in_word_list(kTitled, word)) return DirectiveBody::kTitled;
  if (in_word_list(kContainers, word)) return DirectiveBody::kProse;
  if (in_word_list(kObjects, word) || is_among(':', word)) return DirectiveBody::kObject;
  if (in_word_list(kOtherFormats, word)) return DirectiveBody::kOtherFormat;
  const bool is_code = word.starts_with("code-") || word.ends_with("code") ||
                       in_word_list(kCode, word) || in_word_list(kLanguages, word);
  return is_code ? DirectiveBody::kCode : DirectiveBody::kUnknown;
}

std::size_t past_directive_name(std::string_view text, std::size_t at) {
  while (is_alphanumeric(char_at(text, at))) {
    at = skip_while(text, at, is_alphanumeric);
    if (is_among(char_at(text, at), "-_:.") && is_alphanumeric(char_at(text, at + 1))) ++at;
  }
  return at;
}

std::string unread_in_directive(std::string_view name) {
  constexpr std::size_t kLongestName = 60;
  return fmt::format("this text is not read: in the directive \"{}\" it is taken for code or data",
                     name.substr(0, kLongestName));
}

}  // namespace thence
