// What is code in a LaTeX file: the usual environments, and whatever the file itself declares with
// listings, minted, fancyvrb, tcolorbox, verbatim or comment. A declaration holds for the whole
// file, wherever it stands.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace thence {

class LatexListings {
 public:
  explicit LatexListings(std::string_view source);

  // Whether the environment holds code or other content that is not prose.
  bool has_environment(std::string_view name) const;
  // Whether the command's argument is code, which may stand between any two marks as in \verb|…|.
  bool has_command(std::string_view name) const;
  // The marks that set code with no command, as in |…|.
  const std::string& short_marks() const { return short_marks_; }

  // Whether the source has a command that declares, or may declare, a code environment, command or
  // mark.
  bool may_declare() const { return may_declare_; }
  // Whether the text uses any environment, command or mark that the source declares.
  bool are_used_in(std::string_view text) const;

 private:
  void read_command(std::string_view name, std::string_view rest);
  bool starts_listing(std::string_view definition) const;

  std::set<std::string, std::less<>> environments_;
  std::set<std::string, std::less<>> commands_;
  std::string short_marks_;
  bool may_declare_ = false;
};

}  // namespace thence
