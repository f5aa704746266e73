// An implementation of POSIX's `fnmatch`, so that a pattern means the same on every system.
#include <optional>
#include <regex>

#include "platform/file.h"

namespace thence {
namespace {

unsigned char take_literal(std::string_view& pattern) {
  if (pattern.size() > 1 && pattern.front() == '\\') pattern.remove_prefix(1);
  const char c = pattern.front();
  pattern.remove_prefix(1);
  return static_cast<unsigned char>(c);
}

// Consumes one member of a set ("a", "a-z" or "[:digit:]"), and returns whether `c` matches it.
bool take_member(std::string_view& set, unsigned char c) {
  if (const std::size_t end = set.find(":]", 2);
      set.starts_with("[:") && end != std::string_view::npos) {
    const std::regex_traits<char> traits;
    const auto kind = traits.lookup_classname(&set[2], &set[end]);
    set.remove_prefix(end + 2);
    return traits.isctype(static_cast<char>(c), kind);
  }
  const unsigned char low = take_literal(set);
  if (set.size() < 2 || set[0] != '-' || set[1] == ']') return c == low;
  set.remove_prefix(1);
  const unsigned char high = take_literal(set);
  return low <= c && c <= high;
}

// Consumes the part of the pattern for one character, and returns whether `c` matches it. A "["
// that never closes is a literal.
bool take_match(std::string_view& pattern, unsigned char c) {
  if (pattern.front() == '?') {
    pattern.remove_prefix(1);
    return true;
  }
  if (pattern.front() == '[') {
    std::string_view set = pattern.substr(1);
    const bool negated = set.starts_with('!') || set.starts_with('^');
    if (negated) set.remove_prefix(1);
    for (bool found = false; !set.empty();) {
      found |= take_member(set, c);
      if (!set.starts_with(']')) continue;
      pattern = set.substr(1);
      return found != negated;
    }
  }
  return take_literal(pattern) == c;
}

}  // namespace

bool name_matches(const std::string& pattern, const std::string& name) {
  std::string_view rest = pattern;
  // Where to try again, with the last "*" taking one more character.
  std::optional<std::pair<std::string_view, std::size_t>> retry;
  for (std::size_t at = 0; at < name.size();) {
    if (rest.starts_with('*')) {
      rest.remove_prefix(1);
      retry = {rest, at};
    } else if (!rest.empty() && take_match(rest, static_cast<unsigned char>(name[at]))) {
      ++at;
    } else if (retry) {
      rest = retry->first;
      at = ++retry->second;
    } else {
      return false;
    }
  }
  return rest.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace thence
