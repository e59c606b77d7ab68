#include <tileloom/rules/placement.hpp>

#include <array>

#include <tileloom/rules/splits.hpp>

#include "actions/common.hpp"
#include "board/settings_check.hpp"

namespace tileloom::rules {
namespace {

bool is_in_region(const Mask& region, Point cell) {
    return region.area().contains(cell) && region[cell] != 0;
}

Role heeded_role(const Board& board, const Marker& marker) {
    return board.care.for_roles ? marker.role : Role::none;
}

bool must_stay_open(const Board& board, Tag region, Point cell, const Marker& blocker) {
    if (board.care.keeps) return board.care.keeps(region, cell);
    return board.care.for_roles && board.markers.has_role_in(cell, blocker.serial);
}

/// Removes the cell from the region if that is safe. Returns whether the cell is now out.
bool take_out_cell(Edit& edit, const Footprint& footprint, Point cell, const Marker& blocker) {
    const Mask& region = edit.board()[footprint.region];
    if (!is_in_region(region, cell)) return true;
    // The far end of a level, where a picked marker often stands, tends to be a dead end.
    const bool has_role = heeded_role(edit.board(), blocker) != Role::none;
    if (!can_remove_without_split(region, cell, has_role ? LocalTest::exact : footprint.test) ||
        must_stay_open(edit.board(), footprint.region, cell, blocker))
        return false;
    edit.set(footprint.region, cell, false);
    return true;
}

/// Goes over the footprint repeatedly, since a cell may be free to go once others have gone.
bool take_out_footprint(Edit& edit, const Footprint& footprint, const Marker& blocker) {
    const Role role = heeded_role(edit.board(), blocker);
    if (role == Role::start || role == Role::door) return false;
    Place place = place_of(blocker);
    if (!footprint.turns) place.turns = 0;
    const auto went = [&](Point offset) {
        return take_out_cell(edit, footprint, place.cell + place.turned(offset), blocker);
    };
    std::vector<Point> left;
    for (const Point offset : footprint.cells) {
        if (!went(offset)) left.push_back(offset);
    }
    while (std::erase_if(left, went) > 0) {
    }
    return left.empty();
}

/// Whether a marker that could not be made solid must be kept rather than dropped.
bool is_indispensable(const Board& board, Tag region, const Marker& marker) {
    const Role role = heeded_role(board, marker);
    if (role != Role::picked) return role != Role::none;
    return board.area().contains(marker.cell()) &&
           must_stay_open(board, region, marker.cell(), marker);
}

/// Cells of one phase are never neighbours, so their order within the phase cannot matter.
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
        return take_out_footprint(edit, footprint, subject) && action(edit, subject, seed);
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
                std::array<std::vector<std::size_t>, 4> phases;
                for (std::size_t index = 0; index < all.size(); ++index) {
                    if (markers(all[index]))
                        phases[parity_phase(place_of(all[index]).cell)].push_back(index);
                }
                Edit edit(board, Edit::Timing::cells_at_once);
                std::uint64_t stayed = 0;
                for (const auto& phase : phases) {
                    for (const std::size_t index : phase) {
                        if (job.stop.stop_requested()) break;
                        if (edit.attempt(
                                [&] { return take_out_footprint(edit, footprint, all[index]); })) {
                            ++stayed;
                        } else if (!is_indispensable(board, footprint.region, all[index])) {
                            edit.remove(index);
                        }
                    }
                }
                Edit::commit({&edit, 1});
                return stayed;
            }};
}

}  // namespace tileloom::rules
