// The analysis for a writer: each sentence, and under it what its times, verbs and "then"s mean.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "calendar/english_names.h"
#include "ide/descriptions.h"
#include "ide/lookup.h"
#include "ide/predecessor.h"
#include "output/outputs.h"
#include "output/work_part.h"

namespace thence {
namespace {

constexpr std::size_t kMargin = 7;
constexpr std::size_t kWidestTerm = 26;

struct Gloss {
  Range range;
  TextStyle style;
  std::string term;
  std::string meaning;
  bool guessed = false;
};

std::string meaning_of(const Analysis& analysis, const Antecedent& antecedent, Side side) {
  const std::string meaning = fmt::format("{} that time", name(side));
  if (antecedent.kind == AntecedentKind::kNone) {
    return fmt::format("{}, but the text gives no time", meaning);
  }
  const std::string words = antecedent.time
                                ? printable(analysis.prose_of(analysis.times[*antecedent.time]))
                                : printable(analysis.text(antecedent.range));
  const std::string timex = ide::value_of(analysis, antecedent);
  const std::string value = timex.empty() ? words : describe_timex(timex);
  return fmt::format("{}: \"{}\"{}", meaning, words, value == words ? "" : ", that is " + value);
}

std::string meaning_of(const Analysis& analysis, const Then& then) {
  if (then.antecedent) return meaning_of(analysis, *then.antecedent, Side::kAt);
  const auto before = ide::predecessor_of(analysis, then);
  return ide::meaning_of(then.then_class) +
         (before ? fmt::format(": after \"{}\"", printable(before->label)) : "");
}

std::string meaning_of(const Analysis& analysis, const Event& event) {
  // Most clauses of a post stand at its own date, which need not be spelt out for each.
  const bool at_own_date = analysis.date_at(event.range.start).value && !event.reference_time &&
                           event.anchor != Anchor::kNone;
  std::string meaning = at_own_date ? fmt::format("{} the document's date", name(event.anchor))
                                    : ide::when(analysis, event);
  if (event.follows) {
    meaning += fmt::format(", following \"{}\"",
                           printable(analysis.text(analysis.events[*event.follows].range)));
  }
  return meaning;
}

std::string meaning_of(const Time& time) {
  constexpr std::array<std::string_view, 4> kKinds = {"date", "time", "length of time",
                                                      "recurring time"};
  return fmt::format("{}: {}{}", kKinds[static_cast<std::size_t>(time.type)],
                     time.mod == "APPROX" ? "about " : "", describe_timex(time.value));
}

std::string shown(std::string_view prose) { return printable(ide::readable(prose)); }

std::string table(std::vector<Gloss> glosses, Palette palette) {
  std::ranges::stable_sort(glosses, {}, &Gloss::range);
  std::size_t column = 0;
  for (const Gloss& gloss : glosses)
    column = std::max(column, std::min(display_width(gloss.term), kWidestTerm));
  std::string text;
  for (const Gloss& gloss : glosses) {
    text +=
        fmt::format("{:{}}{}{:{}}{}{}\n", "", kMargin + 2, palette.paint(gloss.style, gloss.term),
                    "", column - std::min(column, display_width(gloss.term)) + 2, gloss.meaning,
                    gloss.guessed ? palette.paint(TextStyle::kFaint, " ?") : "");
  }
  return text;
}

}  // namespace

std::string analysis_as_text(const Report& report, Palette palette) {
  const Analysis& analysis = report.analysis;
  const DocumentDate& date = date_in(report);
  std::string dated = date.value ? "dated " + describe(*date.value) : "undated";
  if (const std::string_view source = ide::where_from(date.source); !source.empty())
    dated.append(", ").append(source);
  std::string text =
      fmt::format("{}, {}\n{}\n\n", palette.paint(TextStyle::kStrong, printable(report.name.text)),
                  dated, palette.paint(TextStyle::kFaint, "A question mark shows a guess."));

  const SentenceRange sentences = sentences_in(report);
  for (SentenceId id = sentences.start; id < sentences.end; ++id) {
    const Parse& parse = analysis.parse(id);
    std::vector<Gloss> glosses;
    for (const Time& time : analysis.times_in(id)) {
      glosses.push_back({time.range, TextStyle::kNote, shown(analysis.prose_of(time)),
                         meaning_of(time), time.basis == Basis::kGuessed});
    }
    for (const Event& event : analysis.events_in(id)) {
      if (event.clause == nullptr) continue;
      glosses.push_back({event.range, TextStyle::kGood, shown(parse.written(event.place.token)),
                         meaning_of(analysis, event), event.basis == Basis::kGuessed});
    }
    for (const Then& then : in_sentence(analysis.thens, id)) {
      glosses.push_back({then.range, TextStyle::kWarning, shown(parse.written(then.place.token)),
                         meaning_of(analysis, then), ide::is_guess(analysis, then)});
    }
    for (const Anaphor& cousin : in_sentence(analysis.cousins, id)) {
      glosses.push_back(
          {cousin.range, TextStyle::kWarning, shown(slice(parse.text, parse.span(cousin.tokens()))),
           meaning_of(analysis, *cousin.antecedent, cousin.side), ide::is_guess(analysis, cousin)});
    }
    if (glosses.empty()) continue;
    const std::uint32_t line = report.index.position(analysis.sentences[id].range().start).line;
    text += fmt::format("{}  {}\n{}\n",
                        palette.paint(TextStyle::kFaint, fmt::format("{:{}}", line, kMargin - 2)),
                        wrapped(shown(parse.text), kMargin), table(std::move(glosses), palette));
  }
  return text + findings_as_text(report, palette);
}

}  // namespace thence
