#include <tileloom/map/tileset.hpp>

#include <algorithm>
#include <cmath>

#include <tileloom/core/text.hpp>
#include <tileloom/map/projection.hpp>

namespace tileloom {
namespace {

constexpr std::uint32_t most_tiles = Tile::max_id + 1;

Error fault(const TilesetSettings& settings, const std::string& cause) {
    return {ErrorCode::invalid_input, "tileset " + in_quotes(settings.name) + cause};
}

Status check_image(const TilesetSettings& settings, const ImageSource& image) {
    if (!image.pixels || image.pixels->size() == image.size) return {};
    return fault(settings, " expects an image of " + to_string(image.size) + ", not " +
                               to_string(image.pixels->size()));
}

Status check_own_image(const TilesetSettings& settings, std::uint32_t id, const TileData& tile) {
    if (!tile.image) return {};
    const Rect whole = Rect::at({}, tile.image->size);
    if (tile.source && (tile.source->empty() ||
                        (!whole.empty() && intersection(*tile.source, whole) != *tile.source))) {
        return fault(settings, " cuts tile " + std::to_string(id) + " from outside its image of " +
                                   to_string(whole.size()));
    }
    return check_image(settings, *tile.image);
}

Status check_terrain_sets(const TilesetSettings& settings) {
    for (const TerrainSet& set : settings.terrain_sets) {
        const std::string in_set = " in terrain set " + in_quotes(set.name);
        if (set.colors.size() > 255) return fault(settings, " has over 255 colours" + in_set);
        for (const TerrainTile& tile : set.tiles) {
            const std::uint8_t highest = std::ranges::max(tile.pattern);
            if (highest <= set.colors.size()) continue;
            return fault(settings, " gives tile " + std::to_string(tile.id) + " colour " +
                                       std::to_string(highest) + in_set + ", which has only " +
                                       std::to_string(set.colors.size()));
        }
    }
    return {};
}

}  // namespace

Result<std::shared_ptr<const Tileset>> Tileset::create(TilesetSettings settings) {
    if (!settings.tiles.empty() && settings.tiles.rbegin()->first > Tile::max_id) {
        return fault(settings, " has a tile " + std::to_string(settings.tiles.rbegin()->first) +
                                   "; the limit is " + std::to_string(Tile::max_id));
    }
    if (settings.isometric_grid && settings.isometric_grid->empty()) {
        return fault(settings, " cannot have a grid of " + to_string(*settings.isometric_grid));
    }
    if (const Status sets = check_terrain_sets(settings); !sets) return sets.error();

    Tileset tileset(std::move(settings));
    const Status built =
        tileset.settings_.sheet ? tileset.cut_sheet() : tileset.survey_collection();
    if (!built) return built.error();
    return std::make_shared<const Tileset>(std::move(tileset));
}

Status Tileset::cut_sheet() {
    const TilesetSettings& s = settings_;
    if (s.tile_size.empty()) return fault(s, " cannot have tiles of " + to_string(s.tile_size));
    if (s.margin < 0 || s.spacing < 0) return fault(s, " has a negative margin or spacing");
    if (Status fits = check_image(s, *s.sheet); !fits) return fits;
    largest_tile_ = s.tile_size;

    const Size image = s.sheet->size;
    std::int64_t count = s.tile_count.value_or(most_tiles);
    if (!image.empty()) {
        // As in Tiled, no margin is needed after the last tile.
        const auto tiles_along = [&](std::int64_t length, std::int64_t tile) {
            return static_cast<std::int32_t>(
                std::max<std::int64_t>(length - s.margin + s.spacing, 0) / (tile + s.spacing));
        };
        const Size room{tiles_along(image.width, s.tile_size.width),
                        tiles_along(image.height, s.tile_size.height)};
        columns_ = s.columns.value_or(room.width);
        const Size grid{columns_, room.height};
        count = s.tile_count ? *s.tile_count : grid.area();
        if ((grid.empty() && s.tile_count != 0U) || columns_ > room.width || count > grid.area()) {
            return fault(s, " has an image of " + to_string(image) + ", too small for " +
                                (room.empty() ? "a tile" : "that many tiles") + " of " +
                                to_string(s.tile_size));
        }
    }
    if (count > most_tiles) {
        return fault(s, " has " + std::to_string(count) + " tiles; the limit is " +
                            std::to_string(most_tiles));
    }
    tile_count_ = id_limit_ = static_cast<std::uint32_t>(count);
    return {};
}

Status Tileset::survey_collection() {
    for (const auto& [id, tile] : settings_.tiles) {
        if (Status fits = check_own_image(settings_, id, tile); !fits) return fits;
        if (!tile.image && !blank_.pixels)
            blank_ = {.size = {1, 1}, .pixels = std::make_shared<const Image>(Size{1, 1})};
        const Size size = picture(id).source.size();
        largest_tile_ = {std::max(largest_tile_.width, size.width),
                         std::max(largest_tile_.height, size.height)};
        ++tile_count_;
        id_limit_ = id + 1;
    }
    return {};
}

bool Tileset::contains(std::uint32_t id) const {
    return settings_.sheet ? id < tile_count_ : settings_.tiles.contains(id);
}

bool Tileset::shows_same_art(const Tileset& other) const {
    const TilesetSettings& a = settings_;
    const TilesetSettings& b = other.settings_;
    if (a.tile_size != b.tile_size || a.margin != b.margin || a.spacing != b.spacing) return false;
    if (a.sheet && b.sheet) {
        return a.sheet->path.empty() ? a.sheet->pixels == b.sheet->pixels
                                     : a.sheet->path == b.sheet->path;
    }
    const auto same_picture = [](const auto& one, const auto& two) {
        return one.first == two.first && one.second.image.value_or(ImageSource{}).path ==
                                             two.second.image.value_or(ImageSource{}).path;
    };
    return !a.sheet && !b.sheet && a.name == b.name &&
           std::ranges::equal(a.tiles, b.tiles, same_picture);
}

const TileData* Tileset::data(std::uint32_t id) const {
    const auto found = settings_.tiles.find(id);
    return found == settings_.tiles.end() ? nullptr : &found->second;
}

TilePicture Tileset::picture(std::uint32_t id) const {
    if (!settings_.sheet) {
        const TileData& tile = *data(id);
        if (!tile.image) return {&blank_, Rect::at({}, settings_.tile_size)};
        const Size whole = tile.image->size.empty() ? settings_.tile_size : tile.image->size;
        return {&*tile.image, tile.source.value_or(Rect::at({}, whole))};
    }
    const Size size = settings_.tile_size;
    if (columns_ == 0) return {&*settings_.sheet, Rect::at({}, size)};
    const auto index = static_cast<std::int32_t>(id);
    const auto offset = [&](std::int64_t place, std::int64_t tile) {
        return static_cast<std::int32_t>(settings_.margin + place * (tile + settings_.spacing));
    };
    const Point corner{offset(index % columns_, size.width), offset(index / columns_, size.height)};
    return {&*settings_.sheet, Rect::at(corner, size)};
}

Affine Tileset::collision_to_picture(std::uint32_t id) const {
    if (!settings_.isometric_grid) return {};
    const Vec2 diamond = to_vec2(*settings_.isometric_grid);
    return Projection{.kind = GridKind::isometric,
                      .cell_size = *settings_.isometric_grid,
                      .origin = {diamond.x / 2, picture(id).source.height - diamond.y}}
        .logical_to_display();
}

std::uint32_t Tileset::frame_at(std::uint32_t id, double milliseconds) const {
    const TileData* tile = data(id);
    if (!tile) return id;
    double loop = 0;
    bool stops = false;
    for (const Frame& frame : tile->animation) {
        if (!contains(frame.id)) continue;
        loop += frame.milliseconds;
        stops = stops || frame.milliseconds == 0;
    }
    double left = std::isfinite(milliseconds) ? std::max(milliseconds, 0.0) : 0;
    if (!stops && loop > 0) left = std::fmod(left, loop);
    for (const Frame& frame : tile->animation) {
        if (!contains(frame.id)) continue;
        if (left < frame.milliseconds || frame.milliseconds == 0) return frame.id;
        left -= frame.milliseconds;
    }
    return id;
}

std::optional<std::uint32_t> TilesetList::index_of(std::string_view name) const {
    for (std::uint32_t index = 0; index < size(); ++index) {
        if (tilesets_[index]->name() == name) return index;
    }
    return {};
}

Result<std::uint32_t> TilesetList::add(std::shared_ptr<const Tileset> tileset) {
    if (!tileset) return Error(ErrorCode::invalid_input, "the tileset is null");
    if (index_of(tileset->name())) {
        return Error(ErrorCode::invalid_input,
                     "the map already has a tileset " + in_quotes(tileset->name()));
    }
    if (size() == Tile::max_tilesets) {
        return Error(ErrorCode::invalid_input,
                     "a map takes at most " + std::to_string(Tile::max_tilesets) + " tilesets");
    }
    std::uint32_t gapless = tileset->settings().sheet ? tileset->tile_count() : 0;
    while (tileset->contains(gapless)) ++gapless;
    gapless_ids_[size()] = gapless;
    tilesets_.push_back(std::move(tileset));
    return static_cast<std::uint32_t>(size() - 1);
}

bool TilesetList::has_past_a_gap(Tile tile) const {
    return tile.tileset() < size() && tilesets_[tile.tileset()]->contains(tile.id());
}

Status TilesetList::check(Tile tile) const {
    if (accepts(tile)) return {};
    if (tile.tileset() >= size()) {
        return Error(ErrorCode::invalid_input,
                     "the map has no tileset " + std::to_string(tile.tileset()));
    }
    return Error(ErrorCode::invalid_input, "tileset " +
                                               in_quotes(tilesets_[tile.tileset()]->name()) +
                                               " has no tile " + std::to_string(tile.id()));
}

const TileData* TilesetList::data(Tile tile) const {
    return tile.empty() || !accepts(tile) ? nullptr : tilesets_[tile.tileset()]->data(tile.id());
}

}  // namespace tileloom
