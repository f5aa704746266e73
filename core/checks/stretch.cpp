#include "checks/stretch.h"

#include <array>

#include "base/words.h"
#include "checks/dating.h"
#include "checks/voice.h"
#include "discourse/identity.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

struct Bookends {
  std::string_view opening;
  std::string_view closing;
};

constexpr auto kBookends = std::to_array<Bookends>({
    {"begin*|began|begun|start*|commenc*|open|opens|opened|opening|effect|effective|out|off|"
     "launched|from|since",
     "end|ends|ended|ending|finish*|expir*|terminat*|close|closes|closed|closing|conclud*|"
     "completed|ceased|stopped|lifted|off|resolved|until|till|through"},
    {"joined|hired|appointed|elected|office|enrolled|admitted|arrived|arrive|arrives",
     "left|leave|leaves|retired|resigned|down|graduated|discharged|departed"},
    {"depart*|left|leave|leaves|sailed|sail|out|off",
     "arrive*|land|lands|landed|return*|docked|reached"},
    {"married", "divorced|separated"},
    {"founded|formed|established", "dissolved|disbanded|closed|abolished"},
});

// The word that says what happens at a time, and the clause that it is in.
struct Cue {
  TokenId word = 0;
  std::optional<ClauseId> clause;
};

std::optional<Cue> cue_of(const Draft& draft, TimeId id) {
  const Parse& parse = draft.parse_of(id);
  TokenId at = draft.tokens(id).start - 1;
  if (is_one_of(parse.folded(at), {"until", "till", "through", "from", "since"}))
    return Cue{at, parse.words[at].clause};
  // "Until her death in 1965".
  if (reads_up_to(parse, at + 1, "until|till his|her|its|their|my * in|on"))
    return Cue{at - 3, parse.words[at - 3].clause};
  if (const auto clause = clause_dated(draft, id)) {
    const TokenId verb = parse.clauses[*clause].verb;
    return Cue{is_any(parse.folded(verb + 1), "out|off|down|effect|office|sail") ? verb + 1 : verb,
               clause};
  }
  while (at < parse.size() && is_one_of(parse.folded(at), {"on", "in", "at", ":", "date", "of"}))
    --at;
  if (at >= parse.size()) return std::nullopt;
  return Cue{at, parse.words[at].clause};
}

bool is_pronoun(std::string_view word) {
  return is_one_of(word, {"it", "he", "she", "they", "we", "i"});
}

// "Work began in May and ended in June", but not "work began in May and the strike ended in June".
bool is_about_the_same(const Draft& draft, TimeId start, const Cue& opening, TimeId end,
                       const Cue& closing) {
  const Parse& first = draft.parse_of(start);
  const Parse& second = draft.parse_of(end);
  if (closing.clause && (&first != &second || closing.clause != opening.clause)) {
    const auto object = second.child(second.clauses[*closing.clause].predicate, Relation::kObj);
    const bool own_object =
        object && *object < draft.tokens(end).start && second.folded(*object) != "it";
    if (own_object && second.folded(closing.word) != "reached") return false;
  }
  if (const auto joint = draft.between(start, end)) {
    const TokenRange lead{joint->start, std::max(closing.word, joint->start)};
    if (is_one_of(second.folded(closing.word), {"until", "till", "through"})) {
      if (lead.empty() && first.folded(opening.word) == "from") return true;
      return reads_as(
          second, lead,
          ",? and? will|shall? ran|run|runs|running|last*|continu*|went|stayed|remained|served on? "
          "for? *? *? *? *? ,?");
    }
    return reads_as(second, lead,
                    ",|;? and|but? it|he|she|they|we|i? will|shall|was|were|is|had? "
                    "be|finally|then|stepped|called|eventually?");
  }
  // The lines of a form: "Start date: …", "End date: …".
  if (draft.word_before(start) == ":" && draft.word_before(end) == ":")
    return opening.word == closing.word && opening.word < 2;
  if (!opening.clause || !closing.clause || !is_main_line(first, *opening.clause) ||
      second.words[closing.word].pos != Pos::kVerb)
    return false;
  const auto a = subject_of(first, *opening.clause);
  const auto b = subject_of(second, *closing.clause);
  if (!a || !b || !draft.in_one_paragraph(draft.time(start).sentence, draft.time(end).sentence))
    return false;
  return is_pronoun(second.folded(*b))
             ? first.clauses.size() == 1 || first.folded(*a) == second.folded(*b)
             : first.folded(*a) == second.folded(*b) && second.folded(*b - 1) == "the";
}

bool is_told(const Draft& draft, TimeId start, TimeId end) {
  if (draft.time(start).sentence + 1 < draft.time(end).sentence || draft.time(start).range_start ||
      draft.role(end).starts_range)
    return false;
  const auto closing = cue_of(draft, end);
  if (!closing) return false;
  std::optional<Cue> opening;
  for (const Bookends& pair : kBookends) {
    if (!is_any(draft.parse_of(end).folded(closing->word), pair.closing)) continue;
    if (!opening) opening = cue_of(draft, start);
    if (opening && is_any(draft.parse_of(start).folded(opening->word), pair.opening)) {
      return is_about_the_same(draft, start, *opening, end, *closing) &&
             (!closing->clause || is_factual(draft.parse_of(end), *closing->clause));
    }
  }
  return false;
}

}  // namespace

std::vector<Stretch> find_stretches(const Draft& draft, SentenceId sentence) {
  std::vector<Stretch> stretches;
  if (draft.times_in(sentence).empty()) return stretches;
  std::optional<TimeId> previous;
  for (const TimeId id : draft.times_in(back_from(sentence, 1), sentence)) {
    const Time& time = draft.time(id);
    if (!time.calendar) continue;
    // "1986/87" is the name of one year.
    if (time.range_start && draft.parse_of(id).text[time.expression->span.start - 1] == '/')
      continue;
    const std::optional<TimeId> start = std::exchange(previous, id);
    if (time.sentence != sentence) continue;
    if (time.range_start) {
      const bool between = draft.word_before(*time.range_start) == "between";
      stretches.push_back(
          {*time.range_start, id, between ? Stretch::Kind::kBetween : Stretch::Kind::kRange});
    } else if (start && is_told(draft, *start, id)) {
      stretches.push_back({*start, id, Stretch::Kind::kTold});
    }
  }
  return stretches;
}

TokenId opener_of(const Draft& draft, const Stretch& stretch) {
  return draft.tokens(stretch.start).start -
         is_one_of(draft.word_before(stretch.start), {"from", "between"});
}

}  // namespace thence::checks
