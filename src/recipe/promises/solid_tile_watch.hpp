#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "language/palette.hpp"
#include "promises/watch.hpp"

namespace tileloom::recipe {

/// For each label, 1 if its tile's collision shapes cover the middle of the cell. Empty if no
/// tile's shapes do.
std::vector<std::uint8_t> find_solid_labels(const Palette& palette, Size cell_size);

/// For collision that comes from the tiles' shapes. Tests that no solid tile lies on a promised
/// marker, or parts two markers that the ground joins.
class SolidTileWatch final : public Watch {
public:
    /// A plain attempt is judged only once, at its end.
    SolidTileWatch(const PromisePlan& plan, bool careful) : plan_(plan), careful_(careful) {}

    bool needs(std::size_t step) const;
    void before(std::size_t step, const rules::Board& board);
    /// In a careful attempt: takes back the single tiles that the step put in the way.
    void mend(std::size_t step, rules::Board& board, const Claims& claims, const Job& job);
    void after(const Moment& now, const Claims& claims) override;

private:
    std::optional<rules::Matcher> ground_at(std::size_t step, const rules::Board& board,
                                            const Claims& claims) const;
    bool is_drawn_on_purpose(const Claim& claim) const;
    rules::Mask without_solids(const rules::Mask& ground, const rules::Board& board) const;
    std::optional<Breach> find_breach(const Moment& now, const Claims& claims) const;

    const PromisePlan& plan_;
    bool careful_;
    /// The layers that the running step paints, as they were before the step.
    std::vector<std::pair<rules::Labels, rules::Raster<std::uint16_t>>> unpainted_;
};

}  // namespace tileloom::recipe
