// Works out a document's settings. Its thence.toml is overridden by `initializationOptions`, and
// those by the editor's settings for its workspace folder. The file is reread each time, which is
// cheap, so a change shows at the next edit even in an editor that watches no files.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "config/baseline.h"
#include "config/settings.h"
#include "handlers/peer.h"
#include "platform/clock.h"

namespace thence {

class Preferences {
 public:
  // `on_change` is called when the editor's settings have changed.
  Preferences(Peer& peer, std::function<void()> on_change)
      : peer_(peer), on_change_(std::move(on_change)) {}

  // Each takes the parameters of the message that it is named for.
  void initialize(const Json&);
  void initialized();
  void did_change_configuration(const Json&);
  void did_change_workspace_folders(const Json&);

  // Warns the user of each invalid setting, once.
  Settings settings_for(const std::string& uri);
  // Null if the settings name none, or it cannot be read.
  std::shared_ptr<const Baseline> baseline_of(const Settings&);
  bool is_baseline(const std::filesystem::path& path) const { return baselines_.contains(path); }
  // The workspace folder that holds a document. Empty for none.
  std::string folder_of(const std::string& uri) const;

  // Asks the editor to report changes to every file, not only to thence.toml.
  void watch_all_files();
  void warn_once(const std::string& message);

 private:
  struct CachedBaseline {
    std::optional<FileStamp> stamp;
    std::shared_ptr<const Baseline> baseline;
  };

  const std::string& scope_of(const std::string& uri) const;
  void add_folders(const Json&);
  void ask_editor();

  Peer& peer_;
  std::function<void()> on_change_;
  Json initial_;
  Json pushed_;  // From a client that sends its settings unasked.
  // The editor's settings for each workspace folder, by URI. The key "" is for files outside them
  // all.
  std::map<std::string, Json> sections_{{"", {}}};
  std::set<std::string> reported_;
  std::map<std::filesystem::path, CachedBaseline> baselines_;
  bool registered_ = false;
  bool watches_all_ = false;
  // The editor may answer out of order, and an older answer must not undo a newer.
  unsigned last_asked_ = 0;
  unsigned last_answered_ = 0;
};

}  // namespace thence
