#include <numeric>
#include <tuple>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/fit/fitting.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

bool can_turn(const Tileset& tileset) {
    const std::optional<ImageSource>& sheet = tileset.settings().sheet;
    return sheet && sheet->pixels && tileset.columns() > 0;
}

std::uint32_t turned_id(const Tileset& tileset, std::uint32_t id) {
    const auto columns = static_cast<std::uint32_t>(tileset.columns());
    return id % columns * ((tileset.tile_count() + columns - 1) / columns) + id / columns;
}

/// LDtk only mirrors tiles. The whole sheet is transposed, and not just the tiles in use, so that
/// one copy serves every level.
TilesetSettings turned_copy(const Tileset& tileset) {
    const TilesetSettings& own = tileset.settings();
    const Image& pixels = *own.sheet->pixels;
    Image image(Orientation{.transpose = true}.apply(pixels.size()));
    for (const Point pixel : CellsIn(pixels.size())) image[{pixel.y, pixel.x}] = pixels[pixel];
    const Size size = image.size();
    TilesetSettings turned{
        .name = own.name + " turned",
        .sheet =
            ImageSource{.size = size, .pixels = std::make_shared<const Image>(std::move(image))},
        .tile_size = own.tile_size,
        .margin = own.margin,
        .spacing = own.spacing,
        .columns = cells_across(tileset.tile_count(), tileset.columns()),
        .draw_offset = own.draw_offset};
    for (const auto& [id, data] : own.tiles)
        turned.tiles[turned_id(tileset, id)] = {data.class_name, data.properties};
    return turned;
}

/// The tiles of a layer that can share an LDtk layer.
struct TileShare {
    std::uint32_t tileset = 0;
    bool turned = false;

    friend auto operator<=>(const TileShare&, const TileShare&) = default;
};

TileShare share_of(Tile tile, const Map& map) {
    return {tile.tileset(),
            tile.orientation().transpose && can_turn(*map.tilesets()[tile.tileset()])};
}

/// The one share is nothing where tiles of other sizes may overlap, so that the writer keeps their
/// order.
std::vector<std::optional<TileShare>> shares_of(const TileLayer& tiles, const Map& map) {
    std::set<TileShare> shares;
    tiles.for_each_tile(tiles.used_area(),
                        [&](Point /*cell*/, Tile tile) { shares.insert(share_of(tile, map)); });
    const bool fill_cells = std::ranges::all_of(shares, [&](TileShare share) {
        const TilesetSettings& settings = map.tilesets()[share.tileset]->settings();
        return settings.sheet && settings.tile_size == tiles.projection().cell_size;
    });
    if (!fill_cells) return {std::nullopt};
    return {shares.begin(), shares.end()};
}

class TileFitter {
public:
    TileFitter(const Layer& layer, std::optional<TileShare> share, Fitting& fitting)
        : layer_(layer),
          tiles_(*layer.tiles()),
          share_(share),
          fitting_(fitting),
          cell_(tiles_.projection().cell_size),
          first_(floor_to_point(fitting.origin / to_vec2(cell_))),
          style_(layer.effective_style()) {
        style_.offset = style_.offset + to_vec2(first_) * to_vec2(cell_) - fitting.origin;
    }

    Status fit(LayerStack& stack) {
        const auto suits = [&](const json::Object& definition) {
            return kind_of(definition) == LayerKind::tiles &&
                   grid_of(definition) == std::gcd(cell_.width, cell_.height);
        };
        const Layer* whole = ldtk_layer_of(layer_);
        const bool is_plane = whole != nullptr && whole != &layer_;
        const auto stacked = std::ranges::find(stack.slots(), whole, &LayerStack::Slot::stack);
        if (is_plane && stacked != stack.slots().end()) return copy_into(*stacked);

        LayerStack::Slot& slot = stack.take(whole_name_of(layer_, fitting_.target), suits);
        if (!slot.definition) {
            const Result<Layer*> copy = copy_tiles({slot.name});
            if (!copy) return copy.error();
            (slot.layer = *copy)->style = style_;
            return {};
        }
        if (is_plane) slot.stack = whole;
        return open(slot);
    }

private:
    /// Replaces the blank layer with a group for the planes, in the definition's style.
    Status open(LayerStack::Slot& slot) const {
        Map& level = fitting_.level();
        const Result<Layer*> group = level.add_group({slot.name});
        const Result<Layer*> plane = group ? copy_tiles({slot.name + " tiles", *group}) : group;
        if (!plane) return plane.error();
        auto notes = std::make_shared<LayerNotes>(*layer_notes_of(*slot.layer));
        const auto [corner, is_own_art] = survey(*(*plane)->tiles(), *slot.definition);
        notes->plane_offset = -corner;
        notes->fingerprint = ~notes->fingerprint;
        (*group)->style = slot.layer->style;
        (*group)->style.visible = style_.visible;
        // The layer's own tiles go where they would if they were painted in the editor.
        (*group)->style.offset = is_own_art && style_.offset == Vec2()
                                     ? to_vec2(offset_of(*slot.definition)) - corner
                                     : style_.offset;
        (*group)->notes = std::move(notes);
        level.remove_layer(std::exchange(slot.layer, *group)->id());
        return {};
    }

    /// Where the pictures start, from the corners of their cells, and whether they are all of the
    /// definition's tileset. A map stands a tile on its cell, and LDtk hangs it from the top.
    static std::pair<Vec2, bool> survey(const TileLayer& tiles, const json::Object& definition) {
        std::set<std::uint32_t> words;
        tiles.for_each_tile(tiles.used_area(),
                            [&](Point, Tile tile) { words.insert(tile.word()); });
        std::optional<Box> reach;
        bool is_own_art = true;
        for (const std::uint32_t word : words) {
            const Tile tile = Tile::from_word(word);
            const Tileset& tileset = *tiles.tilesets()[tile.tileset()];
            const Box box =
                place_tile(tiles.projection(), Point(), tileset, tile)
                    .apply(Box::at({}, to_vec2(tileset.picture(tile.id()).source.size())));
            reach = enclosing(reach.value_or(box), box);
            const auto* notes = dynamic_cast<const PartNotes*>(tileset.settings().notes.get());
            is_own_art =
                is_own_art && notes != nullptr &&
                whole_at(notes->members, "uid") == whole_at(definition, "tilesetDefUid", -1);
        }
        return {to_vec2(floor_to_point(reach.value_or(Box()).origin())), is_own_art};
    }

    Status copy_into(const LayerStack::Slot& slot) const {
        const Result<Layer*> copy = copy_tiles({slot.name + " tiles", slot.layer});
        return copy ? Status() : copy.error();
    }

    Result<Layer*> copy_tiles(NewLayer place) const {
        const Rect used = tiles_.used_area();
        Result<Layer*> copy = fitting_.level().add_tile_layer(
            std::move(place),
            {.bounds = Rect::at(used.origin() - first_, used.size()), .cell_size = cell_});
        if (!copy) return copy;
        Status status;
        tiles_.for_each_tile(used, [&](Point cell, Tile tile) {
            if (!status || (share_ && *share_ != share_of(tile, fitting_.source))) return;
            const Result<Tile> own = fit_tile(tile, share_ && share_->turned, fitting_);
            status = own ? (*copy)->tiles()->set_tile(cell - first_, *own) : own.error();
        });
        if (!status) return status.error();
        return copy;
    }

    const Layer& layer_;
    const TileLayer& tiles_;
    std::optional<TileShare> share_;
    Fitting& fitting_;
    Size cell_;
    Point first_;  ///< The source's cell at the level's corner.
    LayerStyle style_;
};

/// By the pixels if both have them, since a recipe may have its own copy of the project's sheet.
bool can_stand_for(const Tileset& one, const Tileset& other) {
    const auto cut_of = [](const Tileset& tileset) {
        const TilesetSettings& own = tileset.settings();
        return std::tuple(own.tile_size, own.margin, own.spacing, own.draw_offset, own.fit_to_cell,
                          tileset.columns(), tileset.id_limit());
    };
    const std::optional<ImageSource>& a = one.settings().sheet;
    const std::optional<ImageSource>& b = other.settings().sheet;
    if (!a || !b || a->size != b->size || cut_of(one) != cut_of(other)) return false;
    if (a->pixels && b->pixels) return std::ranges::equal(a->pixels->cells(), b->pixels->cells());
    return !b->pixels && !b->path.empty() && a->path == b->path;
}

Result<std::uint32_t> add_tileset(TilesetSettings settings, Fitting& fitting) {
    const DefinitionList known = fitting.target.definitions("tilesets");
    const auto* notes = dynamic_cast<const PartNotes*>(settings.notes.get());
    if (notes != nullptr && fitting.target.is(*notes->project) &&
        std::ranges::any_of(known, [&](const json::Object* definition) {
            return whole_at(*definition, "uid") == whole_at(notes->members, "uid") &&
                   sheet_grid_of(*definition).image == sheet_grid_of(notes->members).image &&
                   text_at(*definition, "identifier") == text_at(notes->members, "identifier");
        })) {
        auto own = std::make_shared<PartNotes>(*notes);
        own->project = fitting.target.project;
        settings.notes = std::move(own);
    }
    const std::string name = fitting.new_name(NameKind::tileset, settings.name);
    std::size_t tried = 0;
    do {
        settings.name = numbered(name, tried++);
    } while (fitting.level().tilesets().index_of(settings.name) ||
             !fitting.target.meant_by(NameKind::tileset, settings.name, known).empty());
    const auto tileset = Tileset::create(std::move(settings));
    return tileset ? fitting.level().add_tileset(*tileset) : tileset.error();
}

Result<std::uint32_t> fit_tileset(TileShare share, Fitting& fitting) {
    const std::pair key(share.tileset, share.turned);
    if (const auto known = fitting.tilesets.find(key); known != fitting.tilesets.end())
        return known->second;
    Result<std::shared_ptr<const Tileset>> tileset = fitting.source.tilesets()[share.tileset];
    if (share.turned) tileset = Tileset::create(turned_copy(**tileset));
    if (!tileset) return tileset.error();
    const TilesetList& own = fitting.level().tilesets();
    const auto same = std::ranges::find_if(
        own, [&](const auto& other) { return can_stand_for(*other, **tileset); });
    Result<std::uint32_t> index = same != own.end() ? static_cast<std::uint32_t>(same - own.begin())
                                                    : add_tileset((*tileset)->settings(), fitting);
    if (index) fitting.tilesets.emplace(key, *index);
    return index;
}

}  // namespace

Result<Tile> fit_tile(Tile tile, bool turned, Fitting& fitting) {
    if (tile.empty() || !fitting.source.tilesets().accepts(tile)) return Tile();
    const Result<std::uint32_t> index = fit_tileset({tile.tileset(), turned}, fitting);
    if (!index) return index.error();
    Orientation orientation = tile.orientation();
    orientation.transpose = orientation.transpose && !turned;
    const Tileset& tileset = *fitting.source.tilesets()[tile.tileset()];
    return Tile::pack(turned ? turned_id(tileset, tile.id()) : tile.id(), *index, orientation)
        .value_or(Tile());
}

void fit_tile_references(Property& property, Fitting& fitting) {
    if (auto* list = std::get_if<PropertyList>(&property.value)) {
        for (Property& item : *list) fit_tile_references(item, fitting);
    }
    auto* reference = std::get_if<TileRef>(&property.value);
    const auto own =
        reference ? fitting.source.tilesets().index_of(reference->tileset) : std::nullopt;
    if (!own) return;
    if (const Result<std::uint32_t> index = fit_tileset({*own}, fitting))
        reference->tileset = fitting.level().tilesets()[*index]->name();
}

Status fit_tiles(const Layer& layer, LayerStack& stack, Fitting& fitting) {
    for (const std::optional<TileShare>& share : shares_of(*layer.tiles(), fitting.source)) {
        if (Status fitted = TileFitter(layer, share, fitting).fit(stack); !fitted) return fitted;
    }
    return {};
}

}  // namespace tileloom::formats::ldtk
