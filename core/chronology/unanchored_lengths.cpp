// Anchors lengths that come with no dates, such as "after thirty years at the mill" and "the ride
// takes an hour". Their start and end are looked for among the dates elsewhere in the text. Each
// such pair is a guess, and a length that is far from the distance between the two is assumed to
// measure something else.
#include <algorithm>
#include <ranges>

#include "base/hash.h"
#include "base/words.h"
#include "chronology/dated_events.h"
#include "chronology/gap_limits.h"
#include "chronology/narrative_time.h"
#include "chronology/reference_points.h"
#include "chronology/stages.h"
#include "chronology/story_role.h"
#include "facts/measure.h"
#include "facts/verb_class.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// A start with a lower probability is dropped if the text names any year that fits the length.
constexpr float kWellFounded = 0.7F;

struct Start {
  PlacedPoint point;
  float probability = 0;
};

class UnanchoredLength {
 public:
  UnanchoredLength(FactGraph& graph, SentenceId id, const Fact& fact)
      : graph_(graph),
        id_(id),
        fact_(fact),
        parse_(graph.parse(id)),
        facts_(graph.facts(id)),
        meaning_(graph.time(id, *fact.length).meaning()) {
    const auto clause = parse_.words[fact.cue.start].clause;
    if (clause) host_ = facts_.occurrence_at(parse_.clauses[*clause].predicate);
    if (!fact.cue.contains(fact.from.index)) {
      const auto measured = facts_.occurrence_at(fact.from.index);
      is_of_verb_ = measured && facts_.occurrences[*measured].clause;
      if (is_of_verb_) host_ = measured;
    }
  }

  void place() {
    // The length in a row of a table is left to the checks on records.
    if ((!host_ && fact_.cue.start > 0) || lead() == "(" || place_stated_ends()) return;
    // "A two-month trial" need not start at the date that was mentioned before it.
    if (parse_.folded(fact_.cue.end - 2) == "-") return;
    // "Has not, in ten years, been late" denies the lateness, but the ten years are real.
    if (host_ && host().modality > Modality::kPlanned && !is_pointed_at() && lead() != "in") return;
    looks_back() ? place_up_to_end() : place_between_neighbours();
  }

 private:
  const Occurrence& host() const { return facts_.occurrences[*host_]; }
  const Clause& clause() const { return parse_.clauses[*host().clause]; }

  // The word before the length, skipping any article and noun: "after" in "after a voyage of".
  std::string_view lead() const {
    const TokenId start = fact_.cue.start;
    return parse_.folded(reads_up_to(parse_, start, "a|an * of") ? start - 4 : start - 1);
  }

  bool is_pointed_at() const {
    return is_any(lead(), "those|these|his|her|my|our|their|its") ||
           is_any(parse_.folded(fact_.cue.start), "those|these");
  }

  // Whether the length runs up to the moment of its sentence: "had worked there for ten years".
  bool looks_back() const {
    if (!host_ || !is_of_verb_ || is_pointed_at() || parse_.folded(fact_.cue.end) == "since")
      return true;
    return clause().aspect >= Aspect::kPerfect || parse_.folded(clause().verb - 1) == "having" ||
           is_in(VerbClass::kCelebration, host());
  }

  // Whether the point's precision suits the length. A day cannot anchor minutes, nor a weekday
  // years.
  bool is_on_scale(PlacedPoint point) const {
    const Time* time = graph_.date_of(point);
    const Grain unit = meaning_.period.unit;
    if (!time) return unit >= Grain::kYear;
    const Grain grain = time->calendar ? time->calendar->grain : time->meaning().fields.grain;
    if (unit < Grain::kPartOfDay) return grain < Grain::kPartOfDay;
    if (unit < Grain::kMonth)
      return grain <= Grain::kDay && (time->written.day || !time->written.clock);
    const Meaning* step = step_in(time->meaning());
    if (unit < Grain::kYear) return grain <= Grain::kMonth;
    return grain <= Grain::kYear &&
           (time->written.year || (time->calendar && time->calendar->year) ||
            (step && step->period.unit >= Grain::kYear));
  }

  // The suitable reference points of the paragraph, within so many sentences, in reading order.
  std::vector<ReferencePoint> references(SentenceId before, SentenceId after) const {
    std::vector<ReferencePoint> all;
    const auto sentences = graph_.passage().sentences();
    for (SentenceId id = id_ - std::min(id_, before);
         id < std::min(id_ + after + 1, graph_.passage().size()); ++id) {
      if (!graph_.in_one_paragraph(id, id_)) continue;
      for (const ReferencePoint& each : reference_points_in(graph_, id) | std::views::reverse) {
        if (is_on_scale(each.point) &&
            sentences[id].is_quoted(each.token) == sentences[id_].is_quoted(fact_.cue.start))
          all.push_back(each);
      }
    }
    return all;
  }

  void add(PlacedPoint start, PlacedPoint end, float probability) {
    graph_.begin_statement(Kind::kLength, id_, fact_.cue, &fact_);
    add_unless_far(graph_, start, end, fact_.gap,
                   Confidence::guess(probability * (fact_.basis == Basis::kGuessed ? 0.85F : 1)));
  }

  // Adds the other pairs of points as alternatives, so that the length passes if it fits any.
  void allow_pairs(std::span<const ReferencePoint> all) {
    constexpr std::size_t kMostPaired = 5;
    all = all.last(std::min(all.size(), kMostPaired));
    for (std::size_t end = 1; end < all.size(); ++end) {
      for (const ReferencePoint& start : all.first(end))
        graph_.add_alternative(start.point, all[end].point, fact_.gap);
    }
  }

  // "It took five years, from the engagement in 1933 to the wedding in 1938".
  bool place_stated_ends() {
    const std::vector<ReferencePoint> own = references(0, 0);
    if (own.size() != 2) return false;
    const auto from = find_any(parse_, tokens_before(own[0].token, 4), "from");
    if (!from || !find_any(parse_, {own[0].token, own[1].token}, "to|until|till") ||
        parse_.verbs_in({*from, own[1].token}) > 0)
      return false;
    const TokenRange joint = *from > fact_.cue.start ? TokenRange{fact_.cue.end, *from}
                                                     : TokenRange{own[1].token, fact_.cue.start};
    if (joint.start > joint.end) return false;
    const bool is_apposed = parse_.folded(joint.end - 1) == "," || is_pointed_at();
    if (!is_apposed || (*from < fact_.cue.start && is_of_verb_ && !is_pointed_at())) return false;
    add(own[0].point, own[1].point, 0.75F);
    return true;
  }

  // "It left at four and took an hour, so we were in at five."
  void place_between_neighbours() {
    const VerbField field = look_up_verb(parse_.folded(clause().verb)).field;
    const bool is_only_thought = field == VerbField::kCognition && !clause().finite;
    if (clause().negated || clause().modal || is_only_thought ||
        (is_state(parse_, clause()) && meaning_.period.unit >= Grain::kYear))
      return;
    const bool is_short = meaning_.period.unit < Grain::kPartOfDay;
    const std::vector<ReferencePoint> all = references(3, is_short);
    const auto end = std::ranges::find_if(all, [&](const ReferencePoint& each) {
      return each.place() > Place{id_, fact_.cue.start};
    });
    if (end == all.begin() || end == all.end()) return;
    const ReferencePoint& start = end[-1];
    const bool is_joined = end->point.sentence == id_;
    const auto end_clause = graph_.parse(end->point.sentence).words[end->token].clause;
    if ((is_joined && !find_any(parse_, {fact_.cue.end, end->token}, "and|so|before|until")) ||
        start.is_birth || !end_clause ||
        !graph_.parse(end->point.sentence).clauses[*end_clause].finite)
      return;
    add(start.point, end->point, is_joined ? 0.65F : 0.5F);
    allow_pairs({all.begin(), end + 1});
  }

  // The start of the dated clause that contains the length, or that is attached to its clause.
  std::optional<PlacedPoint> dated_end() const {
    const auto dated = [&](ClauseId id) -> std::optional<PlacedPoint> {
      const Point point = Point::start(*facts_.occurrence_at(parse_.clauses[id].predicate));
      const auto time = facts_.date_of(point);
      const bool is_since =
          time &&
          graph_.passage().role(graph_.passage().first_time(id_) + *time).preposition == "since";
      const bool is_dated_via_event = std::ranges::any_of(facts_.facts, [&](const Fact& each) {
        return each.kind == Kind::kDate && each.to == point && is_occurrence(each.from) &&
               has_time(facts_, each.from);
      });
      return (has_time(facts_, point) || is_dated_via_event) && !is_since &&
                     is_on_scale({id_, point})
                 ? std::optional(PlacedPoint{id_, point})
                 : std::nullopt;
    };
    if (!host_) return std::nullopt;
    for (std::optional<ClauseId> id = host().clause; id; id = parse_.clauses[*id].parent) {
      if (const auto end = dated(*id)) return end;
      for (ClauseId other = 0; other < parse_.clauses.size(); ++other) {
        const Clause& each = parse_.clauses[other];
        const bool is_when = each.marker ? parse_.folded(*each.marker) == "when"
                                         : parse_.folded(each.extent.start) == "when";
        if (const auto end = is_when && each.parent == id ? dated(other) : std::nullopt) return end;
      }
      // A conjoined verb happens after the first, and so does not take its date, unless the first
      // is a state.
      const Clause& own = parse_.clauses[*id];
      const bool is_joined = parse_.words[own.predicate].relation == Relation::kConj;
      const bool follows_state = own.parent && is_state(parse_, parse_.clauses[*own.parent]);
      if (is_joined && !follows_state) break;
    }
    return std::nullopt;
  }

  const Join* holder() const {
    const bool is_owned = is_any(lead(), "his|her|my|its");
    if (is_owned) return graph_.join_at({id_, fact_.cue.start - 1});
    return host_ && host().subject ? graph_.join_at({id_, *host().subject}) : nullptr;
  }

  bool takes_part(const Join* who, const IndexedEvent& event) const {
    const auto is_there = [&](std::optional<TokenId> token) {
      const Join* join = graph_.join_at(event.start.sentence, token);
      return join && join->entity == who->entity;
    };
    return who && event.occurrence &&
           (is_there(event.occurrence->subject) || is_there(event.occurrence->object));
  }

  // The probability that the coreference links of the length's holder and the event's subject are
  // both right.
  float join_probability(const Join* who, const IndexedEvent& event) const {
    const auto subject = event.occurrence->subject;
    const Join* join = graph_.join_at(event.start.sentence, subject);
    const auto of = [](const Join* each) {
      return each && each->basis == Basis::kGuessed ? each->probability : 1;
    };
    return of(who) * of(join);
  }

  // How many years the length differs from the distance between the evaluator's dates.
  double miss_of(PlacedPoint start, PlacedPoint end) const {
    const Time* from = graph_.date_of(start);
    const Time* to = graph_.date_of(end);
    if (!from || !to || !from->calendar || !to->calendar || !from->calendar->year ||
        !to->calendar->year)
      return 0;
    return std::abs(*to->calendar->year - *from->calendar->year -
                    *seconds_in(meaning_.period) / seconds_in(Grain::kYear));
  }

  // Whether the text names the year at which the length would start.
  bool fits_a_named_year(PlacedPoint end) const {
    const Time* date = graph_.date_of(end);
    const auto exact = exact_extent(meaning_);
    const Extent gap = exact && exact->unit == Unit::kYear
                           ? *exact
                           : Extent{Unit::kYear, fact_.gap.least / kDatesInYear + 1,
                                    fact_.gap.most / kDatesInYear};
    return date && date->calendar && date->calendar->year && meaning_.period.unit >= Grain::kYear &&
           names_year_in(graph_, *date->calendar->year - gap.most,
                         *date->calendar->year - gap.least);
  }

  // The lemmas that say how the time was spent: "at the mill", "led the laboratory", "head of the
  // firm".
  std::vector<std::uint32_t> activity_words() const {
    std::vector<std::uint32_t> words;
    TokenRange range{fact_.cue.end, fact_.cue.end};
    while (range.end < parse_.size() && range.size() < 6 && !parse_.is_clause_verb(range.end) &&
           !is_one_of(parse_.words[range.end].pos, {Pos::kCconj, Pos::kPron, Pos::kSconj}) &&
           !is_any(parse_.folded(range.end), ",|;|."))
      ++range.end;
    for (TokenId id = range.start; id < range.end; ++id) words.push_back(lemma_at(parse_, id));
    for (TokenId id = host_ && is_of_verb_ ? host().word : fact_.cue.start; id < fact_.cue.start;
         ++id)
      words.push_back(lemma_at(parse_, id));
    std::erase(words, 0);
    return words;
  }

  // A marriage is counted from a wedding, and a widowhood from a death.
  std::vector<Start> starts_of_state() const {
    const auto has = [&](std::string_view names) {
      return find_any(parse_,
                      {is_of_verb_ ? host().word : fact_.cue.end,
                       std::min(fact_.cue.end + 2, parse_.size())},
                      names)
          .has_value();
    };
    const bool is_widowed = has("widow*");
    if (!is_widowed && !has("marriage|married|wedlock|wife|husband|together")) return {};
    std::vector<IndexedEvent> found;
    find_by_word(graph_, hash_text(is_widowed ? "die" : "marry"), found);
    std::vector<Start> starts;
    const Join* who = holder();
    for (const IndexedEvent& event : found | std::views::reverse) {
      if (!event.occurrence || event.start.sentence > id_ || !is_on_scale(event.start)) continue;
      const bool is_own = takes_part(who, event);
      // The text does not say whose spouse died, so any recent death is a candidate.
      constexpr SentenceId kMourned = 16;
      if (is_widowed && (is_own || event.start.sentence + kMourned < id_)) continue;
      starts.push_back({event.start, is_own ? 0.8F : kWellFounded});
    }
    return starts;
  }

  // The dated events in the holder's life, each with the probability that the length starts at it.
  std::vector<Start> starts_in_life(std::span<const std::uint32_t> words) const {
    const Join* who = holder();
    std::vector<IndexedEvent> found;
    if (who) find_by_entity(graph_, who->entity, found);
    for (const std::uint32_t word : words) find_by_word(graph_, word, found);
    const auto object = host_ && host().object ? lemma_at(parse_, *host().object) : 0;
    if (object != 0) find_by_word(graph_, object, found);
    std::vector<Start> starts;
    for (const IndexedEvent& event : found) {
      if (!event.occurrence || event.start.sentence >= id_ || !is_on_scale(event.start)) continue;
      const Occurrence& told = *event.occurrence;
      const std::vector<std::uint32_t> its = words_of(graph_, event);
      const auto is_shared = [&](std::uint32_t word) {
        return std::ranges::binary_search(its, word);
      };
      const bool is_own = takes_part(who, event);
      const bool shares = std::ranges::any_of(words, is_shared);
      // A length under a year may start at many events, so it needs a shared word.
      if (meaning_.period.unit < Grain::kYear && !shares) continue;
      // "Began to ask" starts no lasting state.
      const bool opens = (opens_state(told) || is_in(VerbClass::kFounding, told)) &&
                         graph_.parse(event.start.sentence).folded(told.word + 1) != "to";
      const bool is_paired = host_ && succession_of(told, host()) == Succession::kSpan;
      const float probability = (is_own || is_shared(object)) && (is_paired || (shares && opens))
                                    ? 0.75F
                                : is_own && shares                ? 0.6F
                                : is_own && opens && !is_of_verb_ ? 0.5F
                                                                  : 0;
      starts.push_back({event.start, probability * (is_own ? join_probability(who, event) : 1)});
    }
    std::ranges::reverse(starts);
    return starts;
  }

  // The date that was mentioned just before, as a start: "He joined in 2017. In his eight years …".
  std::optional<Start> start_just_mentioned(std::optional<PlacedPoint> end) const {
    const bool is_short = meaning_.period.unit < Grain::kYear;
    std::vector<ReferencePoint> all = references(is_short ? 2 : 1, 0);
    std::erase_if(all, [&](const ReferencePoint& each) {
      return each.place() > Place{id_, fact_.cue.start} || each.is_birth ||
             (end && each.point.sentence == end->sentence &&
              are_simultaneous(graph_.facts(end->sentence), each.point.point, end->point));
    });
    if (all.empty()) return std::nullopt;
    const ReferencePoint& last = all.back();
    // In "I stood in 2003, and have been in politics for years", 2003 is not the start.
    const bool is_bare = is_of_verb_ && is_state(parse_, clause()) && !is_pointed_at();
    if ((last.point.sentence == id_ || is_short) && !is_bare) return Start{last.point, 0.7F};
    std::vector<IndexedEvent> found;
    const Join* who = holder();
    if (who) find_by_entity(graph_, who->entity, found);
    const bool is_own = std::ranges::any_of(found, [&](const IndexedEvent& event) {
      return event.start.sentence == last.point.sentence && opens_state(*event.occurrence);
    });
    return is_own ? std::optional(Start{last.point, 0.7F}) : std::nullopt;
  }

  void place_up_to_end() {
    if (host_ && is_of_verb_ && clause().negated) return;
    std::optional<PlacedPoint> end = dated_end();
    if ((!end || lead() != "after") && meaning_.period.unit < Grain::kPartOfDay) {
      // "We went up at seven and came down at four. Nine hours!"
      std::vector<ReferencePoint> all = references(1, 0);
      std::erase_if(all, [&](const ReferencePoint& each) {
        return each.place() > Place{id_, fact_.cue.start};
      });
      if (all.size() < 2) return;
      add(all[all.size() - 2].point, all.back().point, 0.65F);
      return allow_pairs(all);
    }
    const std::vector<std::uint32_t> words = activity_words();
    std::vector<Start> starts = starts_of_state();
    if (starts.empty()) {
      starts = starts_in_life(words);
      if (const auto start = start_just_mentioned(end)) starts.insert(starts.begin(), *start);
    }
    std::erase_if(starts, [&](const Start& start) { return start.point == end; });
    std::ranges::stable_sort(starts, {}, [&](const Start& start) {
      return std::pair(-start.probability, end ? miss_of(start.point, *end) : 0);
    });
    if (starts.empty() || starts.front().probability == 0 || (!end && !host_)) return;
    if (!end) {
      const bool is_present = parse_.governing_tense(*host().clause) == Tense::kPresent;
      end = PlacedPoint{id_, is_present    ? Point::now()
                             : is_of_verb_ ? Point::end(*host_)
                                           : Point::start(*host_)};
      if (is_present ? !place_now(graph_, id_, fact_)
                     : !place_in_narrative(graph_, *end, fact_.cue))
        return;
    }
    if (starts.front().probability < kWellFounded && fits_a_named_year(*end)) return;
    add(starts.front().point, *end, starts.front().probability);
    // Any other date in the holder's life may be meant, if it fits the length exactly.
    const Extent exact = exact_extent(meaning_).value_or(fact_.gap);
    for (const Start& other : std::span(starts).subspan(1))
      graph_.add_alternative(other.point, *end, other.probability > 0 ? fact_.gap : exact);
  }

  FactGraph& graph_;
  SentenceId id_;
  const Fact& fact_;
  const Parse& parse_;
  const SentenceFacts& facts_;
  const Meaning& meaning_;
  std::optional<OccurrenceId> host_;  // The clause that the length measures or stands in.
  bool is_of_verb_ = false;           // The length measures `host_`.
};

}  // namespace

void place_unanchored_lengths(FactGraph& graph, SentenceId id) {
  for (const Note& note : graph.own_notes({NoteKey::Kind::kUnanchoredLength}))
    UnanchoredLength(graph, id, graph.facts(id).facts[note.number]).place();
}

}  // namespace thence
