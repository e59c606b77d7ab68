#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "blocks/block_layout.hpp"
#include "blocks/block_scales.hpp"
#include "cell_limits.hpp"
#include "endless/section.hpp"

namespace tileloom::wfc {

/// Solves section after section with the same working memory. For one thread at a time.
class SectionSolver {
public:
    /// The arguments must outlive the solver.
    SectionSolver(const Adjacency& adjacency, const Background& background,
                  const EndlessOptions& options);

    /// Solves the shape at `place` again, within the tiles that `section` has around the shape.
    /// `limits` cover the section's area, and may be null. After a request to stop, the result must
    /// not be used.
    void solve(SectionPlace place, const CellLimits* limits, const std::stop_token& stop,
               Section& section);

private:
    /// The arguments of one `solve`, with cells counted from the corner of the section's area.
    struct Task {
        Octagon shape;
        Octagon core;
        const CellLimits* limits;
        const std::stop_token& stop;
        TileGrid& tiles;
    };

    bool solve_part(const Task& task, const Block& part, const Scale& scale, std::uint64_t seed);
    void lay_out(const Task& task, const Block& part);
    void add_limits(const Task& task, const Block& part);

    const Adjacency& adjacency_;
    const Background& background_;
    const EndlessOptions& options_;
    TileTables own_tables_;
    std::unique_ptr<PatchSolver> solver_;
    Patch patch_;
    std::vector<Rect> rows_;   ///< The cells of the patch, in its order.
    Grid<CellIndex> numbers_;  ///< Each cell's place in the patch.
};

}  // namespace tileloom::wfc
