#include <tileloom/rules/blocking.hpp>

#include <array>

#include "actions/common.hpp"
#include "board/settings_check.hpp"

namespace tileloom::rules {
namespace {

bool is_in_region(const Mask& region, Point cell) {
    return region.area().contains(cell) && region[cell] != 0;
}

/// Whether the cell is out of the region afterwards.
bool take_out_cell(Edit& edit, const Footprint& footprint, Point cell) {
    const Mask& region = edit.board()[footprint.region];
    if (!is_in_region(region, cell)) return true;
    constexpr std::array<Point, 8> around{
        {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
    unsigned ring = 0;
    for (unsigned bit = 0; bit < around.size(); ++bit)
        ring |= is_in_region(region, cell + around[bit]) ? 1U << bit : 0U;
    if (!is_safe_to_remove(static_cast<std::uint8_t>(ring), footprint.test)) return false;
    edit.set(footprint.region, cell, false);
    return true;
}

/// A cell that must stay may be free to go once others have, as along a dead end.
bool take_out_footprint(Edit& edit, const Footprint& footprint, Place place) {
    if (!footprint.turns) place.turns = 0;
    const auto went = [&](Point offset) {
        return take_out_cell(edit, footprint, place.cell + place.turned(offset));
    };
    std::vector<Point> left;
    for (const Point offset : footprint.cells) {
        if (!went(offset)) left.push_back(offset);
    }
    while (std::erase_if(left, went) > 0) {
    }
    return left.empty();
}

/// No cell is in the ring of another of its phase, so the order within a phase decides nothing.
std::size_t parity_phase(Point cell) {
    return static_cast<std::size_t>(cell.x & 1) + 2 * static_cast<std::size_t>(cell.y & 1);
}

}  // namespace

Action keeping_connected(Footprint footprint, Action action) {
    const std::int32_t away = acting::cells_for(footprint.cells);
    Action whole{.access = {{footprint.region}, {footprint.region}, away + 1, true},
                 .spread = away};
    if (away == acting::too_far) return whole;
    acting::include(whole, action);
    whole.function = [footprint = std::move(footprint), action = std::move(action)](
                         Edit& edit, Marker& subject, std::uint64_t seed) {
        return take_out_footprint(edit, footprint, place_of(subject)) &&
               action(edit, subject, seed);
    };
    return whole;
}

Stage block_under_markers(std::string name, MarkerMatcher markers, Footprint footprint) {
    const std::int32_t away = acting::cells_for(footprint.cells);
    if (away == acting::too_far) return acting::too_far_stage(name);
    if (!markers) return refusing_stage(name, "does not say which markers block");
    Access access{.writes = {footprint.region, the_markers}, .reach = 4, .whole_board = away > 0};
    return {std::move(name), std::move(access),
            [markers = std::move(markers), footprint = std::move(footprint)](
                Board& board, std::uint64_t, const Job& job) {
                const std::span<const Marker> all = board.markers.all();
                std::array<std::vector<std::pair<std::size_t, Place>>, 4> phases;
                for (std::size_t index = 0; index < all.size(); ++index) {
                    if (!markers(all[index])) continue;
                    const Place place = place_of(all[index]);
                    phases[parity_phase(place.cell)].emplace_back(index, place);
                }
                Edit edit(board, Edit::Timing::cells_at_once);
                std::uint64_t stayed = 0;
                for (const auto& phase : phases) {
                    for (const auto& at : phase) {
                        if (job.stop.stop_requested()) break;
                        if (edit.attempt(
                                [&] { return take_out_footprint(edit, footprint, at.second); })) {
                            ++stayed;
                        } else {
                            edit.remove(at.first);
                        }
                    }
                }
                Edit::commit({&edit, 1});
                return stayed;
            }};
}

}  // namespace tileloom::rules
