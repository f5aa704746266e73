#include "checks/introductions.h"

namespace thence::checks {
namespace {

// A heading or a list of names introduces nobody.
bool is_name(const Parse& parse, TokenId token) {
  return !parse.clauses.empty() && parse.words[token].pos == Pos::kPropn;
}

}  // namespace

void Introductions::note(SentenceRange sentences) {
  for (SentenceId id = sentences.start; id < sentences.end; ++id) {
    const Parse& parse = passage_.parse(id);
    for (TokenId token = 0; token < parse.size(); ++token) {
      if (!is_name(parse, token)) continue;
      const NameKey name = key_of(parse.folded(token));
      const auto [place, is_new] = places_.try_emplace(name, entries_.size());
      if (is_new) entries_.push_back({name, id});
      entries_[place->second].from = std::min(entries_[place->second].from, id);
    }
  }
}

void Introductions::read_all() {
  entries_.clear();
  places_.clear();
  note({0, passage_.size()});
  entries_when_read_ = entries_.size();
}

std::optional<Place> Introductions::find(std::string_view word) {
  if (!entries_when_read_) read_all();
  const auto place = places_.find(key_of(word));
  if (place == places_.end()) return std::nullopt;
  for (SentenceId& id = entries_[place->second].from; id < passage_.size(); ++id) {
    const Parse& parse = passage_.parse(id);
    for (TokenId token = 0; token < parse.size(); ++token) {
      if (is_name(parse, token) && parse.folded(token) == word) return Place{id, token};
    }
  }
  return std::nullopt;
}

void Introductions::follow(Splice sentences, SentenceRange near, std::vector<NameKey>& names) {
  if (!entries_when_read_) return;
  for (Entry& entry : entries_) sentences.move(entry.from);
  note({sentences.start, sentences.new_end});
  for (const Entry& entry : entries_) {
    if (near.start <= entry.from && entry.from <= near.end) names.push_back(entry.name);
  }
  // Each half-typed name leaves an entry behind.
  constexpr std::size_t kSlack = 256;
  if (entries_.size() > 2 * *entries_when_read_ + kSlack) read_all();
}

}  // namespace thence::checks
