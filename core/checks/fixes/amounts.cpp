#include "checks/fixes/amounts.h"

#include <cmath>

#include "checks/fixes/time_fixes.h"

namespace thence::checks {

void offer_fixes(const CheckContext& context, const ConflictExplainer& explainer, bool inclusive,
                 Diagnostic& found) {
  const TimeId length = *explainer.length();
  const Meaning& meaning = context.time(length).meaning().root();
  const Period& period = meaning.period;
  const Extent gap = explainer.main().constraint.gap;
  const int sign = gap.most > 0 ? 1 : -1;
  // Weeks are moved as days, and decades as years.
  const Grain unit =
      period.unit == Grain::kWeek ? Grain::kDay : std::min(period.unit, Grain::kYear);
  const auto own = explainer.distance(period.unit);
  const auto fine = explainer.distance(unit);
  if (!own || own->least != own->most || meaning.working_days ||
      meaning.modifier > TimeModifier::kNearly || gap.most >= kUnbounded)
    return;
  if (own->unit == period.unit)
    offer(found, change_amount(context, length, sign * own->least + inclusive));
  if (fine && fine->unit <= unit) {
    const double stated = std::min(*seconds_in(period) / seconds_in(fine->unit), 1e6);
    explainer.offer_dates(found,
                          sign * (static_cast<int>(std::lround(stated)) - inclusive) - fine->least,
                          fine->unit, gap);
  }
  drop_lone_fix(found);
}

}  // namespace thence::checks
