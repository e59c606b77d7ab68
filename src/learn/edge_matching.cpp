#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include "cut_sheet.hpp"
#include "lacks.hpp"

namespace tileloom::learn {
namespace {

/// More would pass the size of a recipe.
constexpr std::size_t most_listed_pairs = 500'000;

using TileNumbers = std::vector<wfc::TileIndex>;

/// How much a typical edge differs from the line just inside it. Edges that were drawn to meet
/// differ about as much.
std::int32_t grain_of(const std::vector<const Image*>& tiles) {
    std::vector<std::int32_t> steps;
    steps.reserve(all_sides.size() * tiles.size());
    for (const Image* tile : tiles) {
        for (const Side side : all_sides)
            steps.push_back(EdgeLine(*tile, side).mismatch(EdgeLine(*tile, side, 1)));
    }
    std::ranges::sort(steps);
    return steps[steps.size() / 2];
}

/// For each tile, those that may stand on that side of it.
std::vector<TileNumbers> match_edges(const std::vector<const Image*>& tiles, Side side,
                                     std::int32_t tolerance) {
    std::map<EdgeLine, TileNumbers> near;
    std::map<EdgeLine, TileNumbers> far;
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        near[{*tiles[tile], side}].push_back(static_cast<wfc::TileIndex>(tile));
        far[{*tiles[tile], opposite(side)}].push_back(static_cast<wfc::TileIndex>(tile));
    }
    std::vector<TileNumbers> fitting(tiles.size());
    for (const auto& [line, showing] : near) {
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

/// Tiles that fit the same ones, which fit no others, share a label. The rest get lists.
/// Returns how many pairs are listed.
std::size_t write_fits(const std::vector<TileNumbers>& fitting, Side side, Draft& draft) {
    std::map<TileNumbers, TileNumbers> groups;
    std::vector<std::size_t> admirers(fitting.size());
    for (std::size_t tile = 0; tile < fitting.size(); ++tile) {
        groups[fitting[tile]].push_back(static_cast<wfc::TileIndex>(tile));
        for (const wfc::TileIndex other : fitting[tile]) ++admirers[other];
    }
    std::size_t labels = 0;
    std::size_t listed = 0;
    for (const auto& group : groups) {
        const auto& [others, tiles] = group;
        if (others.empty()) continue;
        const bool is_closed = std::ranges::all_of(
            others, [&](wfc::TileIndex other) { return admirers[other] == group.second.size(); });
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

}  // namespace

Result<Learned> from_sheet(const Source& file, const Image& sheet, const SheetOptions& options) {
    const auto cut = cut_into_tiles(sheet, options.grid, file.name);
    if (!cut) return cut.error();
    const auto refuse = [&](std::string cause, std::string remedy) {
        return Error(ErrorCode::invalid_input, std::move(cause), std::move(remedy), {file.name});
    };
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
        return refuse("the sheet is empty", "draw something that is not transparent");
    if (tiles.size() > most_tiles) {
        return refuse(
            fmt::format("the sheet has {} tiles, and the limit is {}", tiles.size(), most_tiles),
            "check the tile size, or crop the sheet to one kind of ground");
    }

    const std::int32_t tolerance = options.tolerance ? *options.tolerance : grain_of(tiles);
    std::size_t listed = 0;
    for (const Side side : {Side::right, Side::down})
        listed += write_fits(match_edges(tiles, side, tolerance), side, draft);
    if (listed > most_listed_pairs) {
        return refuse(
            fmt::format("{} pairs of tiles match within {}, too many to list", listed, tolerance),
            "lower --tolerance, or crop the sheet to one kind of ground");
    }
    draft.about = fmt::format(
        "Learned from the edges of {}, with a tolerance of {}.\n"
        "Equal edge labels fit, and so do listed neighbours. A weight of 0 switches a tile off.",
        in_quotes(file.name), tolerance);
    auto learned = finish_draft(std::move(draft), file.name,
                                "raise --tolerance if they should fit, or give them weight 0");
    if (learned) learned->summary += fmt::format(", matched with a tolerance of {}", tolerance);
    return learned;
}

}  // namespace tileloom::learn
