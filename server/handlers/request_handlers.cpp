#include "handlers/request_handlers.h"

#include <array>

#include "handlers/code_actions.h"
#include "handlers/date_notes.h"
#include "handlers/diagnostics_json.h"
#include "handlers/hover_text.h"
#include "handlers/timeline_requests.h"
#include "ide/annotations.h"
#include "ide/navigation.h"
#include "protocol/params.h"
#include "protocol/serialized.h"
#include "protocol/uri.h"

namespace thence {
namespace {

// LSP's numbers.
constexpr int kReadHighlight = 2;
constexpr int kWriteHighlight = 3;
constexpr int kTypeHint = 1;
constexpr int kStringSymbol = 15;
constexpr int kEventSymbol = 24;

ide::Coverage coverage_of(const View& view) {
  const bool is_excerpt = view.snapshot.stage == Snapshot::Stage::kExcerpt;
  return is_excerpt ? ide::Coverage::kExcerpt : ide::Coverage::kWhole;
}

bool has_reader(const View& view) { return view.analysis().reader != ReaderMode::kOff; }

// Returns the file's own view if it answers better than the work's. The work's analysis sees the
// other files. But only the file's own uses the reader, and has a document date when the files'
// dates differ.
std::optional<View> better_view(const View& view, const Json& params) {
  std::optional<View> alone = view.alone();
  if (!alone) return std::nullopt;
  const ide::TimeWord word = ide::time_word_at(alone->analysis(), alone->asked_offset(params));
  const Anaphor* anaphor = word.then ? word.then : word.cousin;
  const bool has_no_antecedent =
      anaphor && anaphor->antecedent && anaphor->antecedent->kind == AntecedentKind::kNone;
  const bool has_own_date = alone->analysis().date.value && !view.analysis().date.value;
  const bool knows_better = (anaphor && !has_no_antecedent && has_reader(*alone)) ||
                            (word.time && has_own_date && word.time->origin != Origin::kStory);
  return knows_better ? std::move(alone) : std::nullopt;
}

Json hover(View& view, const Json& params) {
  if (std::optional<View> better = better_view(view, params)) return hover(*better, params);
  const std::uint32_t offset = view.asked_offset(params);
  auto hover = ide::hover_at(view.analysis(), offset, coverage_of(view));
  if (!hover) return nullptr;
  add_date_note(*hover, view.analysis(), offset, view.snapshot.state.format);
  if (view.snapshot.stage == Snapshot::Stage::kExcerpt) {
    hover->paragraphs.push_back({{"From this passage alone: the rest is still being read."}});
  }
  const bool markdown = view.client.markdown_hovers;
  return {{"contents",
           {{"kind", markdown ? "markdown" : "plaintext"},
            {"value", markdown ? as_markdown(*hover) : as_plain_text(*hover)}}},
          {"range", view.range(hover->range)}};
}

Json definition(View& view, const Json& params) {
  if (std::optional<View> better = better_view(view, params)) return definition(*better, params);
  const auto found =
      ide::definition_at(view.analysis(), view.asked_offset(params), coverage_of(view));
  if (!found) return nullptr;
  if (!view.client.definition_links) return Json::array({view.location(found->definition)});
  const Json target = view.range(found->definition);
  return Json::array({{{"originSelectionRange", view.range(found->use)},
                       {"targetUri", view.uri_of(found->definition)},
                       {"targetRange", target},
                       {"targetSelectionRange", target}}});
}

Json references(View& view, const Json& params) {
  Json list = Json::array();
  const auto found =
      ide::references_at(view.analysis(), view.asked_offset(params), coverage_of(view));
  if (!found) return list;
  if (lsp::member(params, "context.includeDeclaration") == true) {
    list.push_back(view.location(found->definition));
  }
  for (const Range use : found->uses) {
    if (view.is_unedited(use)) list.push_back(view.location(use));
  }
  return list;
}

Json highlights(View& view, const Json& params) {
  Json list = Json::array();
  const auto found =
      ide::references_at(view.analysis(), view.asked_offset(params), coverage_of(view));
  if (!found) return list;
  if (view.is_in_this_file(found->definition))
    list.push_back({{"range", view.range(found->definition)}, {"kind", kWriteHighlight}});
  for (const Range use : found->uses) {
    if (view.is_in_this_file(use) && view.is_unedited(use))
      list.push_back({{"range", view.range(use)}, {"kind", kReadHighlight}});
  }
  return list;
}

std::vector<ide::Hint> hints_for(const View& view, const Json& params) {
  const Range range = view.asked_range(params);
  std::vector<ide::Hint> hints = ide::hints_in(view.analysis(), range);
  if (const std::optional<View> alone = view.alone(); alone && has_reader(*alone)) {
    std::erase_if(hints, [](const ide::Hint& hint) { return hint.subject == ide::Subject::kThen; });
    for (ide::Hint& hint : ide::hints_in(alone->analysis(), alone->asked_range(params))) {
      if (hint.subject != ide::Subject::kThen) continue;
      hint.offset += view.snapshot.start;
      std::erase_if(hints, [&](const ide::Hint& other) { return other.offset == hint.offset; });
      hints.push_back(std::move(hint));
    }
    std::ranges::stable_sort(hints, {}, &ide::Hint::offset);
  }
  if (!view.snapshot.undated) return hints;
  // A hint that depends on the assumed date is marked as a guess.
  const std::vector<ide::Hint> firm = ide::hints_in(*view.snapshot.undated, range);
  for (ide::Hint& hint : hints) {
    const auto same = std::ranges::equal_range(firm, hint.offset, {}, &ide::Hint::offset);
    if (std::ranges::count(same, hint.label, &ide::Hint::label) == 0 && !hint.label.ends_with('?'))
      hint.label += '?';
  }
  return hints;
}

Json inlay_hints(View& view, const Json& params) {
  Json list = Json::array();
  const DocumentState& state = view.snapshot.state;
  if (state.excluded) return list;
  for (const ide::Hint& hint : hints_for(view, params)) {
    const bool shown = hint.subject == ide::Subject::kThen ? state.settings.shows_then_hints()
                                                           : state.settings.shows_time_hints();
    // A hint belongs to the word before it.
    const Range last_byte{hint.offset - 1, hint.offset};
    if (!shown || !view.is_in_this_file(last_byte) || !view.is_unedited(last_byte)) continue;
    list.push_back({{"position", view.positions(last_byte).end},
                    {"label", hint.label},
                    {"kind", kTypeHint},
                    {"paddingLeft", true}});
  }
  return list;
}

Json tokens_in(View& view, Range range) {
  std::vector<std::uint32_t> data;
  std::uint32_t last_line = 0;
  std::uint32_t last_column = 0;
  for (const auto& token : ide::colourings_in(view.analysis(), range)) {
    if (!view.is_unedited(token.range)) continue;
    const auto [start, finish] = view.positions(token.range);
    const auto line = static_cast<std::uint32_t>(start.line);
    const auto column = static_cast<std::uint32_t>(start.column);
    const auto end = static_cast<std::uint32_t>(finish.column);
    data.insert(data.end(), {line - last_line, line == last_line ? column - last_column : column,
                             end - column, static_cast<std::uint32_t>(token.subject),
                             (token.relative ? 1U : 0U) | (token.guessed ? 2U : 0U)});
    last_line = line;
    last_column = column;
  }
  return {{"data", data}};
}

Json some_tokens(View& view, const Json& params) {
  return tokens_in(view, view.asked_range(params));
}

Json all_tokens(View& view, const Json& /*params*/) {
  return tokens_in(view, {0, static_cast<std::uint32_t>(view.analysis().source.size())});
}

Json symbols(View& view, const Json& /*params*/) {
  Json list = Json::array();
  for (const ide::OutlineEntry& event : ide::outline_of(view.analysis())) {
    if (!view.is_unedited(event.word)) continue;
    Json symbol{{"name", event.date + ": " + event.label},
                {"kind", view.client.event_symbols ? kEventSymbol : kStringSymbol}};
    if (view.client.nested_symbols) {
      symbol["range"] = view.range(event.clause);
      symbol["selectionRange"] = view.range(event.word);
    } else {
      symbol["location"] = view.location(event.clause);
    }
    list.push_back(std::move(symbol));
  }
  return list;
}

Json pulled_diagnostics(View& view, const Json& params) {
  const std::string id = std::to_string(view.snapshot.findings_id);
  if (lsp::member(params, "previousResultId") == id) {
    return {{"kind", "unchanged"}, {"resultId", id}};
  }
  return lsp::serialized(R"({"kind":"full","resultId":")" + id + R"(","items":)" +
                         diagnostics_json(view, view.snapshot.diagnostics) + "}");
}

Json settled(View& /*view*/, const Json& /*params*/) { return nullptr; }

using Scope = RequestHandler::Scope;
using Source = RequestHandler::Source;

constexpr std::array<RequestHandler, 12> kHandlers{{
    {"textDocument/hover", Scope::kPosition, hover, Source::kWork},
    {"textDocument/definition", Scope::kPosition, definition, Source::kWork},
    {"textDocument/documentHighlight", Scope::kPosition, highlights, Source::kWork},
    {"textDocument/inlayHint", Scope::kRange, inlay_hints, Source::kWork},
    {"textDocument/semanticTokens/range", Scope::kRange, some_tokens},
    {"textDocument/codeAction", Scope::kVersion, code_actions, Source::kFindings},
    {"textDocument/references", Scope::kVersion, references, Source::kWork},
    {"textDocument/semanticTokens/full", Scope::kVersion, all_tokens},
    {"textDocument/documentSymbol", Scope::kVersion, symbols},
    {"textDocument/diagnostic", Scope::kFindings, pulled_diagnostics, Source::kFindings},
    {"thence/timeline", Scope::kLatest, whole_timeline, Source::kWork},
    {"thence/settled", Scope::kSettled, settled, Source::kFindings},
}};

}  // namespace

const RequestHandler* find_handler(std::string_view method) {
  const auto found = std::ranges::find(kHandlers, method, &RequestHandler::method);
  return found == kHandlers.end() ? nullptr : &*found;
}

Json token_legend() {
  return {{"tokenTypes", Json::array({"time", "then"})},
          {"tokenModifiers", Json::array({"relative", "guessed"})}};
}

}  // namespace thence
