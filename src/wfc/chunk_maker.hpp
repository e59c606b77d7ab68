#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <stop_token>
#include <vector>

#include "background.hpp"
#include "piece_cache.hpp"
#include "piece_solver.hpp"

namespace tileloom::wfc {

/// What the copies of an `EndlessSolver` share.
struct EndlessPlane {
    EndlessPlane(RuleSet rule_set, Background ground, EndlessOptions settings);

    const RuleTables& tables() const { return RuleTables::of(rules); }

    const RuleSet rules;
    const Background background;
    const EndlessOptions options;
    PieceCache cache;
    std::mutex idle_lock;
    std::vector<std::unique_ptr<PieceSolver>> idle_solvers;
};

/// Finds chunks in the cache, or solves the pieces that they lack. For one thread at a time.
class ChunkMaker {
public:
    using Made = Result<std::shared_ptr<const Piece>>;

    /// Both must outlive it.
    ChunkMaker(EndlessPlane& plane, const std::stop_token& stop);
    ~ChunkMaker();
    ChunkMaker(const ChunkMaker&) = delete;
    ChunkMaker& operator=(const ChunkMaker&) = delete;

    /// The piece covers the chunk, and one more row and column. All its tiles are final.
    Made make(Point chunk);

private:
    struct Laid {
        PiecePlace place;
        std::shared_ptr<const Piece> piece;
    };

    Made solve(PiecePlace place, const std::shared_ptr<PieceCache::Slot>& slot,
               std::span<const Laid> earlier);
    Piece lay_ground(PiecePlace place, std::span<const Laid> earlier) const;

    EndlessPlane& plane_;
    const std::stop_token& stop_;
    std::unique_ptr<PieceSolver> solver_;  ///< Borrowed from the plane.
};

}  // namespace tileloom::wfc
