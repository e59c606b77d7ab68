#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/poses.hpp>

#include "draft.hpp"
#include "yaml_text.hpp"

namespace tileloom::learn {
namespace {

TerrainPattern posed_pattern(const TerrainPattern& pattern, std::int32_t pose) {
    TerrainPattern posed{};
    for (std::int32_t place = 0; place < 8; ++place)
        posed[((pose >= 4 ? 8 - place : place) + 2 * pose) % 8] = pattern[place];
    return posed;
}

bool allows_pose(AllowedTurns turns, std::int32_t pose) {
    if (turns.rotate) return pose < 4 || turns.flip_x || turns.flip_y;
    const Orientation orientation = orientation_of(pose);
    return !orientation.transpose && (turns.flip_x || !orientation.flip_x) &&
           (turns.flip_y || !orientation.flip_y);
}

class TerrainLearner {
public:
    TerrainLearner(const Tileset& tileset, const TerrainSet& set) : tileset_(tileset), set_(set) {
        UniqueWords words;
        color_words_.push_back(words.take("none"));
        for (const TerrainColor& color : set.colors) color_words_.push_back(words.take(color.name));
    }

    std::vector<DraftTile> tiles() {
        const AllowedTurns turns = tileset_.settings().allowed_turns;
        std::set<TerrainPattern> unturned;
        for (const TerrainTile& tile : set_.tiles) unturned.insert(used_part(tile.pattern));
        for (const TerrainTile& tile : set_.tiles) {
            if (!tileset_.contains(tile.id)) continue;
            for (std::int32_t pose = 0; pose < pose_count; ++pose) {
                const TerrainPattern pattern = posed_pattern(used_part(tile.pattern), pose);
                if (!allows_pose(turns, pose) ||
                    (pose != 0 && turns.prefer_unturned && unturned.contains(pattern)))
                    continue;
                add(*Tile::pack(tile.id, 0, orientation_of(pose)), pattern);
            }
        }
        // A terrain that fades into nothing needs cells of nothing around it.
        if (fades_out_ && !unturned.contains({})) add({}, {});
        return std::move(tiles_);
    }

private:
    TerrainPattern used_part(TerrainPattern pattern) const {
        for (std::size_t place = 0; place < pattern.size(); ++place) {
            if (!uses_place(set_.kind, place)) pattern[place] = 0;
        }
        return pattern;
    }

    std::string edge_of(const TerrainPattern& pattern, Side side) {
        std::string edge;
        bool is_bare = true;
        for (const int offset : {7, 0, 1}) {
            const std::size_t place = (2 * side + offset) % 8;
            if (!uses_place(set_.kind, place)) continue;
            edge.append(edge.empty() ? "" : " ").append(color_words_[pattern[place]]);
            is_bare &= pattern[place] == 0;
        }
        fades_out_ |= is_bare;
        return edge;
    }

    void add(Tile picture, const TerrainPattern& pattern) {
        DraftTile& tile = tiles_.emplace_back();
        const TileData* data = picture.empty() ? nullptr : tileset_.data(picture.id());
        tile.name = names_.take(picture.empty() ? "empty" : word_for(picture, data));
        if (!picture.empty())
            tile.pictures = {{"ground", name_in_recipe(picture, std::array{&tileset_})}};
        if (data != nullptr) tile.weight = data->probability;
        for (const std::uint8_t color : pattern) {
            if (color != 0) tile.weight *= set_.colors[color - 1].probability;
        }
        tile.weight = tile.weight > 0 ? std::min(tile.weight, 1e15) : 0;
        tile.collides = data != nullptr && !data->collision.empty();
        for (const Side side : all_sides) tile.edges[side] = edge_of(pattern, side);
    }

    const Tileset& tileset_;
    const TerrainSet& set_;
    std::vector<std::string> color_words_;
    UniqueWords names_;
    std::vector<DraftTile> tiles_;
    bool fades_out_ = false;
};

Result<Learned> learn_terrain_set(const Source& file, const Tileset& tileset, const TerrainSet& set,
                                  const TerrainSetOptions& options) {
    Draft draft{.about = fmt::format("Learned from the terrain set {} of {}.\nEdges are read "
                                     "clockwise, as up, right, down and left. Equal terrains fit.",
                                     in_quotes(set.name), in_quotes(file.name)),
                .tilesets = {fmt::format("{{from: {}, tileset: {}}}", yaml_text(file.path),
                                         yaml_text(tileset.name()))},
                .layers = {"ground"},
                .tiles = TerrainLearner(tileset, set).tiles()};
    draft.size = options.size.value_or(draft.size);
    const TilesetSettings& art = tileset.settings();
    draft.projection = {art.isometric_grid ? GridKind::isometric : GridKind::orthogonal,
                        art.isometric_grid.value_or(art.tile_size)};
    if (draft.tiles.size() > most_tiles ||
        std::ranges::none_of(draft.tiles, [](const DraftTile& tile) { return tile.weight > 0; })) {
        return error_in(file.name,
                        fmt::format("terrain set {} needs 1 to {} tiles with a probability above 0",
                                    in_quotes(set.name), most_tiles),
                        "mark its tiles in Tiled's terrain editor");
    }
    auto learned = finish_draft(std::move(draft), file.name,
                                "mark or draw the tiles that carry those edges on");
    if (learned) learned->summary += " of terrain set " + in_quotes(set.name);
    return learned;
}

}  // namespace

Result<Learned> from_terrain_set(const Source& file, const TilesetList& tilesets,
                                 const TerrainSetOptions& options) {
    std::vector<std::string_view> names;
    for (const auto& tileset : tilesets) {
        for (const TerrainSet& set : tileset->settings().terrain_sets) {
            if (options.name ? set.name == *options.name : !set.tiles.empty())
                return learn_terrain_set(file, *tileset, set, options);
            names.push_back(set.name);
        }
    }
    if (options.name && !names.empty()) {
        return error_in(file.name, "there is no terrain set " + in_quotes(*options.name),
                        suggest(*options.name, names));
    }
    return error_in(
        file.name, "the file has no terrain set with tiles",
        "mark one in Tiled, paint a sample map, or learn from the image as a sheet (--tile-size)");
}

}  // namespace tileloom::learn
