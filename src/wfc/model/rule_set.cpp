#include <tileloom/wfc/rule_set.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <unordered_map>

#include "blocks/background.hpp"
#include "model/adjacency.hpp"
#include "search/workspace.hpp"

namespace tileloom::wfc {
namespace {

using FaceNumbers = std::unordered_map<Face, std::uint32_t>;

FaceNumbers number_faces(const RuleSetSettings& settings, Side side, SideTable& table) {
    FaceNumbers numbers;
    for (std::size_t tile = 0; tile < settings.tiles.size(); ++tile) {
        const auto& faces = settings.tiles[tile].faces;
        const Face face = faces ? (*faces)[side] : static_cast<Face>(tile);
        const auto [entry, is_new] =
            numbers.try_emplace(face, static_cast<std::uint32_t>(numbers.size()));
        if (is_new) table.tiles_of_face.emplace_back();
        table.face_of_tile.push_back(entry->second);
        table.tiles_of_face[entry->second].push_back(static_cast<TileIndex>(tile));
    }
    table.partners_of_face.resize(numbers.size());
    table.needing_neighbour = tiles_where(settings.tiles.size(), [&](TileIndex tile) {
        return settings.tiles[tile].needs_neighbour[side];
    });
    return numbers;
}

std::array<SideTable, 4> make_side_tables(const RuleSetSettings& settings) {
    std::array<SideTable, 4> tables;
    std::array<FaceNumbers, 4> numbers;
    for (const Side side : all_sides) numbers[side] = number_faces(settings, side, tables[side]);

    for (const auto& [face, side, neighbour] : settings.fits) {
        const Side back = opposite(side);
        const auto near = numbers[side].find(face);
        const auto far = numbers[back].find(neighbour);
        if (near == numbers[side].end() || far == numbers[back].end()) continue;
        tables[side].partners_of_face[near->second].push_back(far->second);
        tables[back].partners_of_face[far->second].push_back(near->second);
    }
    for (SideTable& table : tables) {
        for (auto& partners : table.partners_of_face) sort_unique(partners);
    }
    return tables;
}

}  // namespace

Result<WeightTable> make_weight_table(std::span<const double> weights) {
    double heaviest = 0;
    for (std::size_t tile = 0; tile < weights.size(); ++tile) {
        if (!std::isfinite(weights[tile]) || weights[tile] < 0) {
            return Error(ErrorCode::invalid_input, "the weight of tile " + std::to_string(tile) +
                                                       " is negative or not finite");
        }
        heaviest = std::max(heaviest, weights[tile]);
    }
    WeightTable table(weights.size());
    if (heaviest == 0) return table;

    // Dividing by the heaviest first keeps the sum finite.
    double sum = 0;
    for (const double weight : weights) sum += weight / heaviest;
    for (std::size_t tile = 0; tile < weights.size(); ++tile) {
        const auto scaled = static_cast<std::uint32_t>(weights[tile] / heaviest / sum * 0x1p31);
        table[tile] = weights[tile] > 0 ? std::max(scaled, 1U) : 0;
    }
    return table;
}

TileList tiles_with_weight(const WeightTable& weights) {
    return tiles_where(weights.size(), [&](TileIndex tile) { return weights[tile] != 0; });
}

TileList common_tiles(const TileList& a, const TileList& b) {
    TileList tiles;
    std::ranges::set_intersection(a, b, std::back_inserter(tiles));
    return tiles;
}

bool Adjacency::fits(TileIndex tile, Side side, TileIndex neighbour) const {
    const SideTable& table = sides[side];
    return std::ranges::binary_search(table.partners_of_face[table.face_of_tile[tile]],
                                      sides[opposite(side)].face_of_tile[neighbour]);
}

Result<RuleSet> RuleSet::create(const RuleSetSettings& settings) {
    const std::size_t count = settings.tiles.size();
    if (count == 0 || count > max_tiles) {
        return Error(ErrorCode::invalid_input, "a rule set takes 1 to " +
                                                   std::to_string(max_tiles) + " tiles, not " +
                                                   std::to_string(count));
    }
    auto adjacency = std::make_shared<Adjacency>();
    for (const auto& tile : settings.tiles) {
        adjacency->names.push_back(tile.name.empty() ? std::to_string(adjacency->names.size())
                                                     : tile.name);
        adjacency->given_weights.push_back(tile.weight);
    }
    auto weights = make_weight_table(adjacency->given_weights);
    if (!weights) return weights.error();
    adjacency->weights = *std::move(weights);
    adjacency->sides = make_side_tables(settings);
    adjacency->backgrounds = std::make_shared<BackgroundCache>();
    adjacency->spare = std::make_shared<SpareWorkspace>();
    return RuleSet(std::move(adjacency));
}

std::size_t RuleSet::tile_count() const {
    return adjacency_->tile_count();
}

const std::string& RuleSet::name(TileIndex tile) const {
    return adjacency_->names[tile];
}

double RuleSet::weight(TileIndex tile) const {
    return adjacency_->given_weights[tile];
}

bool RuleSet::fits(TileIndex tile, Side side, TileIndex neighbour) const {
    return adjacency_->fits(tile, side, neighbour);
}

std::vector<TileIndex> RuleSet::neighbours(TileIndex tile, Side side) const {
    const SideTable& near = adjacency_->sides[side];
    TileList tiles;
    for (const std::uint32_t face : near.partners_of_face[near.face_of_tile[tile]]) {
        const TileList& showing = adjacency_->sides[opposite(side)].tiles_of_face[face];
        tiles.insert(tiles.end(), showing.begin(), showing.end());
    }
    std::ranges::sort(tiles);
    return tiles;
}

}  // namespace tileloom::wfc
