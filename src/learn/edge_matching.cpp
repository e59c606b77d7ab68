#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include "cut_sheet.hpp"
#include "draft.hpp"

namespace tileloom::learn {
namespace {

using TileNumbers = std::vector<wfc::TileIndex>;

std::int32_t median_of(std::vector<std::int32_t> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Edges that were drawn to meet differ about as much as an edge does from the line just inside
/// it, or from its closest partner. If a clear gap lies a little above that, it marks the limit.
std::int32_t usual_tolerance(const std::vector<const Image*>& tiles, const Job& job) {
    constexpr std::size_t most_judged = 256;
    std::vector<std::int32_t> inner_steps;
    std::vector<std::int32_t> closest;
    std::set<std::int32_t> mismatches;
    for (const Side side : {Side::right, Side::down}) {
        std::set<EdgeLine> partners;
        for (const Image* tile : tiles) partners.emplace(*tile, opposite(side));
        for (std::size_t tile = 0; tile < tiles.size(); tile += tiles.size() / most_judged + 1) {
            if (job.stop.stop_requested()) return 0;
            const EdgeLine line(*tiles[tile], side);
            inner_steps.push_back(line.mismatch(EdgeLine(*tiles[tile], side, 1)));
            std::int32_t& least = closest.emplace_back(255);
            for (const EdgeLine& partner : partners)
                least = std::min(least, *mismatches.insert(line.mismatch(partner)).first);
        }
    }
    const std::int32_t grain = std::max(median_of(inner_steps), median_of(closest) * 3 / 2);
    std::int32_t limit = grain;
    for (const std::int32_t next : mismatches) {
        if (next > 2 * limit) return limit;
        if (next > 3 * grain) break;
        limit = std::max(limit, next);
    }
    return grain;
}

/// For each tile, the tiles that may stand at its `side`.
std::vector<TileNumbers> match_edges(const std::vector<const Image*>& tiles, Side side,
                                     std::int32_t tolerance, const Job& job) {
    std::map<EdgeLine, TileNumbers> near;
    std::map<EdgeLine, TileNumbers> far;
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        near[{*tiles[tile], side}].push_back(static_cast<wfc::TileIndex>(tile));
        far[{*tiles[tile], opposite(side)}].push_back(static_cast<wfc::TileIndex>(tile));
    }
    std::vector<TileNumbers> fitting(tiles.size());
    for (const auto& [line, showing] : near) {
        if (job.stop.stop_requested()) break;
        TileNumbers all;
        for (const auto& [other, theirs] : far) {
            if (line.mismatch(other, tolerance) <= tolerance)
                all.insert(all.end(), theirs.begin(), theirs.end());
        }
        std::ranges::sort(all);
        for (const wfc::TileIndex tile : showing) fitting[tile] = all;
    }
    return fitting;
}

/// Where one group of tiles fits exactly one other group, the two share an edge label. All other
/// tiles get lists of neighbours. Returns how many pairs are listed.
std::size_t write_fits(const std::vector<TileNumbers>& fitting, Side side, Draft& draft) {
    std::map<TileNumbers, TileNumbers> groups;
    std::vector<std::size_t> fitted_by(fitting.size());
    for (std::size_t tile = 0; tile < fitting.size(); ++tile) {
        groups[fitting[tile]].push_back(static_cast<wfc::TileIndex>(tile));
        for (const wfc::TileIndex other : fitting[tile]) ++fitted_by[other];
    }
    std::size_t labels = 0;
    std::size_t listed = 0;
    for (const auto& group : groups) {
        const auto& [others, tiles] = group;
        if (others.empty()) continue;
        const bool is_closed = std::ranges::all_of(
            others, [&](wfc::TileIndex other) { return fitted_by[other] == group.second.size(); });
        if (!is_closed) {
            for (const wfc::TileIndex tile : tiles)
                (side == Side::right ? draft.tiles[tile].right : draft.tiles[tile].down) = others;
            listed += tiles.size() * others.size();
            continue;
        }
        const std::string label = fmt::format("{}{}", side == Side::right ? 'x' : 'y', ++labels);
        for (const wfc::TileIndex tile : tiles) draft.tiles[tile].edges[side] = label;
        for (const wfc::TileIndex other : others) draft.tiles[other].edges[opposite(side)] = label;
    }
    return listed;
}

bool is_opaque(const Image* tile) {
    return std::ranges::all_of(tile->cells(), [](Color color) { return color.a == 255; });
}

/// A few tiles with transparency are props, which would leave holes in the ground. If most tiles
/// have it, they are the ground themselves, and need empty cells around them.
std::optional<Diagnostic> settle_transparency(std::vector<const Image*>& tiles, const Image& blank,
                                              Draft& draft, const std::string& file) {
    const std::size_t props = tiles.size() - std::ranges::count_if(tiles, is_opaque);
    if (props == 0) return {};
    if (props * 5 > tiles.size() * 3) {
        tiles.push_back(&blank);
        draft.tiles.push_back({"empty"});
        return {};
    }
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        if (is_opaque(tiles[tile])) continue;
        draft.tiles[tile].weight = 0;
        draft.tiles[tile].note = "partly transparent";
    }
    return warning_on(file, count_of(props, "tile") + " with transparent pixels got weight 0",
                      "scatter them on a layer above, or give them a weight in the recipe");
}

}  // namespace

Result<Learned> from_sheet(const Source& file, const Image& sheet, const SheetOptions& options,
                           const Job& job) {
    const auto cut = cut_into_tiles(sheet, options.grid, file.name);
    if (!cut) return cut.error();
    Draft draft{.projection = {.cell_size = options.grid.tile_size},
                .tilesets = {yaml_sheet(file.path, options.grid, "sheet")},
                .layers = {"ground"}};
    draft.size = options.size.value_or(draft.size);
    std::vector<const Image*> tiles;
    for (std::size_t id = 0; id < cut->cells().size(); ++id) {
        if (is_blank(cut->cells()[id])) continue;
        tiles.push_back(&cut->cells()[id]);
        draft.tiles.push_back({fmt::format("t{}", id), {{"ground", fmt::format("sheet {}", id)}}});
    }
    if (tiles.empty())
        return error_in(file.name, "the sheet is empty", "draw something that is not transparent");
    if (tiles.size() > most_tiles) {
        return error_in(
            file.name,
            fmt::format("the sheet has {} tiles, and the limit is {}", tiles.size(), most_tiles),
            "check the tile size, or crop the sheet to one kind of ground");
    }

    const Image blank(options.grid.tile_size);
    const auto left_out = settle_transparency(tiles, blank, draft, file.name);
    const std::int32_t tolerance =
        options.tolerance ? *options.tolerance : usual_tolerance(tiles, job);
    std::size_t listed = 0;
    for (const Side side : {Side::right, Side::down})
        listed += write_fits(match_edges(tiles, side, tolerance, job), side, draft);
    if (job.stop.stop_requested()) return cancellation();
    if (listed > most_pairs) {
        return error_in(
            file.name,
            fmt::format("{} pairs of tiles match within {}, and the limit is {}", listed, tolerance,
                        most_pairs),
            "lower the tolerance (--tolerance), or crop the sheet to one kind of ground");
    }
    draft.about = fmt::format(
        "Learned from the edges of {}, with a tolerance of {}.\n"
        "Equal edge labels fit, and so do listed neighbours. A weight of 0 switches a tile off.",
        in_quotes(file.name), tolerance);
    auto learned =
        finish_draft(std::move(draft), file.name,
                     "raise the tolerance (--tolerance) if they should fit, or give them weight 0");
    if (!learned) return learned;
    learned->summary += fmt::format(", matched with a tolerance of {}", tolerance);
    if (left_out) learned->warnings.push_back(*left_out);
    return learned;
}

}  // namespace tileloom::learn
