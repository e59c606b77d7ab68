#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include <tileloom/core/spelling.hpp>

#include "blazin/tiles.hpp"
#include "rules_source.hpp"

namespace tileloom::formats {
namespace {

using js::Value;

constexpr std::int32_t max_sheet_index = 65'535;
constexpr std::int32_t max_tile_pixels = 16'384;

/// The default export, else the only export that has tiles, looking one level into each.
Result<const Value*> find_definition(const Value& exports, const SourceText& source) {
    const auto is_definition = [](const Value& value) { return value.find("tiles") != nullptr; };
    if (const Value* main = exports.find("default"); main && is_definition(*main)) return main;

    std::vector<const Value*> found;
    for (const Value& exported : exports.items) {
        if (is_definition(exported)) {
            found.push_back(&exported);
        } else if (exported.key == "default" && exported.kind == Value::Kind::object) {
            for (const Value& member : exported.items) {
                if (is_definition(member)) found.push_back(&member);
            }
        }
    }
    if (found.empty()) {
        const std::size_t offset = exports.items.empty() ? 0 : exports.items.front().offset;
        return source.error(offset, "the file holds no definition with a \"tiles\" list",
                            "write export const definition = { tiles: [ ... ] }");
    }
    const auto other = std::ranges::find_if(
        found, [&](const Value* value) { return value->offset != found[0]->offset; });
    if (other == found.end()) return found[0];
    return source.error((*other)->offset,
                        fmt::format("the file holds two definitions, {} and {}",
                                    in_quotes(found[0]->key), in_quotes((*other)->key)),
                        "mark the one to use with export default");
}

class DefinitionReader {
public:
    DefinitionReader(const SourceText& source, const Value& definition, bool forgiving)
        : fields_(source, forgiving), definition_(definition) {}

    Result<ParsedRules> read(const std::filesystem::path& folder) {
        fields_.check_spelling(definition_, {"options", "tiles", "layers", "post", "tileset"});
        options_ = fields_.object(&definition_, "options",
                                  {"collapseType", "saveInterval", "baseWeight", "startCell",
                                   "numLayers", "wrap", "mutualExceptions"});
        warn_of_misplaced_keys();
        if (const Value* list = fields_.get(&definition_, "tiles", Value::Kind::array)) {
            tiles_ = read_tiles(fields_, *list, options_);
            last_entry_ = static_cast<std::int32_t>(list->items.size()) - 1;
        }
        if (fields_.error()) return *fields_.error();

        auto adjacency = derive_adjacency(tiles_, fields_.source());
        if (!adjacency) return adjacency.error();
        auto rules = wfc::RuleSet::create(adjacency->settings);
        if (!rules) return rules.error();

        ParsedRules parsed{.model = {*rules}, .remarks = std::move(adjacency->unknown_types)};
        for (const BlazinTile& tile : tiles_) parsed.model.types.push_back(tile.origin.type);
        if (!read_flag("mutualExceptions").value_or(false)) {
            std::ranges::move(adjacency->one_sided_exceptions, std::back_inserter(parsed.remarks));
        }
        parsed.model.wrap = read_flag("wrap").value_or(true);
        parsed.model.start = fields_.optional([this] { return read_start(); });
        parsed.sheet = read_sheet(folder);
        read_fill_tiles();
        const Value* post = fields_.object(&definition_, "post", {"smallRooms"});
        const Value* rooms = fields_.object(post, "smallRooms",
                                            {"handler", "floorIndex", "fillIndex", "alphaIndex"});
        alpha_ = fields_.integer(rooms, "alphaIndex", no_sprite, max_sheet_index);
        add_sprites(parsed.model);
        add_layers(parsed.model);
        if (rooms) {
            parsed.model.rooms = fields_.optional([&] {
                read_floor_and_fill(*rooms, parsed.model);
                return std::optional(read_handler(*rooms));
            });
        }
        if (fields_.error()) return *fields_.error();

        for (BlazinTile& tile : tiles_) parsed.tiles.push_back(std::move(tile.origin));
        parsed.warnings = fields_.take_warnings();
        return parsed;
    }

private:
    std::optional<bool> read_flag(std::string_view key) {
        return fields_.optional([&] { return fields_.flag(options_, key); });
    }

    void warn_of_misplaced_keys() {
        for (const auto* key : {"collapseType", "baseWeight", "startCell", "numLayers", "wrap"}) {
            fields_.warn_if_set(&definition_, key, "move it into options");
        }
        for (const auto* key : {"tileset", "layers", "post"}) {
            fields_.warn_if_set(options_, key, "move it out of options, beside tiles");
        }
        for (const Value* holder : {&definition_, options_}) {
            fields_.warn_if_set(holder, "smallRooms", "move it into post, beside tiles");
        }
    }

    StartCell read_start() {
        const Value* start = fields_.object(options_, "startCell", {"cell", "cellCoords", "index"});
        if (!start) return {};
        // In the order of StartCell::Place.
        const auto place = fields_.choice(
            start, "cell",
            {"random", "middle", "topLeft", "topRight", "bottomLeft", "bottomRight", "defined"});
        StartCell result{.place = static_cast<StartCell::Place>(place.value_or(0)),
                         .where = fields_.source().locate(start->offset)};
        if (const auto index = fields_.integer(start, "index", 0, last_entry_)) {
            result.tile = static_cast<wfc::TileIndex>(*index);
        }
        // BlazinWFC's manual shows cellCoords beside other places, so only a lone one is a slip.
        if (!place) fields_.warn_if_set(start, "cellCoords", "add cell: 'defined'");
        if (result.place != StartCell::Place::defined) return result;

        const Value* coordinates = fields_.object(start, "cellCoords", {"x", "y"});
        const auto x = fields_.integer(coordinates, "x", 0, wfc::max_side - 1);
        const auto y = fields_.integer(coordinates, "y", 0, wfc::max_side - 1);
        if (!x || !y) {
            fields_.fail(*start, "a 'defined' start cell needs its coordinates",
                         "add cellCoords: { x: column, y: row }");
            return result;
        }
        result.cell = {*x, *y};
        result.where = fields_.source().locate(coordinates->offset);
        return result;
    }

    std::optional<SheetSource> read_sheet(const std::filesystem::path& folder) {
        const Value* sheet =
            fields_.object(&definition_, "tileset", {"image", "tileSize", "margin", "spacing"});
        if (!sheet) return {};
        const Value* image = fields_.get(sheet, "image", Value::Kind::string);
        if (!image) {
            fields_.fail(*sheet, "the tileset names no image",
                         "write tileset: { image: 'tiles.png', tileSize: 16 }");
            return {};
        }
        std::string path = image->text;
        std::ranges::replace(path, '\\', '/');
        SheetSource source{.path = folder / path_from_utf8(path), .offset = image->offset};
        if (const auto side = fields_.integer(sheet, "tileSize", 1, max_tile_pixels)) {
            source.tile_size = {*side, *side};
        }
        source.margin = fields_.integer(sheet, "margin", 0, max_tile_pixels).value_or(0);
        source.spacing = fields_.integer(sheet, "spacing", 0, max_tile_pixels).value_or(0);
        return source;
    }

    /// Leaves one fill for each layer, or none if the map is not split into layers.
    void read_fill_tiles() {
        const auto stated = fields_.integer(options_, "numLayers", 1, max_layers);
        if (fields_.choice(options_, "collapseType", {"normal", "layers"}) != 1U) {
            const std::string remedy = "add collapseType: 'layers' to options";
            if (stated > 1) fields_.warn_if_set(options_, "numLayers", remedy);
            fields_.warn_if_set(&definition_, "layers", remedy);
            return;
        }
        const Value* layers = definition_.find("layers");
        const bool is_list = layers != nullptr && layers->kind == Value::Kind::array;
        if (!is_list) layers = fields_.get(&definition_, "layers", Value::Kind::object);

        const BlazinTile& highest = *std::ranges::max_element(tiles_, {}, &BlazinTile::layer);
        const auto listed = static_cast<std::int32_t>(layers ? layers->items.size() : 0);
        const std::int32_t count =
            stated.value_or(std::clamp(listed, highest.layer + 1, max_layers));
        if (highest.layer >= count) {
            fields_.fail({.offset = highest.origin.offset},
                         fmt::format("tile {} is on layer {}, but numLayers is {}",
                                     in_quotes(highest.name), highest.layer, count),
                         "layers count from 0; raise numLayers");
        }
        for (std::int32_t index = 0; index < count; ++index) {
            const Value* layer = is_list && index < listed
                                     ? &layers->items[index]
                                     : fields_.object(layers, std::to_string(index), {"fillTile"});
            fills_.push_back(
                fields_.integer(layer, "fillTile", no_sprite, max_sheet_index).value_or(no_sprite));
        }
    }

    /// Every index that the file names keeps its number, so turned copies come after all of them.
    void add_sprites(TileModel& model) {
        SpriteIndex last_named = std::max(last_entry_, alpha_.value_or(no_sprite));
        for (const SpriteIndex fill : fills_) last_named = std::max(last_named, fill);
        for (SpriteIndex index = 0; index <= last_named; ++index) {
            model.sprites.push_back(
                {fmt::format("tile {}", index), static_cast<std::uint32_t>(index)});
        }
        for (BlazinTile& tile : tiles_) {
            const bool is_copy = tile.orientation != Orientation{};
            tile.origin.sprite =
                static_cast<SpriteIndex>(is_copy ? model.sprites.size() : tile.entry);
            if (is_copy) model.sprites.emplace_back();
            model.sprites[tile.origin.sprite] = {tile.name, tile.entry, tile.orientation};
        }
    }

    void add_layers(TileModel& model) const {
        const bool split = !fills_.empty();
        for (std::int32_t index = 0; index < (split ? std::ssize(fills_) : 1); ++index) {
            TileModel::Layer layer{split ? fmt::format("layer{}", index) : "ground"};
            for (const BlazinTile& tile : tiles_) {
                layer.sprite_of_tile.push_back(!split || tile.layer == index ? tile.origin.sprite
                                                                             : fills_[index]);
            }
            if (index > 0 && alpha_ && alpha_ != fills_[index]) {
                for (const BlazinTile& tile : tiles_)
                    layer.in_filled_rooms.push_back(tile.layer == index ? tile.origin.sprite
                                                                        : *alpha_);
            }
            model.layers.push_back(std::move(layer));
        }
    }

    /// BlazinWFC fills whatever the handler says, so an unknown one cannot be an error.
    wfc::RoomHandling read_handler(const Value& rooms) {
        constexpr std::array<std::string_view, 3> handlers{"keep", "fill", "open"};
        const Value* handler = rooms.find("handler");
        if (!handler) return wfc::RoomHandling::fill;
        const auto found = std::ranges::find(handlers, handler->text);
        if (found != handlers.end())
            return static_cast<wfc::RoomHandling>(found - handlers.begin());
        fields_.warn(handler->offset, "the handler is unknown, so rooms are filled",
                     suggest(handler->text, handlers));
        return wfc::RoomHandling::fill;
    }

    void read_floor_and_fill(const Value& rooms, TileModel& model) {
        const auto floor = fields_.integer(&rooms, "floorIndex", 0, max_sheet_index);
        const std::vector<SpriteIndex>& ground = model.layers.front().sprite_of_tile;
        for (std::size_t tile = 0; floor && tile < ground.size(); ++tile) {
            if (ground[tile] != no_sprite &&
                std::cmp_equal(model.sprites[ground[tile]].sheet_id, *floor)) {
                model.floor.push_back(static_cast<wfc::TileIndex>(tile));
            }
        }
        if (model.floor.empty()) {
            fields_.fail(floor ? *rooms.find("floorIndex") : rooms,
                         "smallRooms needs a floorIndex that can appear on layer 0",
                         "set it to the floor tile's place in tiles, counting from 0");
        }
        const auto fill = fields_.integer(&rooms, "fillIndex", 0, last_entry_);
        if (!fill) return;
        model.room_fill = static_cast<wfc::TileIndex>(*fill);
        if (std::ranges::count(model.floor, *fill) != 0) {
            fields_.fail(*rooms.find("fillIndex"),
                         fmt::format("rooms cannot be filled with {}, which is floor",
                                     in_quotes(tiles_[*fill].name)),
                         "name a solid tile on layer 0");
        }
    }

    Fields fields_;
    const Value& definition_;
    const Value* options_ = nullptr;
    std::vector<BlazinTile> tiles_;
    std::int32_t last_entry_ = 0;
    std::vector<SpriteIndex> fills_;
    std::optional<SpriteIndex> alpha_;
};

}  // namespace

Result<ParsedRules> read_blazin(const SourceText& source, const std::filesystem::path& folder,
                                bool forgiving) {
    const auto exports = js::parse_module(source);
    if (!exports) return exports.error();
    const auto definition = find_definition(*exports, source);
    if (!definition) return definition.error();
    return DefinitionReader(source, **definition, forgiving).read(folder);
}

}  // namespace tileloom::formats
