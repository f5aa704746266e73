#include "cli/usage.h"

#include <algorithm>
#include <utility>

#include "config/nearest.h"
#include "config/setting.h"

namespace thence {
namespace {

using Names = std::vector<std::string_view>;
using OptionList = std::vector<OptionUsage>;

OptionUsage setting_option(std::string_view key, std::string_view help) {
  const Setting& setting = *std::ranges::find(all_settings(), key, &Setting::key);
  return {key, "NAME", help, Names(setting.choices.begin(), setting.choices.end())};
}

OptionUsage color_option() {
  return {"color", "WHEN", "When to use colour", {"auto", "always", "never"}};
}

// `own`, followed by the options of every command that reads documents.
OptionList reading_options(Names formats, OptionList own) {
  own.insert(own.end(),
             {
                 {"format", "FORMAT", "How to write the result", std::move(formats)},
                 {"stdin-name", "NAME",
                  "Read standard input as a file of this name, which picks the markup"},
                 {"work", "", "Read the files, and what they include, as one work"},
                 {"date", "DATE",
                  "The document's date, with or without a time of day; or today, or modified"},
                 {"now", "DATE", "The present, for a document that gives no date itself; or today"},
                 setting_option("profile", "Which checks run, and their severities"),
                 setting_option("method", "The methods of analysis"),
                 setting_option("reader", "How much the large model reads"),
                 {"config", "FILE", "Use these settings, and look for no thence.toml"},
                 {"jobs", "N", "How many threads to use; by default one for each core", {}, 'j'},
                 color_option(),
                 {"quiet", "", "Show no summary and no progress", {}, 'q'},
             });
  return own;
}

// The same, with the options of a command that reads many documents.
OptionList corpus_options(Names formats, OptionList own = {}) {
  own.insert(own.end(),
             {
                 {"input",
                  "KIND",
                  "Whether each file or each JSON line is a document",
                  {"files", "jsonl"}},
                 {"exclude", "PATTERN",
                  "Leave out these files, written as in .gitignore; may be repeated"},
                 {"force-exclude", "", "Leave out excluded files even when they are named"},
             });
  return reading_options(std::move(formats), std::move(own));
}

}  // namespace

Names check_names() {
  Names names;
  for (const Check* check : all_checks()) names.push_back(check->name);
  return names;
}

std::string_view version() { return THENCE_VERSION; }

const std::vector<CommandUsage>& all_commands() {
  static const OptionUsage paths{"[PATH...]", "PATH", "Files and folders, or - for standard input"};
  static const std::vector<CommandUsage> commands = {
      {Command::kCheck,
       "check",
       "Find mistakes about time in files and folders",
       paths,
       corpus_options(
           {"text", "json", "sarif", "github"},
           {{"fix", "", "Apply the safe fixes"},
            {"unsafe-fixes", "",
             "With --fix or --diff, also each other fix that is the only one for its finding"},
            {"diff", "", "Show what --fix would change, and change nothing"},
            {"baseline", "FILE", "Leave out the findings that are recorded in this file"},
            {"write-baseline", "", "Record these files' findings in the baseline"},
            {"prune-baseline", "", "Take the mended findings out of the baseline, and add none"}}),
       {{"thence check", "Check the prose in this folder and below"},
        {"thence check --fix post.md", "Mend what is sure to be a slip"},
        {"thence check --work book", "Check the chapters of a book against each other"},
        {"thence check --profile news --date 2024-03-15 story.txt", "Check a story of that day"}}},
      {Command::kAnalyze,
       "analyze",
       "Show what each \"then\" means, each time's value and when each clause stands",
       paths,
       corpus_options({"text", "json", "timeml"}),
       {{"thence analyze post.md", "Read the analysis, sentence by sentence"},
        {"thence analyze --input jsonl --format json corpus.jsonl", "Analyse a corpus"}}},
      {Command::kTimeline,
       "timeline",
       "List a document's events in the order in which they happen",
       {"PATH", "PATH", "A file, a work's folder, or - for standard input"},
       reading_options({"text", "json", "mermaid", "html", "csv", "markdown"},
                       {{"all", "", "Also list the events that have no time"},
                        {"person", "NAME", "List only this person's events"}}),
       {{"thence timeline --format html story.txt > timeline.html", "Make a page of the events"},
        {"thence timeline --person Reed --format csv life.md > reed.csv",
         "Make a spreadsheet of one life"}}},
      {Command::kExplain,
       "explain",
       "Say what a check finds and why, with an example",
       {"[CODE]", "CODE", "The check; without one, all are listed", check_names()},
       {color_option()},
       {{"thence explain weekday-mismatch", "Read about one check"}}},
      {Command::kLsp,
       "lsp",
       "Run the language server, for an editor",
       {},
       {{"stdio", "", "Talk over standard input and output, which is the default"}},
       {}},
      {Command::kCompletions,
       "completions",
       "Write a shell's completion script",
       {"SHELL", "SHELL", "The shell", {"bash", "zsh", "fish"}},
       {},
       {{"thence completions bash > thence.bash", "Save the script, to be sourced"}}},
      {Command::kMan, "man", "Write the man page, as roff", {}, {}, {}},
      {Command::kSchema, "schema", "Write the JSON schema of thence.toml", {}, {}, {}},
      {Command::kInstallReader,
       "install-reader",
       "Make the reader, a large model that understands \"then\" better",
       {"FOLDER", "FOLDER",
        "It holds model.safetensors, vocab.json and merges.txt of FacebookAI/roberta-base"},
       {},
       {{"hf download FacebookAI/roberta-base model.safetensors vocab.json merges.txt --local-dir "
         "r",
         "Fetch the model with Hugging Face's own tool"},
        {"thence install-reader r", "Make the reader from it. The folder is then not needed"}}},
  };
  return commands;
}

std::string help_of(const OptionUsage& option) {
  std::string help(option.help);
  constexpr std::size_t kMostListed = 6;
  if (!option.choices.empty() && option.choices.size() <= kMostListed) {
    help += ": " + listed(option.choices);
  }
  return help;
}

}  // namespace thence
