// Writes JSON straight into a buffer. A corpus gives millions of small objects, and building a
// tree of them first would cost a good part of what the analysis does.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace thence {

class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}

  // Keys are our own, and need no escaping.
  JsonWriter& key(std::string_view name) {
    separate();
    out_.append(1, '"').append(name).append("\":");
    first_ = true;
    return *this;
  }
  // A value that is JSON already.
  void raw(std::string_view json) {
    separate();
    out_ += json;
  }
  void null() { raw("null"); }
  void string(std::string_view);
  void string_or_null(std::string_view text) { text.empty() ? null() : string(text); }
  void number(std::uint64_t);
  void signed_number(int value) { raw(std::to_string(value)); }
  // To two decimal places.
  void fraction(float);

  template <typename Body>
  void object(const Body& body) {
    enclose('{', body, '}');
  }
  template <typename Body>
  void array(const Body& body) {
    enclose('[', body, ']');
  }
  // An array with an object for each item, whose members `members` writes.
  template <typename Items, typename Members>
  void objects(const Items& items, const Members& members) {
    array([&] {
      for (const auto& item : items) object([&] { members(item); });
    });
  }

 private:
  void separate() {
    if (!first_) out_ += ',';
    first_ = false;
  }
  template <typename Body>
  void enclose(char opener, const Body& body, char closer) {
    separate();
    out_ += opener;
    first_ = true;
    body();
    out_ += closer;
    first_ = false;
  }

  std::string& out_;
  bool first_ = true;
};

std::string json_string(std::string_view);

}  // namespace thence
