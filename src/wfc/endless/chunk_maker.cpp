#include "endless/chunk_maker.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tileloom::wfc {
namespace {

/// A corner, two edges and an inside.
constexpr std::size_t sections_per_chunk = 4;

/// The offsets from a chunk's inside to its corners, and then to its edges.
constexpr std::array<Point, 8> sections_around{
    {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

std::shared_ptr<const Section> section_in(const std::shared_ptr<SectionCache::Slot>& slot) {
    return {slot, &slot->section};
}

/// Clips entries to `area`, and counts their cells from its corner.
template <typename Entry>
void move_into(Rect area, std::vector<Entry>& entries) {
    for (Entry& entry : entries) entry.area = intersection(entry.area, area);
    std::erase_if(entries, [](const Entry& entry) { return entry.area.empty(); });
    for (Entry& entry : entries)
        entry.area = Rect::at(entry.area.origin() - area.origin(), entry.area.size());
}

}  // namespace

EndlessPlane::EndlessPlane(RuleSet rule_set, Background ground, EndlessOptions settings)
    : rules(std::move(rule_set)),
      background(std::move(ground)),
      options(std::move(settings)),
      cache(std::min(options.cached_chunks, SIZE_MAX / sections_per_chunk) * sections_per_chunk) {}

Result<CellLimits> EndlessPlane::limits_in(Rect area) const {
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
    return CellLimits::resolve(adjacency(), *constraints, area.size(), false);
}

ChunkMaker::ChunkMaker(EndlessPlane& plane, const std::stop_token& stop)
    : plane_(plane), stop_(stop) {
    {
        const std::scoped_lock guard(plane.idle_lock);
        if (!plane.idle_solvers.empty()) {
            solver_ = std::move(plane.idle_solvers.back());
            plane.idle_solvers.pop_back();
        }
    }
    if (!solver_)
        solver_ =
            std::make_unique<SectionSolver>(plane.adjacency(), plane.background, plane.options);
}

ChunkMaker::~ChunkMaker() {
    const std::scoped_lock guard(plane_.idle_lock);
    plane_.idle_solvers.push_back(std::move(solver_));
}

ChunkMaker::Made ChunkMaker::make(Point chunk) {
    const SectionPlace inside = SectionPlace::inside(chunk);
    const auto slot = plane_.cache.slot_of(inside);
    if (slot->solved) return section_in(slot);

    std::array<PlacedSection, sections_around.size()> placed;
    for (std::size_t count = 0; count < placed.size(); ++count) {
        const SectionPlace place{inside.index + sections_around[count]};
        Made made = solve(place, plane_.cache.slot_of(place), std::span(placed).first(count));
        if (!made) return made;
        placed[count] = {place, *std::move(made)};
    }
    return solve(inside, slot, placed);
}

ChunkMaker::Made ChunkMaker::solve(SectionPlace place,
                                   const std::shared_ptr<SectionCache::Slot>& slot,
                                   std::span<const PlacedSection> earlier) {
    if (slot->solved) return section_in(slot);
    Section section = initial_tiles(place, earlier);
    // `steer` runs before the lock is taken, because it may lend this thread to another window.
    std::optional<CellLimits> limits;
    if (plane_.options.steer) {
        auto steered = plane_.limits_in(section.area);
        if (!steered) return steered.error();
        if (!steered->empty()) limits = *std::move(steered);
    }

    const std::scoped_lock guard(slot->solving);
    if (slot->solved) return section_in(slot);
    solver_->solve(place, limits ? &*limits : nullptr, stop_, section);
    if (stop_.stop_requested()) return cancellation();
    // A chunk can count as solved and still hold nothing but background.
    if (place.is_inside() && !plane_.background.suits() &&
        plane_.background.is_shown(section.tiles, section.tiles.bounds(), section.area.origin()))
        section.flawed = true;
    slot->section = std::move(section);
    slot->solved = true;
    return section_in(slot);
}

Section ChunkMaker::initial_tiles(SectionPlace place,
                                  std::span<const PlacedSection> earlier) const {
    const Rect area = grown(place.shape().bounds(), 1);
    Section section{area, plane_.background.tiles_in(area)};
    for (const PlacedSection& below : earlier) {
        if (!place.lies_on(below.place)) continue;
        const Octagon solved = below.place.shape();
        for (std::int32_t y = area.y; y < area.bottom(); ++y)
            copy_cells(*below.section, solved.row(y), area, section.tiles);
        section.flawed |= below.section->flawed;
    }
    return section;
}

}  // namespace tileloom::wfc
