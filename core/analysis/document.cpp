#include "analysis/document.h"

#include "analysis/find_date.h"
#include "analysis/sentence_cache.h"
#include "discourse/events.h"
#include "discourse/order.h"

#include "then/classify.h"

namespace thence {
namespace {

// Places the sentences, which are not parsed yet, and returns their texts.
std::vector<std::string_view> split_blocks(Analysis& analysis) {
  std::vector<std::string_view> texts;
  for (std::uint32_t number = 0; number < analysis.prose.blocks.size(); ++number) {
    const Block& block = analysis.prose.blocks[number];
    for (const Span span : split_sentences(block.text)) {
      texts.push_back(slice(block.text, span));
      analysis.sentences.push_back({.block = &block, .paragraph = number, .offset = span.start});
    }
  }
  return texts;
}

void attach_facts(Analysis& analysis) {
  analysis.complete = analysis.facts.size() == analysis.sentences.size();
  analysis.sentences.resize(analysis.facts.size());
  std::vector<std::span<const TimeExpression>> expressions;
  expressions.reserve(analysis.facts.size());
  bool quotation_open = false;
  for (SentenceId id = 0; id < analysis.facts.size(); ++id) {
    const SentenceFacts& facts = *analysis.facts[id];
    PlacedSentence& sentence = analysis.sentences[id];
    sentence.parse = &facts.parse;
    sentence.vectors = &facts.vectors;
    sentence.opens_in_quotation = quotation_open && sentence.offset > 0;
    quotation_open = in_quotation(facts.parse, facts.parse.size(), sentence.opens_in_quotation);
    expressions.emplace_back(facts.times);
  }
  analysis.times = evaluate_times(analysis.sentences, expressions, analysis.date);
}

void find_thens(const Passage& passage, Analysis& analysis) {
  for (SentenceId id = 0; id < passage.size(); ++id) {
    for (const Reading& reading : analysis.facts[id]->readings) {
      analysis.thens_and_thans.push_back({{id, reading.token}, reading.than_probability});
      if (passage.parse(id).folded(reading.token) != "then") continue;
      analysis.thens.push_back(classify_then(passage, id, reading, analysis.method));
    }
  }
}

}  // namespace

Document::Document() : cache_(std::make_unique<SentenceCache>()) {}
Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

std::shared_ptr<Analysis> Document::read(std::string source, const AnalysisOptions& options,
                                         const Effort& effort) {
  auto analysis = std::make_shared<Analysis>();
  analysis->source = std::move(source);
  analysis->format = options.format;
  analysis->method = options.method;
  analysis->prose = read_prose(analysis->source, options.format);
  analysis->date = find_date(analysis->prose, options);
  auto facts = cache_->read(split_blocks(*analysis), effort);
  if (!facts) return nullptr;
  analysis->facts = std::move(*facts);
  attach_facts(*analysis);
  return analysis;
}

std::shared_ptr<const Analysis> Document::analyze(std::string source,
                                                  const AnalysisOptions& options,
                                                  const Effort& effort) {
  const std::shared_ptr<Analysis> analysis = read(std::move(source), options, effort);
  const auto cancelled = [&] { return effort.cancelled && effort.cancelled(); };
  if (!analysis || cancelled()) return nullptr;
  const Passage passage(analysis->sentences, analysis->times, analysis->date);
  find_thens(passage, *analysis);
  analysis->events = list_events(passage);
  place_events(passage, analysis->thens, analysis->events, options.method);
  if (cancelled()) return nullptr;
  if (options.links) analysis->links = order_events(passage, analysis->events, options.method);
  return analysis;
}

std::shared_ptr<const Analysis> analyze(std::string source, const AnalysisOptions& options) {
  return Document().analyze(std::move(source), options);
}

}  // namespace thence
