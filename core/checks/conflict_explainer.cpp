#include "checks/conflict_explainer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/capitalized.h"
#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/fixes/time_fixes.h"
#include "chronology/windows.h"
#include "entities/join_at.h"
#include "facts/person_words.h"

namespace thence::checks {
namespace {

// A day may have been widened by one to either side, for the time zone or a day's delay in print.
bool is_one_day(const Limits& limits) {
  return limits.earliest && limits.latest && *limits.latest - *limits.earliest <= 3 * kSecondsInDay;
}

using Kind = Fact::Kind;

// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

// Shifts a date that may lack its year or month, such as "5 March" or "Monday". The missing fields
// are filled in from a non-leap year, and removed again afterwards.
CalendarTime moved(const CalendarTime& date, int amount, Grain unit) {
  if (date.year) return shifted(date, amount, unit);
  constexpr int kStartsOnMonday = 2001;
  CalendarTime whole = date;
  whole.year = kStartsOnMonday;
  whole.month = date.month.value_or(1);
  if (date.grain <= Grain::kDay)
    whole.day = date.day.value_or(static_cast<int>(date.weekday.value_or(Weekday::kMonday)));
  whole.weekday.reset();
  CalendarTime result = shifted(whole, amount, unit);
  if (date.weekday) result.weekday = weekday_of(result);
  result.year.reset();
  if (!date.month) result.month.reset();
  if (!date.day) result.day.reset();
  return result;
}

std::optional<Distance> distance_in(const Conflict& conflict, Grain grain) {
  const Unit unit = grain < Grain::kDay     ? Unit::kSecond
                    : grain < Grain::kMonth ? Unit::kDay
                                            : Unit::kDate;
  const auto gap = implied_gap(conflict, unit);
  if (!gap || gap->least <= -kUnbounded || gap->most >= kUnbounded) return std::nullopt;
  const double size =
      unit == Unit::kDate
          ? std::round(seconds_in(grain) / seconds_in(Grain::kMonth)) * double{kDatesInMonth}
          : seconds_in(grain) / (unit == Unit::kDay ? seconds_in(Grain::kDay) : 1);
  const double least = static_cast<double>(gap->least) / size;
  const double most = static_cast<double>(gap->most) / size;
  if (std::abs(least) > 1e6 || most - least > (grain == Grain::kYear ? 1e6 : 2.1))
    return std::nullopt;
  // A wide range is narrowed, since each of two dates at this grain may be off by almost one unit.
  if (most - least > 2.1)
    return Distance{grain, static_cast<int>(std::lround(least + 0.5)),
                    static_cast<int>(std::lround(most - 0.5))};
  const double middle = (least + most) / 2;
  const int count = static_cast<int>(std::lround(middle));
  return Distance{grain, count, count, std::abs(middle - count) > 0.1};
}

}  // namespace

std::string Distance::words() const {
  const auto [low, high] = std::minmax({std::abs(least), std::abs(most)});
  const std::string amount =
      low == high ? fmt::format("{}{}", rounded ? "about " : "", low)
                  : fmt::format("{} {} {}", low, high == low + 1 ? "or" : "to", high);
  return fmt::format("{} {}{}", amount, name(unit), high == 1 ? "" : "s");
}

Range ConflictExplainer::range(const PlacedFact& fact) const {
  return context_.sentence(fact.sentence).range(fact.cue);
}

std::string_view ConflictExplainer::words(const PlacedFact& fact) const {
  const Parse& parse = context_.parse(fact.sentence);
  return slice(parse.text, parse.span(fact.cue));
}

std::optional<TimeId> ConflictExplainer::time_of(PlacedPoint point) const {
  if (point.point.kind != Point::Kind::kTime) return std::nullopt;
  return context_.passage().first_time(point.sentence) + point.point.index;
}

std::optional<TimeId> ConflictExplainer::length() const {
  const Fact* stated = main().stated;
  return stated && stated->length ? time_of({main().sentence, Point::time(*stated->length)})
                                  : std::nullopt;
}

std::optional<TimeId> ConflictExplainer::time_at(NodeId node) const {
  std::vector<NodeId> same{node};
  for (std::size_t next = 0; next < same.size(); ++next) {
    for (const PlacedFact& fact : conflict_.facts) {
      const Constraint& each = fact.constraint;
      if (&fact == &main() || (each.from != same[next] && each.to != same[next])) continue;
      if (each.is_window && time_of(fact.to)) return time_of(fact.to);
      const NodeId other = each.from == same[next] ? each.to : each.from;
      const bool is_bounded_link =
          fact.kind <= Kind::kSame && each.gap.least > -kUnbounded && each.gap.most < kUnbounded;
      // Date facts are followed even when open-ended, so "by 1990" is named by its bound, 1990.
      if ((is_bounded_link || fact.kind == Kind::kDate) && std::ranges::count(same, other) == 0)
        same.push_back(other);
    }
  }
  return std::nullopt;
}

std::string ConflictExplainer::event_words(PlacedPoint point) const {
  const Parse& parse = context_.parse(point.sentence);
  switch (point.point.kind) {
    case Point::Kind::kTime:
      return fmt::format(R"("{}")", context_.prose(*time_of(point)));
    case Point::Kind::kNow:
      return "the time of writing";
    case Point::Kind::kBirth:
      return fmt::format("the {} of {}", is_person(point) ? "birth" : "founding", owner_of(point));
    case Point::Kind::kDeath:
      return fmt::format("the death of {}", owner_of(point));
    default:
      return fmt::format(
          R"("{}")",
          parse.written(
              context_.analysis().facts(point.sentence).occurrences[point.point.index].word));
  }
}

std::string ConflictExplainer::when(NodeId node) const {
  if (const auto time = time_at(node)) return std::string(context_.prose(*time));
  const auto fact = std::ranges::find_if(conflict_.facts, [&](const PlacedFact& each) {
    return each.constraint.from == node || each.constraint.to == node;
  });
  const PlacedPoint point = fact->constraint.to == node ? fact->to : fact->from;
  const Limits limits = implied_limits(conflict_, node);
  if (!limits.earliest || !limits.latest) return event_words(point);
  if (point.point.kind == Point::Kind::kNow) {
    const CalendarTime day =
        thence::time_at(std::midpoint(*limits.earliest, *limits.latest), Grain::kDay);
    const bool is_documents = context_.now() && day_of(*context_.now()) == day;
    return fmt::format("the {} date ({})",
                       is_documents || day == context_.passage().today() ? "document's" : "entry's",
                       describe(day));
  }
  if (is_one_day(limits))
    return describe(thence::time_at(std::midpoint(*limits.earliest, *limits.latest), Grain::kDay));
  std::string first = describe(thence::time_at(*limits.earliest, Grain::kYear));
  const std::string last = describe(thence::time_at(*limits.latest, Grain::kYear));
  if (first == last) return first;
  const bool adjacent =
      unit_number(Unit::kYear, *limits.latest) == unit_number(Unit::kYear, *limits.earliest) + 1;
  return adjacent
             ? fmt::format("{} or {}", first, last)
             : fmt::format("about {}",
                           describe(thence::time_at(std::midpoint(*limits.earliest, *limits.latest),
                                                    Grain::kYear)));
}

std::string ConflictExplainer::at(NodeId node) const {
  std::string date = when(node);
  const auto time = time_at(node);
  if (!time) {
    const bool is_date = is_ascii_digit(date.back()) || date.ends_with("BC");
    const bool is_day = date.ends_with(')') || is_one_day(implied_limits(conflict_, node));
    return (is_day ? "on " : is_date ? "in " : "at ") + date;
  }
  if (context_.time(*time).meaning().form == Meaning::Form::kOffset) return date;
  const Grain grain = context_.time(*time).calendar->grain;
  return (grain < Grain::kPartOfDay ? "at " : grain <= Grain::kDay ? "on " : "in ") + date;
}

bool ConflictExplainer::is_person(PlacedPoint point) const {
  const Analysis& analysis = context_.analysis();
  const Join* join = join_at(analysis.entities, analysis.facts(point.sentence),
                             {point.sentence, point.point.index});
  return !join || analysis.entities.all()[join->entity].kind == EntityKind::kPerson;
}

std::optional<std::string_view> ConflictExplainer::guessed_pronoun_for(PlacedPoint point) const {
  const auto guess = std::ranges::find(conflict_.facts, Basis::kGuessed, &PlacedFact::basis);
  if (std::ranges::count(conflict_.facts, Basis::kGuessed, &PlacedFact::basis) != 1 ||
      guess->kind != Kind::kJoin || guess->to != point)
    return std::nullopt;
  const std::string word = lower_case(words(*guess));
  if (is_one_of(word, {"he", "his", "him"})) return "he";
  return is_one_of(word, {"she", "her"}) ? std::optional("she") : std::nullopt;
}

std::string ConflictExplainer::owner_of(PlacedPoint point) const {
  const Analysis& analysis = context_.analysis();
  const TokenId token = point.point.index;
  if (token == kRecord) {
    const auto named = std::ranges::find_if(conflict_.facts, [](const PlacedFact& fact) {
      return fact.kind == Kind::kJoin && fact.to.point.index != kRecord;
    });
    return named == conflict_.facts.end() ? "this person" : owner_of(named->to);
  }
  const Join* join =
      join_at(analysis.entities, analysis.facts(point.sentence), {point.sentence, token});
  if (!join) return std::string(context_.parse(point.sentence).written(token));
  const Entity& entity = analysis.entities.all()[join->entity];
  if (!entity.named && singular_pronoun(lower_case(entity.name)) == Pronoun::kI)
    return "the narrator";
  std::string name = entity.name;
  if (!entity.named) name.front() = ascii_lower(name.front());
  return name;
}

std::optional<Distance> ConflictExplainer::distance(Grain unit) const {
  unit = unit > Grain::kMonth ? Grain::kYear : unit;
  std::optional<Distance> distance;
  for (const Grain grain :
       {Grain::kMinute, Grain::kHour, Grain::kDay, Grain::kWeek, Grain::kMonth, Grain::kYear}) {
    if (!distance && grain >= unit && (grain == unit || grain != Grain::kWeek))
      distance = distance_in(conflict_, grain);
  }
  // Prefer a finer unit to a small rounded count: "20 days" says more than "about 1 month".
  for (const Grain grain : {Grain::kMonth, Grain::kDay, Grain::kHour, Grain::kMinute}) {
    if (!distance || grain >= distance->unit || !distance->rounded ||
        (std::abs(distance->most) > 1 && distance->unit != Grain::kHour))
      continue;
    if (const auto finer = distance_in(conflict_, grain)) distance = finer;
  }
  return distance;
}

std::string ConflictExplainer::condition_of(const PlacedFact& fact) const {
  const bool from_story = fact.stated && fact.stated->from.kind == Point::Kind::kStory;
  switch (fact.kind) {
    case Kind::kJoin:
      return lower_case(words(fact)) == lower_case(owner_of(fact.to))
                 ? fmt::format(R"("{}" means the same one each time)", words(fact))
                 : fmt::format(R"("{}" is {})", words(fact), owner_of(fact.to));
    case Kind::kSame:
      if (time_of(fact.from))
        return fmt::format("{} dates {}", event_words(fact.from), event_words(fact.to));
      return fmt::format("{} and {} are one event", event_words(fact.from), event_words(fact.to));
    case Kind::kTime:
      if (!fact.cue.empty() &&
          fact.constraint.gap.most - fact.constraint.gap.least > 366 * kSecondsInDay)
        return fmt::format(R"("{}" is in the year last named)", words(fact));
      return fact.cue.empty()
                 ? "this counts from " + when(fact.constraint.to)
                 : fmt::format(R"("{}" is the one nearest the document's date)", words(fact));
    case Kind::kLife:
      return fact.to.is_of_a_life()
                 ? owner_of(fact.to) + " was alive for " + event_words(fact.from)
                 : fmt::format("{} is told of {}", event_words(fact.to), owner_of(fact.from));
    case Kind::kMilestone:
      return fmt::format("{} gives {}", event_words(fact.from), event_words(fact.to));
    case Kind::kDate:
      // A fact that takes its date from an earlier scene is given some months of slack.
      if (fact.from.sentence != fact.to.sentence && fact.from.point.kind == Point::Kind::kTime &&
          fact.constraint.gap != kSameMoment)
        return "no year has gone by unsaid";
      return fmt::format("{} dates {}", event_words(fact.from), event_words(fact.to));
    case Kind::kAge:
      return fmt::format(R"("{}" holds at {})", words(fact), event_words(fact.to));
    case Kind::kOrder:
      if (from_story && lower_case(words(fact)).starts_with("between"))
        return fmt::format("{} is one of the two", event_words(fact.from));
      if (!fact.stated)
        return fmt::format("{} comes before {}", event_words(fact.from), event_words(fact.to));
      [[fallthrough]];
    default:
      return from_story ? fmt::format(R"("{}" counts from {})", words(fact), event_words(fact.from))
                        : fmt::format(R"("{}" is said of {})", words(fact), event_words(fact.to));
  }
}

void ConflictExplainer::add_related(Diagnostic& found, const PlacedFact& fact) const {
  const auto add = [&](Range where, std::string message) {
    const bool known =
        where == found.range || std::ranges::count(found.related, where, &Related::range) > 0;
    if (!known) found.related.push_back({where, std::move(message)});
  };
  if (fact.cue.empty()) {
    if (fact.to.is_of_a_life()) return;
    const DocumentDate& date = context_.analysis().date;
    if (date.range && date.value == context_.now()) add(*date.range, "The document's date.");
  } else if (fact.kind == Kind::kTime) {
    const auto dates = [&](const PlacedFact& other) {
      return other.from == fact.to && other.kind != Kind::kTime && other.kind <= Kind::kMilestone;
    };
    const auto use = std::ranges::find_if(conflict_.facts, dates);
    const TimeId time = *time_of(fact.to);
    const bool measures = main().kind == Kind::kLength;
    add(range(fact), measures && time == time_at(from()) ? "The start."
                     : measures && time == time_at(to()) ? "The end."
                     : use != conflict_.facts.end() && use->to.point.kind != Point::Kind::kTime
                         ? fmt::format("The date of {}.", event_words(use->to))
                     : time == time_at(from()) ? "It counts from here."
                                               : "The other date.");
  } else if (fact.kind == Kind::kJoin) {
    const std::string owner = owner_of(fact.to);
    if (fact.to.point.index != kRecord && lower_case(words(fact)) != lower_case(owner))
      add(range(fact), fmt::format(R"("{}" is {}{}.)", words(fact),
                                   fact.basis == Basis::kGuessed ? "taken to be " : "", owner));
  } else if (fact.kind == Kind::kSame) {
    for (const PlacedPoint point : {fact.from, fact.to}) {
      if (time_of(point)) continue;
      const TokenId word =
          context_.analysis().facts(point.sentence).occurrences[point.point.index].word;
      add(context_.range({point.sentence, word}), "One of two mentions of an event.");
    }
  } else if (fact.kind >= Kind::kOrder) {
    add(range(fact),
        fact.kind == Kind::kAge      ? "This gives an age."
        : fact.kind == Kind::kLength ? "This gives a length."
        : fact.kind == Kind::kStep   ? "This gives a step."
        : fact.kind == Kind::kTense
            ? (fact.constraint.gap.most >= kUnbounded ? "This looks ahead." : "This looks back.")
            : "This gives the order.");
  }
}

Diagnostic& ConflictExplainer::report(Findings& findings, Range where,
                                      std::string_view message) const {
  std::vector<std::string> conditions;
  std::vector<std::string> steps;
  for (const PlacedFact& fact : conflict_.facts) {
    if (fact.basis == Basis::kGuessed && std::ranges::count(conditions, condition_of(fact)) == 0)
      conditions.push_back(condition_of(fact));
    if (&fact != &main() && fact.stated && fact.kind >= Kind::kOrder)
      steps.push_back(fmt::format(R"("{}")", words(fact)));
  }
  if (!conflict_.firm && conditions.empty()) conditions.push_back(condition_of(main()));
  std::string text = conditions.empty() ? capitalized(std::string(message))
                                        : fmt::format("If {}, {}", listed(conditions), message);
  if (!steps.empty()) text += fmt::format(" That follows from {}.", listed(steps));
  for (const PlacedFact& fact : conflict_.facts) {
    if (fact.kind == Kind::kTime && fact.to.is_of_a_life())
      text += fmt::format(" The settings give {}.", event_words(fact.to));
  }
  if (const PlacedFact* culprit =
          conflict_.culprit ? &conflict_.facts[*conflict_.culprit] : nullptr;
      culprit && !culprit->cue.empty()) {
    where = range(*culprit);
    const std::uint32_t others = conflict_.count - 1;
    text += fmt::format(" {} other {} with this date too.", others,
                        others == 1 ? "statement disagrees" : "statements disagree");
  }
  Diagnostic& found = findings.add(where, std::move(text));
  if (!conflict_.firm) make_question(found);
  for (const PlacedFact& fact : conflict_.facts) add_related(found, fact);
  return found;
}

void ConflictExplainer::offer_dates(Diagnostic& found, int amount, Grain unit, Extent gap) const {
  std::optional<TimeId> previous;
  for (const PlacedFact& fact : conflict_.facts | std::views::reverse) {
    const auto id = fact.kind == Kind::kTime ? time_of(fact.to) : std::nullopt;
    const auto date = id && std::exchange(previous, id) != id
                          ? firm_date(context_.analysis().times, *id)
                          : std::nullopt;
    if (!date || date->grain > unit || (!date->year && unit == Grain::kYear) ||
        context_.time(*id).meaning().form != Meaning::Form::kFields)
      continue;
    // A fix must not move a past date into the future.
    const auto is_to_come = [&](const CalendarTime& time) {
      const auto now = context_.now() ? interval_of(*context_.now()) : std::nullopt;
      const auto then = interval_of(time);
      return now && then && now->before(*then);
    };
    for (const int shift : {amount, -amount}) {
      const CalendarTime wanted = moved(*date, shift, unit);
      const auto windows =
          windows_of(wanted, fact.constraint.to, context_.time(*id).meaning().am_pm_unknown);
      if (windows.empty() || (is_to_come(wanted) && !is_to_come(*date)) ||
          !is_resolved_by(conflict_, fact.constraint.to, windows, gap))
        continue;
      offer(found, change_time(context_, *id, wanted));
      break;
    }
  }
}

}  // namespace thence::checks
