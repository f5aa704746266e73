#include "ide/date_rewrites.h"

#include "base/capitalized.h"
#include "base/words.h"
#include "calendar/english_names.h"
#include "ide/descriptions.h"
#include "ide/replacement_date.h"
#include "syntax/verbs.h"

namespace thence::ide {
namespace {

// A date, and the preposition that makes an adverb of it.
struct DatePhrase {
  std::string noun;
  std::string preposition;

  std::string adverb() const { return preposition + " " + noun; }
};

std::optional<DatePhrase> phrase_for(const std::optional<CalendarTime>& time,
                                     std::optional<DateForm> style) {
  if (!time || !interval_of(*time) || time->grain < Grain::kPartOfDay ||
      time->part_of_day == PartOfDay::kDaytime) {
    return std::nullopt;
  }
  return DatePhrase{written_in(style, *time), std::string(preposition_for(time->grain))};
}

// Builds edits to one sentence, and refuses those that would break its markup.
class SentenceEditor {
 public:
  SentenceEditor(const Analysis& analysis, SentenceId id)
      : parse(analysis.parse(id)), analysis_(analysis), sentence_(analysis.sentences[id]) {}

  const Parse& parse;

  // A token outside the sentence counts as punctuation.
  Pos pos(TokenId id) const { return id < parse.size() ? parse.words[id].pos : Pos::kPunct; }

  // A quotation is someone else's words, and a heading has capitals of its own.
  bool may_change(TokenId id) const {
    return !sentence_.is_quoted(id) && sentence_.block->kind != BlockKind::kHeading;
  }

  bool opens_sentence(TokenId id) const {
    return id == 0 || (id == 1 && pos(0) == Pos::kPunct && pos(1) != Pos::kPunct);
  }

  // Nothing where markup lies among the tokens, which the edit would break.
  std::optional<Edit> replace(TokenRange tokens, std::string text) const {
    if (!sentence_.block->accepts(text)) return std::nullopt;
    const Range range = sentence_.range(tokens);
    if (is_link_label(range)) return std::nullopt;
    std::string source;
    for (const char c : analysis_.text(range)) {
      if (!is_blank(c) || !source.ends_with(' ')) source += is_blank(c) ? ' ' : c;
    }
    if (source != slice(parse.text, parse.span(tokens))) return std::nullopt;
    // Keep a capital that is not a name's even after the first token, since a label before the
    // sentence may be parsed as part of it.
    const bool is_name = pos(tokens.start) == Pos::kPropn || !is_ascii_upper(source[0]);
    const bool capital = (opens_sentence(tokens.start) || !is_name) && !is_ascii_lower(source[0]);
    return Edit{range, capital ? capitalized(std::move(text)) : std::move(text)};
  }

  std::optional<Rewrite> rewrite(TokenRange tokens, const std::string& date) const {
    // Two numbers in a row need a comma, and only an opening phrase can take one.
    const bool runs_on = pos(tokens.end) == Pos::kNum || pos(tokens.end) == Pos::kSym;
    if (runs_on && !opens_sentence(tokens.start - has_preposition(tokens))) return std::nullopt;
    auto edit = replace(tokens, runs_on ? date + "," : date);
    if (!edit) return std::nullopt;
    return Rewrite{date, {std::move(*edit)}};
  }

  // Whether words put before the token would fall outside any link or emphasis that it opens.
  bool follows_space(TokenId id) const {
    const std::uint32_t start = sentence_.range(id).start;
    return start == 0 || is_blank(analysis_.source[start - 1]);
  }

  // Whether the token before these is their preposition, and not the verb's particle.
  bool has_preposition(TokenRange tokens) const {
    if (tokens.start == 0) return false;
    const Word& before = parse.words[tokens.start - 1];
    return is_one_of(before.relation, {Relation::kCase, Relation::kMark}) &&
           tokens.contains(before.head);
  }

 private:
  // Whether the range is in a Markdown reference link such as "[last year]", whose words are also
  // the key to its address.
  bool is_link_label(Range range) const {
    const std::string_view source = analysis_.source;
    const std::size_t open = source.find_last_of("[]\n", range.start);
    const std::size_t close = source.find_first_of("[]\n", range.end);
    if (open == std::string_view::npos || close == std::string_view::npos) return false;
    const std::string_view rest = source.substr(close);
    return source[open] == '[' && rest.starts_with(']') && !rest.starts_with("](") &&
           (!rest.starts_with("][") || rest.starts_with("][]"));
  }

  const Analysis& analysis_;
  const PlacedSentence& sentence_;
};

// Whether the token is a preposition that takes a date of any grain: "since 1974", "since 5 March
// 1974".
bool takes_any_date(const Parse& parse, TokenId id) {
  const std::string_view word = parse.folded(id);
  return is_one_of(word, {"since", "until", "till", "by", "before", "after", "from"}) ||
         (word == "to" && is_one_of(parse.folded(id - 1), {"up", "prior", "compared"})) ||
         (word == "with" && parse.folded(id - 1) == "compared");
}

// How a sentence's first word is written once it is no longer first. Nothing if its capital is in
// doubt, as with "French" and "Fresh".
std::optional<std::string> inside_sentence(const SentenceEditor& editor, TokenId id) {
  std::string word(editor.parse.written(id));
  if (editor.pos(id) == Pos::kPropn || word == "I" || is_ascii_digit(word[0]) ||
      std::any_of(word.begin() + 1, word.end(), is_ascii_upper)) {
    return word;
  }
  const bool common =
      is_one_of(editor.pos(id), {Pos::kDet, Pos::kPron, Pos::kNum}) ||
      (editor.pos(id) == Pos::kNoun && !is_ascii_upper(editor.parse.written(id + 1)[0]));
  if (!common || !is_ascii_letter(word[0])) return std::nullopt;
  word[0] = ascii_lower(word[0]);
  return word;
}

// "He was then mayor" becomes "In 1974 he was mayor", and "who was then" "who in 1974 was".
std::optional<Rewrite> move_to_front(const SentenceEditor& editor, TokenId then,
                                     const DatePhrase& date) {
  const Parse& parse = editor.parse;
  if (!parse.words[then].clause) return std::nullopt;
  const Clause& clause = parse.clauses[*parse.words[then].clause];
  if (!clause.subject || !clause.finite || editor.pos(then + 1) == Pos::kPunct) return std::nullopt;
  const TokenRange subject = parse.subtree(*clause.subject);
  if (subject.end >= then) return std::nullopt;
  for (TokenId id = subject.end; id < then; ++id) {
    if (editor.pos(id) != Pos::kAux && id != clause.verb) return std::nullopt;
  }

  const TokenId first = subject.start;
  std::optional<Edit> front;
  if (subject.size() == 1 && clause.type == ClauseType::kRelative) {
    if (!is_one_of(parse.folded(first), {"who", "which", "that"})) return std::nullopt;
    if (!editor.follows_space(subject.end)) return std::nullopt;
    front = editor.replace(subject, std::string(parse.written(first)) + " " + date.adverb());
  } else if (editor.follows_space(first)) {
    std::optional<std::string> word(parse.written(first));
    if (editor.opens_sentence(first)) {
      word = inside_sentence(editor, first);
    } else if (!is_one_of(parse.folded(first - 1), {"and", "but", "that", "because", ";"})) {
      return std::nullopt;
    }
    if (!word) return std::nullopt;
    // Without a comma, a number or a name would run on from the date.
    const bool comma = !is_ascii_lower((*word)[0]) || date.preposition == "on";
    front = editor.replace({first, first + 1}, date.adverb() + (comma ? ", " : " ") + *word);
  }
  auto removal = editor.replace({then - 1, then + 1}, "");
  if (!front || !removal) return std::nullopt;
  removal->range.start += parse.tokens[then - 1].span.size();
  return Rewrite{date.adverb(), {std::move(*front), std::move(*removal)}};
}

std::optional<Rewrite> rewrite_then(const SentenceEditor& editor, TokenId then,
                                    const DatePhrase& date, bool dated_in_sentence) {
  const Parse& parse = editor.parse;
  const TokenRange word{then, then + 1};
  const std::string_view before = parse.folded(then - 1);
  const std::string_view after = parse.folded(then + 1);
  const bool precedes_noun = is_one_of(editor.pos(then + 1), {Pos::kNoun, Pos::kPropn, Pos::kAdj});
  // "It was then that" stresses the time, which moving it would undo.
  if (after == "-" || after == "that" || parse.folded(then + 2) == "there" ||
      parse.folded(then - 2) == "there") {
    return std::nullopt;
  }
  if (takes_any_date(parse, then - 1) || before == "between") {
    // In "by then president Ford", the preposition is the noun's.
    const bool opens = editor.opens_sentence(then - 1) && editor.has_preposition(word);
    return precedes_noun && !opens ? std::nullopt : editor.rewrite(word, date.noun);
  }
  if (dated_in_sentence || editor.pos(then - 1) == Pos::kAdp ||
      is_one_of(before, {"just", "right", "and", "or", "but"})) {
    return before == "back" ? editor.rewrite(word, date.adverb()) : std::nullopt;
  }
  const bool ends_clause = editor.pos(then + 1) == Pos::kPunct ||
                           is_one_of(after, {"and", "but", "than", "because", "as"});
  const bool opens_apposition = before == "," && is_one_of(after, {"a", "an", "the"}) &&
                                parse.words[parse.words[then].head].relation == Relation::kAppos;
  if (before == "back" || (is_one_of(before, {"only", "even"}) && !precedes_noun) ||
      (ends_clause && before != ",") || opens_apposition || editor.opens_sentence(then)) {
    return editor.rewrite(word, date.adverb());
  }
  return move_to_front(editor, then, date);
}

// What kind of phrase a relative time is, which decides the preposition that its date needs.

enum class Shape : std::uint8_t {
  kOther,
  kName,    // "Tuesday", "March": may follow "on" or "in".
  kNoun,    // "that year", "the next day": likewise.
  kAdverb,  // "yesterday", "last week", "two days later": an "on" before it is the verb's.
};

Shape shape_of(const Parse& parse, TokenRange tokens) {
  const std::string_view first = parse.folded(tokens.start);
  const std::string_view last = parse.folded(tokens.end - 1);
  if (tokens.size() == 3 && is_one_of(last, {"ago", "later", "earlier"}) &&
      (parse.words[tokens.start].pos == Pos::kNum || is_one_of(first, {"a", "an"}))) {
    return Shape::kAdverb;
  }
  // "This period" is longer than the date that it counts from.
  if (is_ascii_digit(last[0]) || parse.words[tokens.end - 1].pos == Pos::kNum ||
      is_one_of(last, {"period", "time", "era", "point", "stage", "moment"})) {
    return Shape::kOther;
  }
  if (tokens.size() == 3 && first == "the" &&
      is_one_of(parse.folded(tokens.start + 1), {"next", "following", "previous"})) {
    return Shape::kNoun;
  }
  if (tokens.size() > 2) return Shape::kOther;
  if (weekday_named(first) || (tokens.size() == 1 && month_named(first))) return Shape::kName;
  if (is_one_of(first, {"this", "that"})) return Shape::kNoun;
  return is_one_of(first, {"yesterday", "today", "tonight", "tomorrow", "last", "next"})
             ? Shape::kAdverb
             : Shape::kOther;
}

// Whether another time stands right beside this one, so that neither can be changed alone: "Monday
// to Friday", "a year ago today", "5 and 6 March".
bool adjoins_another_time(const Analysis& analysis, const Time& time) {
  constexpr TokenId kNear = 1;
  const TokenRange tokens = time.expression->tokens;
  for (const Time& other : analysis.times_in(time.sentence)) {
    const TokenRange theirs = other.expression->tokens;
    if (&other != &time && theirs.start <= tokens.end + kNear &&
        tokens.start <= theirs.end + kNear) {
      return true;
    }
  }
  return false;
}

// Whether a noun phrase that follows the verb may be its object: "remember last Tuesday".
bool may_want_object(const Parse& parse, const Clause& clause, TokenRange time) {
  const auto has = [&](Relation relation) {
    const auto child = parse.child(clause.predicate, relation);
    return child && !time.contains(*child);
  };
  if (clause.passive || has(Relation::kObj) || has(Relation::kCcomp)) return false;
  const Verb verb = look_up_verb(parse.folded(clause.verb));
  // A verb such as "end" may take the time as its object: "The firm ended last year with a loss."
  if (parse.words[clause.verb].event == EventClass::kAspectual)
    return parse.words[std::min(time.end, parse.size() - 1)].pos != Pos::kPunct;
  return !verb.reporting &&
         (verb.stative || !is_one_of(verb.field, {VerbField::kChange, VerbField::kMotion,
                                                  VerbField::kContact, VerbField::kCompetition}));
}

// Whether the phrase says when its clause happens. The parser labels nearly every time that way, so
// this also checks that the clause is complete without it.
bool is_adverbial(const Parse& parse, TokenRange tokens) {
  const Word& head = parse.words[parse.head_of(tokens)];
  if (!head.clause || !is_one_of(head.relation, {Relation::kOblUnmarked, Relation::kAdvmod,
                                                 Relation::kNmodUnmarked, Relation::kObl}))
    return false;
  const Clause& clause = parse.clauses[*head.clause];
  // Before the verb it may be the subject: "Last year saw record sales."
  if (tokens.end <= clause.verb)
    return clause.subject ? *clause.subject < clause.verb && !tokens.contains(*clause.subject)
                          : !clause.finite || clause.type == ClauseType::kGapped;
  const bool is_noun_phrase = parse.words[tokens.end - 1].pos != Pos::kAdv;
  return !is_noun_phrase || tokens.start != clause.verb + 1 ||
         !may_want_object(parse, clause, tokens);
}

std::optional<Rewrite> rewrite_time(const SentenceEditor& editor, TokenRange tokens,
                                    const DatePhrase& date) {
  const Parse& parse = editor.parse;
  const Shape shape = shape_of(parse, tokens);
  const std::string_view before = parse.folded(tokens.start - 1);
  const Word& head = parse.words[parse.head_of(tokens)];
  if (shape == Shape::kOther ||
      is_one_of(parse.folded(tokens.end), {"'s", "'", "-", "than", "of", "before", "after"})) {
    return std::nullopt;
  }
  // Beside the present tense, "today" mostly means "nowadays".
  if (parse.folded(tokens.start) == "today" &&
      (!head.clause || parse.governing_tense(*head.clause) == Tense::kPresent)) {
    return std::nullopt;
  }
  if (editor.has_preposition(tokens)) {
    if (takes_any_date(parse, tokens.start - 1) || is_one_of(before, {"of", "for", "during"})) {
      return editor.rewrite(tokens, date.noun);
    }
    if (before != date.preposition || shape == Shape::kAdverb) return std::nullopt;
    return editor.rewrite(tokens, date.noun);
  }
  if (is_one_of(editor.pos(tokens.start - 1), {Pos::kAdp, Pos::kDet, Pos::kSconj}) ||
      is_one_of(before, {"-", "'s", "early", "earlier", "late", "later", "about", "nearly",
                         "almost", "over", "just", "only", "some", "all"})) {
    return std::nullopt;
  }
  // A month never stands alone as an adverb, as a weekday does.
  if (is_adverbial(parse, tokens) && !month_named(parse.folded(tokens.start))) {
    return editor.rewrite(tokens, date.adverb());
  }
  if (head.relation == Relation::kNsubj && shape != Shape::kName && tokens.start == 0 &&
      editor.pos(tokens.end) == Pos::kAux) {
    return editor.rewrite(tokens, date.noun);
  }
  return std::nullopt;
}

// Whether the sentence already gives the date, as "two years later, in 1995," does.
bool is_also_written(const Analysis& analysis, const Time& time) {
  const Interval own = *interval_of(*time.calendar);
  return std::ranges::any_of(analysis.times_in(time.sentence), [&](const Time& other) {
    const bool is_written = other.origin == Origin::kNone || other.written.month;
    if (&other == &time || !is_written || !other.calendar) return false;
    const auto theirs = interval_of(*other.calendar);
    return theirs && (own.contains(*theirs) || theirs->contains(own));
  });
}

}  // namespace

std::optional<Rewrite> make_explicit(const Analysis& analysis, const Then& then,
                                     std::optional<DateForm> style) {
  const auto date = phrase_for(replacement_date(analysis, then), style);
  const SentenceEditor editor(analysis, then.place.sentence);
  if (!date || !editor.may_change(then.place.token)) return std::nullopt;
  const bool is_dated =
      std::ranges::any_of(analysis.times_in(then.place.sentence),
                          [](const Time& time) { return time.calendar.has_value(); });
  return rewrite_then(editor, then.place.token, *date,
                      is_dated || then.antecedent->word.sentence == then.place.sentence);
}

std::optional<Rewrite> make_explicit(const Analysis& analysis, const Time& time,
                                     std::optional<DateForm> style) {
  const auto date = phrase_for(replacement_date(analysis, time), style);
  const SentenceEditor editor(analysis, time.sentence);
  const TokenRange tokens = time.expression->tokens;
  if (!date || !editor.may_change(tokens.start) || adjoins_another_time(analysis, time) ||
      is_also_written(analysis, time)) {
    return std::nullopt;
  }
  return rewrite_time(editor, tokens, *date);
}

std::vector<Edit> make_all_explicit(const Analysis& analysis) {
  const auto style = usual_style(analysis);
  std::vector<Rewrite> rewrites;
  const auto collect = [&](const auto& items) {
    for (const auto& item : items) {
      auto rewrite = make_explicit(analysis, item, style);
      if (rewrite) rewrites.push_back(std::move(*rewrite));
    }
  };
  collect(analysis.thens);
  collect(analysis.times);
  std::sort(rewrites.begin(), rewrites.end(), [](const Rewrite& a, const Rewrite& b) {
    return a.edits.front().range < b.edits.front().range;
  });
  std::vector<Edit> edits;
  for (const Rewrite& rewrite : rewrites) {
    if (!edits.empty() && edits.back().range.end > rewrite.edits.front().range.start) continue;
    edits.insert(edits.end(), rewrite.edits.begin(), rewrite.edits.end());
  }
  return edits;
}

std::optional<Rewrite> restyle(const Analysis& analysis, const Time& time, DateForm style) {
  const auto day = written_day(analysis, time);
  if (!day || day->style == style || time.impossible || adjoins_another_time(analysis, time) ||
      (style == DateForm::kIso && !day->has_year)) {
    return std::nullopt;
  }
  const SentenceEditor editor(analysis, time.sentence);
  // In "the 5 March vote" and "the March 5, 2024, vote", the article and the commas belong to the
  // noun phrase, so the date is left alone.
  const std::string_view before = editor.parse.folded(day->tokens.start - 1);
  const bool has_article = editor.parse.folded(day->tokens.start) == "the";
  const bool precedes_noun = is_one_of(editor.pos(day->tokens.end), {Pos::kNoun, Pos::kPropn});
  if (!editor.may_change(day->tokens.start) || (has_article && precedes_noun) ||
      (editor.parse.folded(day->tokens.end) == "," && is_one_of(before, {"the", "a", "its"}))) {
    return std::nullopt;
  }
  CalendarTime date = day_of(*time.calendar);
  if (!day->has_year) date.year.reset();
  auto rewrite = editor.rewrite(day->tokens, written_in(style, date));
  if (rewrite)
    rewrite->guessed = time.order_unsettled || (day->has_year && time.basis == Basis::kGuessed);
  return rewrite;
}

}  // namespace thence::ide
