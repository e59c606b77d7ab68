#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

#include "promises/watch.hpp"

namespace tileloom::recipe {
namespace {

/// Watches counted tiles that are known by their picture. `Claims` follows tiles that leave
/// markers.
class CountWatch final : public Watch {
public:
    CountWatch(const CountPromise& promise, const Moment& now)
        : promise_(promise), step_(now.index) {
        if (!promise.layer) return;
        const rules::Mask& corners = now.board[promise.corners];
        for (const Point corner : CellsIn(corners.area())) {
            if (corners[corner] != 0) tiles_.push_back({corner, picture_at(corner, now.board)});
        }
        least_ = std::min<std::uint64_t>(promise.least.value_or(tiles_.size()), tiles_.size());
        intact_ = tiles_.size();
    }

    void after(const Moment& now, const Claims& /*claims*/) override {
        if (!promise_.layer || !now.step.writes(*promise_.layer)) return;
        const std::uint64_t intact = std::ranges::count_if(tiles_, [&](const Printed& tile) {
            return picture_at(tile.corner, now.board) == tile.picture;
        });
        if (intact < std::exchange(intact_, intact) && restyles(now.step, intact)) least_ = 0;
        if (intact >= least_) {
            judge({});
            return;
        }
        judge(Breach{step_, now.index,
                     "only " + std::to_string(intact) + " of the " +
                         count_of(tiles_.size(), "tile") + ' ' + in_quotes(promise_.name) +
                         " can still be seen",
                     "draw on another layer, or keep this step off those tiles"});
    }

private:
    using Picture = std::vector<std::uint16_t>;

    struct Printed {
        Point corner;
        Picture picture;
    };

    Picture picture_at(Point corner, const rules::Board& board) const {
        Picture picture(static_cast<std::size_t>(promise_.scale) * promise_.scale);
        board[*promise_.layer].read(Rect::at(corner, {promise_.scale, promise_.scale}), picture);
        return picture;
    }

    /// Whether the step only gave the counted tiles other pictures, as autotiling does with walls.
    bool restyles(const StepFacts& step, std::uint64_t intact) const {
        const bool finds_them =
            std::ranges::any_of(promise_.tags, [&](rules::Part tag) { return step.reads(tag); });
        if (step.kind.autotiles) return finds_them || (intact == 0 && tiles_.size() > 1);
        return step.kind.paints && intact == 0 && (finds_them || tiles_.size() > 1) &&
               !step.rolls_dice;
    }

    const CountPromise& promise_;
    std::size_t step_;
    std::vector<Printed> tiles_;
    std::uint64_t least_ = 0;
    std::uint64_t intact_ = 0;
};

}  // namespace

std::unique_ptr<Watch> watch_count(const CountPromise& promise, const Moment& now) {
    return std::make_unique<CountWatch>(promise, now);
}

}  // namespace tileloom::recipe
