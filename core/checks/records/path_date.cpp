#include "checks/records/path_date.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "calendar/english_names.h"
#include "checks/records/stamp.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

// How many parts of the path are read. "2024/03/12/launch.md" has four.
constexpr std::size_t kNearestParts = 4;
// A dated folder is ignored if more than this many undated parts of the path follow it.
constexpr int kMostUndatedParts = 2;

// A run of digits or of letters.
struct Piece {
  std::size_t digits = 0;
  int number = 0;
  std::optional<int> month;  // If the piece is a month's name.

  bool is_year() const { return digits == 4 && number >= 1950 && number < 2100; }
  bool is_small() const { return digits == 1 || digits == 2; }
};

std::vector<Piece> pieces_of(std::string_view part) {
  std::vector<Piece> pieces;
  for (std::size_t at = 0; at < part.size();) {
    const bool digits = is_ascii_digit(part[at]);
    const std::size_t end = skip_while(part, at, digits ? is_ascii_digit : is_ascii_letter);
    const std::string word = lower_case(part.substr(at, end - at));
    int number = 0;
    if (digits) std::from_chars(word.data(), word.data() + word.size(), number);
    if (word.size() == 8 && digits) {
      pieces.insert(pieces.end(),
                    {{4, number / 10000}, {2, number / 100 % 100}, {2, number % 100}});
    } else if (word.size() == 6 && digits && number / 100 > 2012 && number / 100 < 2100 &&
               number % 100 >= 1 && number % 100 <= 12) {
      // A year and a month, as in "202403". Numbers up to "201231" are left out, since they may be
      // a day of 2020.
      pieces.insert(pieces.end(), {{4, number / 100}, {2, number % 100}});
    } else if (digits) {
      pieces.push_back({word.size(), number});
    } else if (!word.empty() && !is_one_of(word, {"st", "nd", "rd", "th"})) {
      pieces.push_back({.month = word.size() < 3 ? std::nullopt : month_named(word)});
    }
    at = std::max(end, at + 1);
  }
  return pieces;
}

// The date in one part of a path, which is a folder's name or the file's.
struct PartDate {
  CalendarTime value;
  std::size_t first = 0;  // The range of pieces that spell it.
  std::size_t end = 0;
};

class Part {
 public:
  explicit Part(std::string_view text) : pieces_(pieces_of(text)) {}

  const std::vector<Piece>& pieces() const { return pieces_; }

  std::optional<PartDate> with_year() const {
    std::optional<PartDate> best;
    for (std::size_t at = 0; at < pieces_.size(); ++at) {
      const auto date = pieces_[at].is_year() ? around_year(at) : std::nullopt;
      if (date && exists(date->value) &&
          (!best || date->end - date->first > best->end - best->first))
        best = date;
    }
    return best;
  }

  // The month or day that this part adds to `above`, the date of the folder that holds it.
  std::optional<PartDate> within(CalendarTime above) const {
    if (above.day) return std::nullopt;
    const auto numbers = std::ranges::count_if(pieces_, &Piece::digits);
    if (pieces_.size() == 1 && pieces_[0].digits == 2) {
      (above.month ? above.day : above.month) = pieces_[0].number;
      return PartDate{above, 0, 1};
    }
    for (std::size_t at = 0; at < pieces_.size(); ++at) {
      if (piece(at).digits == 2 && piece(at + 1).digits == 2 && numbers == 2)
        return PartDate{
            {.year = above.year, .month = piece(at).number, .day = piece(at + 1).number},
            at,
            at + 2};
      // Inside a name with no number, "may" is more likely the verb.
      if (!piece(at).month || (piece(at).month == 5 && at > 0 && numbers == 0)) continue;
      above.month = piece(at).month;
      // Only a number after the month is a day. In "03-march" the number is the month's own.
      if (piece(at + 1).is_small()) above.day = piece(at + 1).number;
      return PartDate{above, at, at + (above.day ? 2 : 1)};
    }
    return std::nullopt;
  }

 private:
  // Returns an empty piece for an index outside the part.
  Piece piece(std::size_t at) const { return at < pieces_.size() ? pieces_[at] : Piece{}; }

  std::optional<PartDate> around_year(std::size_t at) const {
    const int year = piece(at).number;
    const Piece next = piece(at + 1);
    const Piece last = piece(at - 1);
    const Piece first = piece(at - 2);
    const auto month_after = next.is_small() ? std::optional(next.number) : next.month;
    if (month_after && piece(at + 2).is_small())
      return PartDate{
          {.year = year, .month = month_after, .day = piece(at + 2).number}, at, at + 3};
    if (first.month && last.is_small())
      return PartDate{{.year = year, .month = first.month, .day = last.number}, at - 2, at + 1};
    if (last.month && first.is_small() && first.number != *last.month)
      return PartDate{{.year = year, .month = last.month, .day = first.number}, at - 2, at + 1};
    if (last.month) return PartDate{{.year = year, .month = last.month}, at - 1, at + 1};
    if (next.month || (next.digits == 2 && next.number <= 12 && next.number != year % 100 + 1))
      return PartDate{{.year = year, .month = month_after}, at, at + 2};
    // A year beside another number is not read as a date: "cve-2015-8027", "2023-24", "03-04-2021".
    if (next.digits > 0 || last.digits > 0) return std::nullopt;
    return PartDate{{.year = year}, at, at + 1};
  }

  std::vector<Piece> pieces_;
};

Stems topic_of(std::string_view part) {
  std::string words(part);
  std::ranges::replace_if(words, is_ascii_digit, ' ');
  return stems_of(words);
}

// The last few parts of the path, outermost first. The file's extension is dropped, and so is a
// file called "index" or "readme".
std::vector<std::string_view> parts_of(std::string_view path) {
  std::vector<std::string_view> parts;
  while (!path.empty() && parts.size() < kNearestParts) {
    const std::size_t start = path.find_last_of("/\\") + 1;
    std::string_view part = path.substr(start);
    path = path.substr(0, start - (start > 0 ? 1 : 0));
    const bool is_file = parts.empty() && part.find('.') != std::string_view::npos;
    if (is_file) part = part.substr(0, part.rfind('.'));
    if (!is_file || !is_one_of(lower_case(part), {"index", "_index", "readme"}))
      parts.insert(parts.begin(), part);
  }
  return parts;
}

}  // namespace

std::optional<PathDate> date_in_path(std::string_view path) {
  std::optional<PathDate> found;
  std::vector<int> years;
  int undated = 0;
  for (const std::string_view text : parts_of(path)) {
    const Part part(text);
    for (const Piece& piece : part.pieces()) {
      if (piece.is_year()) years.push_back(piece.number);
    }
    auto date = part.with_year();
    // A bare year does not override a finer date above it: "2024/03/12/best-of-2023.md".
    if (date && found && found->value.month && !date->value.month) date.reset();
    if (!date && found && undated == 0) date = part.within(found->value);
    if (date && exists(date_of(date->value))) {
      found = {.value = date_of(date->value),
               .topic = topic_of(text),
               .in_name = true,
               .precedes_topic =
                   date->value.day && date->first == 0 && date->end < part.pieces().size()};
      undated = 0;
    } else if (found && ++undated > kMostUndatedParts) {
      found.reset();
    } else if (found) {
      found->in_name = false;
      found->precedes_topic = true;
    }
  }
  if (found) found->years = std::move(years);
  return found;
}

std::vector<CalendarTime> possible_days_in_name(std::string_view path) {
  const std::vector<std::string_view> parts = parts_of(path);
  std::vector<Piece> numbers = parts.empty() ? std::vector<Piece>() : pieces_of(parts.back());
  std::erase_if(numbers, [](const Piece& piece) { return piece.digits == 0; });
  std::vector<CalendarTime> days;
  const auto add = [&](int year, int month, int day) {
    const CalendarTime date{.year = year, .month = month, .day = day};
    if (exists(date)) days.push_back(date);
  };
  const auto in_either_order = [&](int first, int second, int year) {
    add(year, first, second);
    add(year, second, first);
  };
  const auto in_pairs = [&](int first, int second, int third) {
    add(2000 + first, second, third);
    in_either_order(first, second, 2000 + third);
  };
  const auto folder = date_in_path(path);
  if (numbers.size() == 3 && numbers[0].is_small() && numbers[1].is_small()) {
    if (numbers[2].is_year())
      in_either_order(numbers[0].number, numbers[1].number, numbers[2].number);
    // All three numbers must have two digits, since "1.2.24" is a version.
    if (std::ranges::count(numbers, 2U, &Piece::digits) == 3)
      in_pairs(numbers[0].number, numbers[1].number, numbers[2].number);
  } else if (numbers.size() == 1) {
    const int number = numbers[0].number;
    if (numbers[0].digits == 6) in_pairs(number / 10000, number / 100 % 100, number % 100);
    if (numbers[0].digits == 4 && folder) add(*folder->value.year, number / 100, number % 100);
  }
  return days;
}

}  // namespace thence::checks
