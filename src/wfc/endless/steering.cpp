#include "endless/steering.hpp"

#include <vector>

namespace tileloom::wfc {
namespace {

template <typename Entry>
void move_into(Rect area, std::vector<Entry>& entries) {
    for (Entry& entry : entries) entry.area = intersection(entry.area, area);
    std::erase_if(entries, [](const Entry& entry) { return entry.area.empty(); });
    for (Entry& entry : entries)
        entry.area = Rect::at(entry.area.origin() - area.origin(), entry.area.size());
}

}  // namespace

Result<CellLimits> steered_limits(const Adjacency& adjacency, const EndlessOptions& options,
                                  Rect area) {
    Result<Constraints> constraints = options.steer(area);
    if (!constraints) return constraints.error();
    if (constraints->borders != Constraints{}.borders) {
        return Error(ErrorCode::invalid_input, "an endless map has no borders to constrain",
                     "constrain an area instead");
    }
    if (!constraints->counts.empty() || !constraints->walks.empty())
        return Error(ErrorCode::invalid_input, "counts and walks need a finite map");
    std::erase_if(constraints->pins, [&](const auto& pin) { return !area.contains(pin.cell); });
    for (Constraints::Pin& pin : constraints->pins) pin.cell = pin.cell - area.origin();
    move_into(area, constraints->allowed);
    move_into(area, constraints->weights);
    return CellLimits::resolve(adjacency, *constraints, area.size(), false);
}

}  // namespace tileloom::wfc
