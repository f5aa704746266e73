// Analyses the input, checks it, and asks all that an editor can ask. Its length picks the format,
// the method, the profile, the date, and whether it is edited too.
#include <algorithm>
#include <array>
#include <string>

#include "../incremental/summary.h"
#include "checks/checker.h"
#include "document/document.h"
#include "ide/actions.h"
#include "ide/annotations.h"
#include "ide/date_rewrites.h"
#include "ide/hover.h"
#include "ide/navigation.h"
#include "ide/timeline.h"
#include "sound_facts.h"
#include "sound_prose.h"
#include "time_mutator.h"

namespace thence {
namespace {

AnalysisOptions options_for(std::size_t size) {
  constexpr std::array kFormats{Format::kText, Format::kMarkdown, Format::kLatex};
  AnalysisOptions options{.format = kFormats[size % kFormats.size()],
                          .method = size % 7 == 0 ? Method::kPapers : Method::kDefault};
  if (size % 2 == 0) options.config_date = *parse_date("2024-03-15");
  return options;
}

void require_applicable(const std::vector<Edit>& edits, const SourceBounds& bounds) {
  std::uint32_t end = 0;
  for (const Edit& edit : edits) {
    REQUIRE(bounds.holds(edit.range) && edit.range.start >= end && is_utf8(edit.text));
    end = edit.range.end;
  }
}

void ask_about(Range range, const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
               const SourceBounds& bounds) {
  REQUIRE(bounds.holds(range));
  if (const auto hover = ide::hover_at(analysis, range.start)) {
    REQUIRE(bounds.holds(hover->range) && !hover->paragraphs.empty());
  }
  if (const auto found = ide::definition_at(analysis, range.start)) {
    REQUIRE(bounds.holds(found->use) && bounds.holds(found->definition));
  }
  if (const auto found = ide::references_at(analysis, range.start)) {
    for (const Range use : found->uses) REQUIRE(bounds.holds(use));
  }
  for (const ide::Action& action : ide::actions_in(analysis, diagnostics, range)) {
    require_applicable(action.edits, bounds);
  }
}

// Typing the last but one quarter of the source gives what opening it gave.
void require_same_after_edit(const Analysis& opened, const std::vector<Diagnostic>& diagnostics,
                             const AnalysisOptions& options, const CheckSettings& settings) {
  const std::string_view source = opened.source;
  const std::size_t start = skip_while(source, source.size() / 2, continues_character);
  const std::size_t end = skip_while(source, source.size() * 3 / 4, continues_character);
  Document document(std::string(source).erase(start, end - start), options);
  Checker checker;
  const auto check = [&] {
    const Revision revision = document.update().value();
    return checker.run(*document.analysis(), revision, settings);
  };
  check();
  document.edit(range_of(start, start), slice(source, range_of(start, end)));
  REQUIRE(summary(check()) == summary(diagnostics));
  REQUIRE(summary(*document.analysis()) == summary(opened));
}

}  // namespace

void fuzz(std::string_view source) {
  // The command line and the server decode a text before they analyse it.
  if (!is_utf8(source)) return;
  const AnalysisOptions options = options_for(source.size());
  const CheckSettings settings{.profile = static_cast<Profile>(source.size() % 5)};
  const auto analysis = analyze(std::string(source), options);
  const std::vector<Diagnostic> diagnostics = run_checks(*analysis, settings);
  if (source.size() % 11 < 3) require_same_after_edit(*analysis, diagnostics, options, settings);
  require_sound_chronology(*analysis);
  const SourceBounds bounds(source);

  for (const Diagnostic& diagnostic : diagnostics) {
    REQUIRE(!diagnostic.message.empty() && is_utf8(diagnostic.message));
    for (const Related& related : diagnostic.related) REQUIRE(bounds.holds(related.range));
    for (const Fix& fix : diagnostic.fixes) require_applicable(fix.edits, bounds);
    ask_about(diagnostic.range, *analysis, diagnostics, bounds);
  }
  for (const Time& time : analysis->times) ask_about(time.range, *analysis, diagnostics, bounds);
  for (const Then& then : analysis->thens) ask_about(then.range, *analysis, diagnostics, bounds);
  for (const Anaphor& cousin : analysis->cousins)
    ask_about(cousin.range, *analysis, diagnostics, bounds);
  for (const Event& event : analysis->events) {
    ask_about(event.range, *analysis, diagnostics, bounds);
  }

  const Range whole = range_of(0, source.size());
  for (const ide::Hint& hint : ide::hints_in(*analysis, whole)) {
    REQUIRE(bounds.holds({hint.offset, hint.offset}) && !hint.label.empty());
  }
  std::uint32_t end = 0;
  for (const ide::Colouring& colouring : ide::colourings_in(*analysis, whole)) {
    REQUIRE(bounds.holds(colouring.range) && colouring.range.start >= end);
    end = colouring.range.end;
  }
  for (const ide::OutlineEntry& event : ide::outline_of(*analysis)) {
    REQUIRE(bounds.holds(event.clause) && event.clause.contains(event.word));
  }
  ide::Timeline timeline;
  timeline.update(*analysis, diagnostics);
  REQUIRE(timeline.order().size() == timeline.entries().size());
  for (const ide::EventRow& entry : timeline.entries()) {
    REQUIRE(entry.event < analysis->events.size());
  }
  require_applicable(ide::make_all_explicit(*analysis), bounds);
}

}  // namespace thence
