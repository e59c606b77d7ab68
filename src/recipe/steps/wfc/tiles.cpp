#include "steps/wfc/tiles.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/poses.hpp>
#include <tileloom/rules/filters.hpp>

namespace tileloom::recipe {
namespace {

/// Keeps the pairs of neighbours that must be listed within memory.
constexpr std::size_t most_written_tiles = 4096;

/// An edge's words or letters, clockwise round the tile. An empty edge fits only listed neighbours.
using TileEdge = std::vector<std::string>;
using TileEdges = std::array<TileEdge, 4>;

TileEdges edges_of_drawing(const std::vector<std::vector<std::string>>& letters) {
    TileEdges edges;
    const std::size_t last = letters.size() - 1;
    for (std::size_t along = 0; along < letters.size(); ++along) {
        edges[Side::up].push_back(letters[0][along]);
        edges[Side::right].push_back(letters[along][last]);
        edges[Side::down].push_back(letters[last][last - along]);
        edges[Side::left].push_back(letters[last - along][0]);
    }
    return edges;
}

TileEdges posed_edges(const TileEdges& edges, Orientation orientation) {
    TileEdges result;
    for (const Side side : all_sides) {
        TileEdge& edge = result[orientation.apply(side)] = edges[side];
        if (orientation.mirrors()) std::ranges::reverse(edge);
    }
    return result;
}

/// Sorts a stamp's entries, so that the poses of a symmetrical tile compare equal.
rules::Stamp in_reading_order(rules::Stamp stamp) {
    const auto sort = [&](auto& entries, auto cell_of) {
        std::multimap<std::int32_t, std::ranges::range_value_t<decltype(entries)>> by_cell;
        for (auto& entry : entries) {
            const Point cell = cell_of(entry);
            by_cell.emplace(cell.y * stamp.size.width + cell.x, std::move(entry));
        }
        std::ranges::transform(by_cell, entries.begin(), [](auto& pair) { return pair.second; });
    };
    sort(stamp.tags, [](const auto& entry) { return entry.cell; });
    sort(stamp.labels, [](const auto& entry) { return entry.cell; });
    sort(stamp.markers, [](const rules::Marker& marker) { return marker.cell(); });
    return stamp;
}

class WfcTileReader {
public:
    WfcTileReader(const Step& step, std::int32_t scale)
        : step_(step), block_{scale, scale}, legend_(read_legend(step["legend"])) {}

    WfcTiles read() {
        const auto entries = step_["wfc"].entries();
        for (const auto& [name, tile] : entries) {
            read_tile(name, tile);
            if (poses_.size() <= most_written_tiles) continue;
            name.fail("with their turns, there are more than " +
                      std::to_string(most_written_tiles) + " tiles");
            return {};
        }
        for (std::size_t index = 0; index < entries.size(); ++index)
            read_neighbours(index, entries[index].second["neighbours"]);
        match_edges();
        return std::move(tiles_);
    }

private:
    /// What one written tile becomes in each pose that it allows.
    using Family = std::array<std::optional<wfc::TileIndex>, pose_count>;

    struct Pose {
        std::size_t family;
        Orientation orientation;
        TileEdges edges;
        /// Some list of neighbours names the tile, so it needs its own faces.
        bool is_listed = false;
    };

    Piece read_piece(const Value& name, const Value& tile) {
        Piece piece{{.size = block_}};
        if (tile.has("file") && tile.has("drawing"))
            tile["file"].fail("a tile has either a 'file' or a 'drawing'");
        if (tile.has("file")) piece = read_file_piece(step_, tile);
        if (tile.has("drawing")) piece = read_drawing(step_, tile["drawing"], legend_);
        if (piece.stamp.size != block_) {
            if (!step_.scope.failed()) {
                name.fail("tile " + in_quotes(name.text()) + " is " + to_string(piece.stamp.size) +
                              ", but the step's blocks are " + to_string(block_),
                          "tiles are square, and 'scale' gives their side");
            }
            piece = {{.size = block_}};
        }
        Ink ink = read_ink(tile);
        if (step_.has("layer") && !tile.has("tiles") && !tile.has("file") && !tile.has("drawing"))
            add_own_picture(name, ink);
        underlay(step_, piece.stamp, {.markers = std::exchange(ink.markers, {})},
                 {{block_.width / 2, block_.height / 2}});
        underlay(step_, piece.stamp, ink, all_cells(block_));
        return piece;
    }

    void add_own_picture(const Value& name, Ink& ink) {
        const Type type = Is::tile;
        const Value picture(step_.scope, type, &name.node(), step_.name);
        for (const Value& layer : step_["layer"].items())
            ink.labels.push_back({{}, layer.layer(), picture.tile()});
    }

    static TileEdges read_edges(const Value& tile, const Piece& piece) {
        if (!tile.has("edges")) return edges_of_drawing(piece.letters);
        const std::vector<Value> labels = tile["edges"].items();
        TileEdges edges;
        if (labels.size() != 1 && labels.size() != 4) {
            tile["edges"].fail("a tile has four edges, not " + std::to_string(labels.size()),
                               "give up, right, down and left, or one label for all");
            return edges;
        }
        for (const Side side : all_sides)
            edges[side] = split_words(labels[side % labels.size()].text());
        return edges;
    }

    void read_tile(const Value& name, const Value& tile) {
        const Piece piece = read_piece(name, tile);
        const TileEdges edges = read_edges(tile, piece);
        const bool upright = tile["upright"].flag();
        const std::vector<Value> exit_names = tile["exits"].items();
        const std::size_t first = poses_.size();
        Family family;
        for (const std::int32_t pose : poses_allowed(tile["turn"].flag(), tile["mirror"].flag())) {
            Pose entry{families_.size(), orientation_of(pose)};
            entry.edges = posed_edges(edges, entry.orientation);
            auto stamp = in_reading_order(posed(step_, piece, pose, upright));
            const std::string pose_name = name.text() + ' ' + std::to_string(pose);
            wfc::Exits exits = exit_names.empty() ? wfc::all_exits : 0;
            for (const Value& side : exit_names)
                exits |= wfc::exit_to(entry.orientation.apply(all_sides[side.choice()]));
            std::size_t index = first;
            while (index < poses_.size() &&
                   (poses_[index].edges != entry.edges || tiles_.stamps[index] != stamp ||
                    tiles_.exits[index] != exits))
                ++index;
            if (index == poses_.size()) {
                poses_.push_back(std::move(entry));
                tiles_.stamps.push_back(std::move(stamp));
                tiles_.exits.push_back(exits);
                tiles_.places.push_back(name.node().where());
                tiles_.settings.tiles.push_back({pose == 0 ? name.text() : pose_name});
            }
            family[pose] = static_cast<wfc::TileIndex>(index);
            tiles_.by_name.try_emplace(pose_name, WfcTileList{*family[pose]});
        }
        families_.push_back(family);

        WfcTileList& members = tiles_.by_name[name.text()] = {};
        for (std::size_t index = first; index < poses_.size(); ++index)
            members.push_back(static_cast<wfc::TileIndex>(index));
        read_weight(tile, members);
        tiles_.as_written.push_back(members.front());
        for (const wfc::TileIndex member : members) {
            const auto after = [&](Orientation change) {
                return family[pose_of(poses_[member].orientation.then(change))].value_or(member);
            };
            tiles_.turned.push_back(after(Orientation::quarter_turns(1)));
            tiles_.mirrored.push_back(after({.flip_x = true}));
        }
    }

    void read_weight(const Value& tile, const WfcTileList& members) {
        const Term weight = tile["weight"].term();
        if (!weight.constant) tiles_.factors.push_back({members, weight.filter});
        if (tile.has("where"))
            tiles_.factors.push_back({members, rules::indicator(tile["where"].condition())});
        const std::size_t sharers = step_.has("patterns") ? 1 : members.size();
        const double share =
            std::max(weight.constant.value_or(1), 0.0) / static_cast<double>(sharers);
        for (const wfc::TileIndex member : members) tiles_.settings.tiles[member].weight = share;
    }

    void read_neighbours(std::size_t family, const Value& lists) {
        if (!lists.present()) return;
        for (const Side side : all_sides) {
            for (const wfc::TileIndex neighbour : tiles_.listed(lists[name_of(side)]))
                add_in_every_pose(families_[family], side, poses_[neighbour]);
        }
    }

    /// A pair that fits still does when both are turned or mirrored together.
    void add_in_every_pose(const Family& family, Side side, const Pose& neighbour) {
        for (std::int32_t pose = 0; pose < pose_count; ++pose) {
            const Orientation both = orientation_of(pose);
            const std::int32_t its_pose = pose_of(neighbour.orientation.then(both));
            const auto near = family[pose];
            const auto far = families_[neighbour.family][its_pose];
            if (!near || !far) continue;
            tiles_.settings.fits.push_back({*near, both.apply(side), *far});
            poses_[*near].is_listed = poses_[*far].is_listed = true;
        }
    }

    /// Tiles that no list names share one face for each edge, numbered after the tiles' own.
    void match_edges() {
        std::map<TileEdge, wfc::Face> shared_faces;
        std::array<std::map<TileEdge, std::set<wfc::Face>>, 4> showing;
        for (wfc::Face tile = 0; tile < poses_.size(); ++tile) {
            auto& faces = tiles_.settings.tiles[tile].faces.emplace();
            for (const Side side : all_sides) {
                const TileEdge& edge = poses_[tile].edges[side];
                const auto next = static_cast<wfc::Face>(poses_.size() + shared_faces.size());
                const wfc::Face shared = shared_faces.try_emplace(edge, next).first->second;
                faces[side] = poses_[tile].is_listed ? tile : shared;
                if (!edge.empty()) showing[side][edge].insert(faces[side]);
            }
        }
        for (const Side side : {Side::right, Side::down}) {
            for (const auto& [edge, faces] : showing[side])
                add_pairs(faces, side, showing[opposite(side)][{edge.rbegin(), edge.rend()}]);
        }
    }

    void add_pairs(const std::set<wfc::Face>& near, Side side, const std::set<wfc::Face>& far) {
        for (const wfc::Face face : near) {
            for (const wfc::Face other : far) tiles_.settings.fits.push_back({face, side, other});
        }
    }

    const Step& step_;
    Size block_;
    Legend legend_;
    WfcTiles tiles_;
    std::vector<Pose> poses_;
    std::vector<Family> families_;
};

}  // namespace

WfcTileList WfcTiles::named(const Value& name) const {
    if (const auto found = by_name.find(name.text()); found != by_name.end()) return found->second;
    name.fail("this step has no tile " + in_quotes(name.text()),
              suggest(name.text(), names_of(by_name)));
    return {};
}

WfcTileList WfcTiles::listed(const Value& names) const {
    std::set<wfc::TileIndex> tiles;
    for (const Value& name : names.items()) {
        const WfcTileList more = named(name);
        tiles.insert(more.begin(), more.end());
    }
    return {tiles.begin(), tiles.end()};
}

WfcTiles read_wfc_tiles(const Step& step, std::int32_t scale) {
    return WfcTileReader(step, scale).read();
}

}  // namespace tileloom::recipe
