#include "handlers/work_views.h"

#include "work/merge_findings.h"

namespace thence {

void add_work_findings(Snapshot& snapshot, const Work& work) {
  const WorkText::File* file =
      work.findings ? work.findings->text->find(snapshot.state.uri) : nullptr;
  if (!file) {
    // Until the work is read, it is not known whether the text leaves a time unnamed.
    if (!work.failed) snapshot.diagnostics = merge_findings(std::move(snapshot.diagnostics), {});
    return;
  }
  snapshot.work = work.findings->text;
  snapshot.work_start = kWorkStart;
  snapshot.diagnostics = merge_findings(std::move(snapshot.diagnostics),
                                        work.findings->mapped_to(*file, snapshot.analysis->source));
}

Snapshot view_of_work(const Work& work, const std::shared_ptr<const Snapshot>& file,
                      bool with_findings) {
  return {.state = file->state,
          .analysis = work.snapshot->analysis,
          .diagnostics = with_findings ? work.snapshot->diagnostics : std::vector<Diagnostic>(),
          .work = work.state.work,
          .start = work.state.work->find(file->state.uri)->start,
          .alone = file};
}

bool waits_for(const Work& work, const Request& request, const lsp::Client& client) {
  using Scope = RequestHandler::Scope;
  if (request.source == RequestHandler::Source::kFile) return false;
  // The client is told to pull again if the work finds more.
  if (request.scope == Scope::kFindings) return !client.refreshes_diagnostics;
  if (request.scope == Scope::kSettled) return true;
  const bool needs_all =
      request.source == RequestHandler::Source::kWork && request.scope > Scope::kRange;
  return needs_all || !work.is_loading;
}

}  // namespace thence
