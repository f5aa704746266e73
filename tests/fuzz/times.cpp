// Finds and evaluates the times of plain text. The parser would take most of the time, so the tags
// are drawn from a hash of each sentence instead: the grammar must bear whatever a model may say.
#include <array>
#include <deque>
#include <random>
#include <vector>

#include "base/hash.h"
#include "sound_prose.h"
#include "time_mutator.h"
#include "timex/time.h"

namespace thence {
namespace {

Parse tagged_at_random(std::string_view text) {
  Parse parse{tokenize(text)};
  std::minstd_rand random(hash_text(text));
  const auto draw = [&]<typename Label>(Label last) {
    return static_cast<Label>(random() % (static_cast<unsigned>(last) + 1));
  };
  // Doubtful times are vetoed without the tagger's support, so it gives that more often than not.
  const bool supportive = random() % 4 != 0;
  for (TokenId id = 0; id < parse.size(); ++id) {
    parse.words.push_back({.pos = draw(Pos::kX),
                           .penn = draw(Penn::kRp),
                           .relation = draw(Relation::kXcomp),
                           .time_tag = draw(TimeTag::kInSet),
                           .head = id == 0 ? 0 : draw(id - 1),
                           .time_probability = supportive ? 1.0F : 0.0F,
                           .clause = 0});
  }
  parse.clauses.push_back({.extent = {0, parse.size()},
                           .tense = draw(Tense::kFuture),
                           .aspect = draw(Aspect::kPerfectProgressive),
                           .finite = true});
  return parse;
}

DocumentDate date_for(std::string_view source) {
  constexpr std::array kDates{
      "", "2024-03-15", "2024-02-29T23:59:59+14:00", "2020-02", "1999", "0001-01-01", "9999-12-31"};
  const Result<CalendarTime> date = parse_date(kDates[source.size() % kDates.size()]);
  return date ? DocumentDate{*date, DateSource::kOption} : DocumentDate{};
}

}  // namespace

void fuzz(std::string_view source) {
  const Prose prose = read_prose(source, Format::kText);
  std::deque<Parse> parses;
  std::deque<std::vector<TimeExpression>> found;
  std::vector<PlacedSentence> sentences;
  const DocumentDate date = date_for(source);
  grammar::ConventionCounts counts;
  std::vector<Time> times;
  for (std::uint32_t paragraph = 0; paragraph < prose.blocks.size(); ++paragraph) {
    const Block& block = prose.blocks[paragraph];
    for (const Span span : split_sentences(block.text)) {
      const Parse& parse = parses.emplace_back(tagged_at_random(slice(block.text, span)));
      const auto id = static_cast<SentenceId>(sentences.size());
      sentences.push_back({&parse, &block, paragraph, span.start});
      std::uint32_t end = 0;
      for (const TimeExpression& expression : found.emplace_back(find_times(parse))) {
        REQUIRE(expression.span.start >= end && expression.span.start < expression.span.end);
        REQUIRE(expression.span.end <= parse.text.size() && expression.tokens.end <= parse.size());
        end = expression.span.end;
        counts.count(expression.meaning, date, 1);
        times.push_back(unevaluated(sentences.back(), id, expression));
      }
    }
  }

  for (TimeId id = 0; id < times.size(); ++id) {
    if (id > 0 && times[id].sentence == times[id - 1].sentence) continue;
    evaluate_times(sentences, times, id, date, counts.conventions(date));
  }
  const SourceBounds bounds(source);
  for (const Time& time : times) {
    REQUIRE(bounds.holds(time.range) && !time.value.empty());
    REQUIRE(!time.counted_from || *time.counted_from < times.size());
    if (!time.calendar) continue;
    if (const auto interval = interval_of(*time.calendar)) REQUIRE(interval->start < interval->end);
  }
}

}  // namespace thence
