// Finds the span that a length measures, where the length's own clause gives no start or end.
#include <algorithm>

#include "base/words.h"
#include "chronology/story.h"
#include "facts/occurrences.h"
#include "facts/verb_class.h"
#include "syntax/nouns.h"

namespace thence {
namespace {

// With more candidate spans than this, one of them would fit any length.
constexpr std::size_t kMostStretches = 6;

struct Length {
  SentenceId sentence = 0;
  const Fact& fact;
  const Occurrence* measured = nullptr;  // Null for "after ten years" and "those ten years".
};

bool has_same_subject(const Ledger& ledger, PlacedPoint host, Place word) {
  const Occurrence& occurrence = ledger.occurrence(host);
  const TokenId other =
      occurrence.clause ? occurrence.subject.value_or(occurrence.head) : occurrence.head;
  if (Place{host.sentence, other} == word) return true;
  const Join* a = ledger.join_at({host.sentence, other});
  const Join* b = ledger.join_at(word);
  return (a && b && a->entity == b->entity) || ledger.parse(host.sentence).folded(other) ==
                                                   ledger.parse(word.sentence).folded(word.token);
}

// Whether the length's wording refers to this span, which ends in the same or a neighbouring
// sentence.
bool points_to(const Ledger& ledger, const Length& length, const Stretch& stretch) {
  const SentenceId id = length.sentence;
  const SentenceId end = stretch.end.sentence;
  const Parse& parse = ledger.parse(id);
  const TokenId cue = length.fact.cue.start;
  if (is_one_of(parse.folded(cue - 1), {"after", "("})) {
    return end == id && !stretch.is_range &&
           parse.words[cue].clause == parse.words[ledger.occurrence(stretch.host).head].clause;
  }
  if (!ledger.in_one_paragraph(end, id)) return false;
  const Occurrence* measured = length.measured;
  if (!measured)
    return end < id &&
           is_one_of(parse.folded(cue - (parse.words[cue].pos != Pos::kDet)), {"those", "these"});
  if (!measured->clause) {
    const bool known =
        measured->subject || is_one_of(parse.folded(cue - 1), {"the", "this", "that"});
    return end < id && known && look_up_noun(parse.folded(measured->head)).lasts;
  }
  if (!measured->subject) return false;
  const Place subject{id, *measured->subject};
  if (!is_in(VerbClass::kLasting, *measured)) {
    // "He stayed for eight years" measures the span whose start comes before it and whose end after
    // it.
    const bool after_start =
        stretch.start.sentence < id || ledger.occurrence(stretch.start).word < measured->word;
    return !stretch.is_range && end == id && after_start && !measured->object &&
           ledger.occurrence(stretch.host).word > measured->word &&
           has_same_subject(ledger, stretch.host, subject);
  }
  // "We left on 2 May and arrived on 9 May. The voyage took a week."
  const bool sums_up =
      stretch.start.sentence < id && !stretch.is_range && parse.folded(subject.token - 1) == "the";
  const bool is_pronoun = parse.words[subject.token].pos == Pos::kPron;
  return sums_up || (is_pronoun && end != id) || has_same_subject(ledger, stretch.host, subject) ||
         (end > id && ledger.parse(end).folded(0) == "it");
}

// Whether the length may measure this span of the same person or thing, anywhere in the text. "Her
// reign" may measure "was queen from 1837 to 1901", and "taught for ten years" may measure "taught
// from 1950 to 1960".
bool may_be_of(const Ledger& ledger, const Length& length, const Stretch& stretch) {
  const Parse& parse = ledger.parse(length.sentence);
  const Occurrence& host = ledger.occurrence(stretch.host);
  const Occurrence* measured = length.measured;
  if (measured->lemma == host.lemma)
    return measured->word == measured->head && !measured->object == !host.object;
  const Occurrence* noun = measured;
  if (measured->clause && measured->subject && is_in(VerbClass::kLasting, *measured)) {
    const auto id = ledger.facts(length.sentence).occurrence_at(*measured->subject);
    if (id) noun = &ledger.facts(length.sentence).occurrences[*id];
  }
  const bool is_office =
      host.word != host.head || ledger.parse(stretch.host.sentence).folded(host.word + 1) == "as";
  return !noun->clause && stretch.is_range &&
         (noun->lemma == host.lemma ||
          (is_office && look_up_noun(parse.folded(noun->head)).field == NounField::kTime));
}

// Whose length it is: the subject or, for "her reign lasted", the subject's possessor.
const Join* holder_of(const Ledger& ledger, const Length& length) {
  const Parse& parse = ledger.parse(length.sentence);
  auto token = length.measured->clause ? length.measured->subject : theme_of(*length.measured);
  if (token && length.measured->clause && is_in(VerbClass::kLasting, *length.measured))
    token = parse.child(*token, Relation::kNmodPoss).value_or(*token);
  return token ? ledger.join_at({length.sentence, *token}) : nullptr;
}

void add_readings(Ledger& ledger, const Length& length, std::span<const Stretch> stretches,
                  Confidence confidence) {
  const std::span<const Fact> facts = ledger.facts(length.sentence).facts;
  const auto first = static_cast<std::size_t>(&length.fact - facts.data());
  for (const Stretch& stretch : stretches) {
    for (std::size_t n = first; n == first || (n < facts.size() && facts[n].is_alternative); ++n) {
      const Extent gap = within_one_cycle(ledger, stretch.start, stretch.end, facts[n].gap);
      n == first && &stretch == stretches.data()
          ? ledger.add(stretch.start, stretch.end, gap, confidence)
          : ledger.add_alternative(stretch.start, stretch.end, gap);
    }
  }
}

// "It was their first title in 30 years. They last won in 1994."
void place_since_last(Ledger& ledger, SentenceId id, const Fact& fact, Confidence confidence) {
  for (SentenceId other = id; other < std::min(id + 2, ledger.passage().size()); ++other) {
    const SentenceFacts& facts = ledger.facts(other);
    for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
      const PlacedPoint event{other, Point::start(n)};
      if (ledger.parse(other).folded(facts.occurrences[n].word - 1) == "last" &&
          ledger.date_of(event))
        return ledger.add(event, {id, fact.to}, fact.gap, confidence);
    }
  }
}

}  // namespace

void place_told_length(Ledger& ledger, SentenceId id, const Fact& fact, Confidence confidence) {
  if (fact.to.kind != Point::Kind::kStory) return place_since_last(ledger, id, fact, confidence);
  const SentenceFacts& facts = ledger.facts(id);
  const auto measured =
      fact.cue.contains(fact.from.index) ? std::nullopt : facts.occurrence_at(fact.from.index);
  const Length length{id, fact, measured ? &facts.occurrences[*measured] : nullptr};
  const auto sentence_of = [](const Stretch& stretch) { return stretch.end.sentence; };
  const std::span<const Stretch> near(
      std::ranges::lower_bound(ledger.stretches, id - std::min<SentenceId>(id, 1), {}, sentence_of),
      std::ranges::upper_bound(ledger.stretches, id + 1, {}, sentence_of));
  std::vector<Stretch> found;
  const auto take = [&](const auto& test) {
    std::ranges::copy_if(near, std::back_inserter(found), test);
    return !found.empty();
  };
  if (take([&](const Stretch& each) { return points_to(ledger, length, each); })) {
    const bool is_far = found.front().start.sentence + kStretchReach < found.front().end.sentence;
    return add_readings(ledger, length, found,
                        confidence * (is_far ? Confidence::guess(0.6F) : Confidence{}));
  }
  // If a sentence states an end and gives a length, the length most likely measures what has ended.
  if (take([&](const Stretch& each) {
        return each.end.sentence == id && !each.is_range &&
               each.start.sentence + kStretchReach >= id;
      }))
    return add_readings(ledger, length, found, confidence * Confidence::guess(0.7F));
  place_time_spent(ledger, id, fact, confidence);
  const Join* holder = length.measured ? holder_of(ledger, length) : nullptr;
  const auto own = holder ? ledger.stretches_of.find(holder->entity) : ledger.stretches_of.end();
  if (own != ledger.stretches_of.end() && own->second.size() <= 8 * kMostStretches) {
    for (const std::size_t index : own->second) {
      const Stretch& stretch = ledger.stretches[index];
      if (stretch.end.sentence != id && may_be_of(ledger, length, stretch))
        found.push_back(stretch);
    }
  }
  if (found.empty()) {
    ledger.open_lengths.emplace_back(id, &fact);
  } else if (found.size() <= kMostStretches) {
    add_readings(ledger, length, found, confidence * Confidence::guess(0.6F * holder->probability));
  }
}

}  // namespace thence
