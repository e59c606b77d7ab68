#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <stop_token>
#include <vector>

#include "blocks/background.hpp"
#include "endless/section_cache.hpp"
#include "endless/section_solver.hpp"

namespace tileloom::wfc {

/// What the copies of an `EndlessSolver` share.
struct EndlessPlane {
    EndlessPlane(RuleSet rule_set, Background ground, EndlessOptions settings);

    const Adjacency& adjacency() const { return Adjacency::of(rules); }
    /// Asks `options.steer` about an area. The limits count from the area's corner.
    Result<CellLimits> limits_in(Rect area) const;

    const RuleSet rules;
    const Background background;
    const EndlessOptions options;
    SectionCache cache;
    std::mutex idle_lock;
    std::vector<std::unique_ptr<SectionSolver>> idle_solvers;
};

/// Finds a chunk in the cache, or solves its missing sections. For one thread at a time.
class ChunkMaker {
public:
    using Made = Result<std::shared_ptr<const Section>>;

    /// The arguments must outlive the maker.
    ChunkMaker(EndlessPlane& plane, const std::stop_token& stop);
    ~ChunkMaker();
    ChunkMaker(const ChunkMaker&) = delete;
    ChunkMaker& operator=(const ChunkMaker&) = delete;

    /// Returns the chunk's final tiles, with one more row and column.
    Made make(Point chunk);

private:
    struct PlacedSection {
        SectionPlace place;
        std::shared_ptr<const Section> section;
    };

    Made solve(SectionPlace place, const std::shared_ptr<SectionCache::Slot>& slot,
               std::span<const PlacedSection> earlier);
    Section initial_tiles(SectionPlace place, std::span<const PlacedSection> earlier) const;

    EndlessPlane& plane_;
    const std::stop_token& stop_;
    std::unique_ptr<SectionSolver> solver_;  ///< Borrowed from the plane.
};

}  // namespace tileloom::wfc
