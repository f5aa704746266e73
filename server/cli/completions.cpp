// Completion scripts for bash, zsh and fish.
#include <fmt/core.h>

#include "base/words.h"
#include "cli/manual.h"

namespace thence {
namespace {

bool takes_path(const OptionUsage& option) { return is_one_of(option.value, {"PATH", "FILE"}); }

std::string choices(const OptionUsage& option) {
  std::string list;
  for (const std::string_view word : option.choices)
    list.append(list.empty() ? "" : " ").append(word);
  return list;
}

// A description that is safe between single quotes, and in zsh's brackets.
std::string plain(std::string_view help) {
  std::string text(help.substr(0, help.find(';')));
  std::erase_if(text, [](char c) { return c == '\'' || c == '[' || c == ']' || c == ':'; });
  return text;
}

std::string bash_script() {
  std::string names;
  std::string cases;
  for (const CommandUsage& usage : all_commands()) {
    names += fmt::format("{} ", usage.name);
    std::string options;
    for (const OptionUsage& option : usage.options) {
      options += fmt::format("--{} ", option.name);
      if (option.value.empty()) continue;
      cases +=
          fmt::format("    {},--{},*) words='{}' ;;\n", usage.name, option.name, choices(option));
    }
    cases += fmt::format("    {0},*,-*) words='{1}--help' ;;\n    {0},*) words='{2}' ;;\n",
                         usage.name, options, choices(usage.operand));
  }
  return fmt::format(R"(_thence() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}},${{COMP_WORDS[COMP_CWORD - 1]}},$typed in
{}  esac
  if ((COMP_CWORD == 1)); then words='{}--help --version'; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _thence thence
)",
                     cases, names);
}

std::string zsh_value(const OptionUsage& option) {
  if (option.value.empty()) return "";
  if (takes_path(option)) return fmt::format(":{}:_files", option.value);
  return fmt::format(":{}:({})", option.value, choices(option));
}

std::string zsh_script() {
  std::string names;
  std::string cases;
  for (const CommandUsage& usage : all_commands()) {
    names += fmt::format("  '{}:{}'\n", usage.name, plain(usage.summary));
    cases += fmt::format("  {}) _arguments '--help[Show the options]'", usage.name);
    for (const OptionUsage& option : usage.options) {
      cases +=
          fmt::format(" \\\n    '--{}[{}]{}'", option.name, plain(option.help), zsh_value(option));
    }
    if (!usage.operand.name.empty())
      cases += fmt::format(" \\\n    '*{}'", zsh_value(usage.operand));
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef thence
local -a subcommands=(
{})
if ((CURRENT == 2)); then
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish_value(const OptionUsage& option) {
  if (option.value.empty()) return "";
  return takes_path(option) ? " -r -F" : fmt::format(" -x -a '{}'", choices(option));
}

std::string fish_script() {
  std::string script = "complete -c thence -f\n";
  for (const CommandUsage& usage : all_commands()) {
    script += fmt::format("complete -c thence -n __fish_use_subcommand -a {} -d '{}'\n", usage.name,
                          plain(usage.summary));
    const std::string under =
        fmt::format("complete -c thence -n '__fish_seen_subcommand_from {}'", usage.name);
    for (const OptionUsage& option : usage.options) {
      script += fmt::format("{} -l {} -d '{}'{}\n", under, option.name, plain(option.help),
                            fish_value(option));
    }
    if (!usage.operand.name.empty()) script += under + fish_value(usage.operand) + "\n";
  }
  return script;
}

}  // namespace

std::string completion_script(std::string_view shell) {
  if (shell == "bash") return bash_script();
  return shell == "zsh" ? zsh_script() : fish_script();
}

}  // namespace thence
