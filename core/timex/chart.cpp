#include "timex/chart.h"

#include <algorithm>
#include <cassert>
#include <deque>

#include "base/hash.h"
#include "base/words.h"

namespace thence::grammar {
namespace {

// Bounds the work at each atom, and the depth to which meanings nest.
constexpr std::uint32_t kLongestPhrase = 28;

// A category, a class of atom or a word of the patterns.
using Symbol = std::uint16_t;
constexpr Symbol kDigits = kCategoryNames.size();
constexpr Symbol kAnyWord = kDigits + 1;
constexpr Symbol kUnknown = kDigits + 2;

// A set of symbols that may hold too many, because the words of the patterns share bits. It rules
// out most rules before they are tried.
using SymbolBits = std::uint64_t;

constexpr SymbolBits bit_of(Symbol symbol) {
  constexpr Symbol kFirstWord = kUnknown + 1;
  return SymbolBits{1} << (symbol < kFirstWord ? symbol : kFirstWord + symbol % (64 - kFirstWord));
}

struct Element {
  std::vector<Symbol> symbols;
  std::uint32_t categories = 0;  // One bit each.
  bool any_word = false;
  bool optional = false;
  bool attached = false;
};

struct CompiledRule {
  const Rule* rule = nullptr;
  std::vector<Element> elements;
};

// An element at which a rule's match can start. All the elements before it are optional.
struct Entry {
  std::uint16_t rule = 0;
  std::uint16_t element = 0;
  SymbolBits next = 0;  // What may follow the element.
};

class Grammar {
 public:
  Grammar() : entries(kUnknown + 1), words_(kUnknown + 1) {
    slots_.fill(kUnknown);
    for (const std::span<const Rule> subject : all_rules()) {
      for (const Rule& rule : subject) add(rule);
    }
  }

  Symbol symbol_of(const Atom& atom) const {
    return atom.is_digits() ? kDigits : slots_[slot_of(atom.text)];
  }

  std::vector<CompiledRule> rules;
  std::vector<std::vector<Entry>> entries;  // By symbol.

 private:
  // The slot that holds the word, or the free one where it belongs.
  std::size_t slot_of(std::string_view word) const {
    std::size_t slot = hash_text(word) % slots_.size();
    while (slots_[slot] != kUnknown && words_[slots_[slot]] != word)
      slot = (slot + 1) % slots_.size();
    return slot;
  }

  Symbol intern(std::string_view text) {
    if (text == "#") return kDigits;
    if (text == "@") return kAnyWord;
    if (text.size() > 2 && text.starts_with('<')) {
      const auto name = std::ranges::find(kCategoryNames, text.substr(1, text.size() - 2));
      assert(name != kCategoryNames.end());
      return name - kCategoryNames.begin();
    }
    Symbol& symbol = slots_[slot_of(text)];
    if (symbol == kUnknown) {
      symbol = static_cast<Symbol>(words_.size());
      words_.push_back(text);
      entries.emplace_back();
      assert(words_.size() < slots_.size() / 2);
    }
    return symbol;
  }

  Element compile(std::string_view text) {
    Element element{.optional = text.ends_with('?'), .attached = text.starts_with('~')};
    text.remove_suffix(element.optional);
    text.remove_prefix(element.attached);
    while (!text.empty()) {
      const Symbol symbol = intern(take_until(text, '|'));
      element.symbols.push_back(symbol);
      if (symbol < kDigits) element.categories |= 1U << symbol;
      element.any_word |= symbol == kAnyWord;
    }
    return element;
  }

  // What can start a match of these elements. If all are optional, anything can.
  static SymbolBits first_of(std::span<const Element> elements) {
    SymbolBits bits = 0;
    for (const Element& element : elements) {
      for (const Symbol symbol : element.symbols) bits |= bit_of(symbol);
      if (!element.optional) return bits;
    }
    return ~SymbolBits{0};
  }

  void add(const Rule& rule) {
    std::vector<Element> elements;
    for (std::string_view rest = rule.pattern; !rest.empty();)
      elements.push_back(compile(take_until(rest, ' ')));
    assert(elements.size() <= kMaxElements);
    for (std::size_t n = 0; n < elements.size(); ++n) {
      const Entry entry{static_cast<std::uint16_t>(rules.size()), static_cast<std::uint16_t>(n),
                        first_of(std::span(elements).subspan(n + 1))};
      for (const Symbol symbol : elements[n].symbols) entries[symbol].push_back(entry);
      if (!elements[n].optional) break;
    }
    rules.push_back({&rule, std::move(elements)});
  }

  std::vector<std::string_view> words_;  // By symbol.
  // A hash table of the words, which is several times as fast as std::unordered_map for the many
  // that are not in it.
  std::array<Symbol, 8192> slots_{};
};

class Chart {
 public:
  Chart(const Grammar& grammar, const Parse& parse, const Atoms& atoms)
      : grammar_(grammar), atoms_(atoms), cells_(atoms.size() + 1), match_(parse, atoms) {}

  std::vector<Phrase> fill() {
    for (std::uint32_t at = atoms_.size(); at-- > 0;) {
      Cell& cell = cells_[at];
      cell.symbol = grammar_.symbol_of(atoms_[at]);
      cell.first = cell.end = static_cast<std::uint32_t>(phrases_.size());
      start_rules(cell.symbol, {{at, at + 1}});
      for (std::uint32_t i = cell.first; i < cell.end; ++i) {
        start_rules(phrases_[i].category, {phrases_[i].atoms, &phrases_[i].meaning});
      }
    }
    std::vector<Phrase> expressions;
    for (Phrase& phrase : phrases_) {
      if (phrase.category >= kDate) expressions.push_back(std::move(phrase));
    }
    return expressions;
  }

 private:
  // The phrases that start at one atom.
  struct Cell {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t categories = 0;
    Symbol symbol = kUnknown;
  };

  void start_rules(Symbol symbol, RuleMatch::Part first) {
    const Cell& after = cells_[first.atoms.end];
    const SymbolBits next = after.categories | bit_of(after.symbol) | bit_of(kAnyWord);
    for (const Entry entry : grammar_.entries[symbol]) {
      if ((entry.next & next) == 0) continue;
      std::fill_n(match_.parts.begin(), entry.element, RuleMatch::Part{});
      match_.whole.start = first.atoms.start;
      advance(grammar_.rules[entry.rule], entry.element, first);
    }
  }

  void advance(const CompiledRule& rule, std::size_t element, RuleMatch::Part part) {
    match_.parts[element] = part;
    const std::uint32_t at = part.atoms.end;
    if (at - match_.whole.start > kLongestPhrase) return;
    if (++element == rule.elements.size()) return build(*rule.rule, at);
    const Element& wanted = rule.elements[element];
    const Cell& cell = cells_[at];
    if (!wanted.attached || atoms_[at].attached) {
      if ((wanted.any_word && atoms_[at].is_word()) ||
          std::ranges::find(wanted.symbols, cell.symbol) != wanted.symbols.end()) {
        advance(rule, element, {{at, at + 1}});
      }
      for (std::uint32_t i = cell.first; (wanted.categories & cell.categories) && i < cell.end;
           ++i) {
        if (wanted.categories >> phrases_[i].category & 1U) {
          advance(rule, element, {phrases_[i].atoms, &phrases_[i].meaning});
        }
      }
    }
    if (wanted.optional) advance(rule, element, {{at, at}});
  }

  void build(const Rule& rule, std::uint32_t end) {
    match_.whole.end = end;
    match_.pattern = rule.pattern;
    Meaning meaning = rule.build(match_);
    if (meaning.form == Meaning::Form::kNothing) return;
    Cell& cell = cells_[match_.whole.start];
    for (std::uint32_t i = cell.first; i < cell.end; ++i) {
      const Phrase& known = phrases_[i];
      if (known.category == rule.makes && known.atoms.end == end &&
          known.meaning.doubt <= meaning.doubt) {
        return;
      }
    }
    Phrase& phrase = phrases_.emplace_back(Phrase{rule.makes, match_.whole, std::move(meaning)});
    if (rule.build_first) {
      phrase.first = std::make_shared<const Meaning>(rule.build_first(match_));
      phrase.joint = match_.parts[1].atoms;
    }
    cell.categories |= 1U << rule.makes;
    ++cell.end;
  }

  const Grammar& grammar_;
  const Atoms& atoms_;
  std::vector<Cell> cells_;
  std::deque<Phrase> phrases_;  // A deque, because `match_` points into it while it grows.
  RuleMatch match_;
};

}  // namespace

int RuleMatch::digits(int element) const {
  int value = 0;
  for (const char digit : word(element).substr(0, 9)) value = value * 10 + (digit - '0');
  return value;
}

std::vector<Phrase> find_phrases(const Parse& parse, const Atoms& atoms) {
  static const Grammar grammar;
  return Chart(grammar, parse, atoms).fill();
}

}  // namespace thence::grammar
