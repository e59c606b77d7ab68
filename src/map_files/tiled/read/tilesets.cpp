#include <algorithm>
#include <map>

#include "tiled/inheritance.hpp"
#include "tiled/read/missing_art.hpp"
#include "tiled/read/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

std::uint32_t read_tile_id(Fields& fields, std::string_view key) {
    fields.require({key});
    return fields.integer(key, 0, 0, Tile::max_id);
}

std::optional<std::uint32_t> read_icon(Fields& fields) {
    const std::int32_t id = fields.integer("tile", -1);
    return id < 0 ? std::nullopt : std::optional<std::uint32_t>(id);
}

TerrainTile read_terrain_tile(Fields fields, std::size_t color_count) {
    TerrainTile tile{read_tile_id(fields, "tileid")};
    const auto colors = fields.array("wangid");
    if (colors.size() != tile.pattern.size()) fields.fail("wangid", "a Wang id has eight colours");
    for (std::size_t i = 0; i < tile.pattern.size() && !fields.failed(); ++i) {
        const auto color = json::whole_in(colors[i]);
        if (!(color >= 0 && color <= static_cast<std::int64_t>(color_count))) {
            fields.fail("wangid", "this Wang id must keep to the " + std::to_string(color_count) +
                                      " colours of its set");
        }
        tile.pattern[i] = static_cast<std::uint8_t>(color.value_or(0));
    }
    for (const std::string_view retired : {"hflip", "vflip", "dflip"}) fields.take(retired);
    tile.notes = notes_of(fields);
    return tile;
}

TerrainSet read_terrain_set(Fields fields, std::int32_t columns, Reading& reading) {
    TerrainSet set{.name = fields.text("name"),
                   .class_name = fields.text("class"),
                   .kind = static_cast<TerrainSet::Kind>(fields.choice("type", terrain_kinds, 2)),
                   .icon = read_icon(fields),
                   .properties = read_classed_properties(fields, ClassUse::terrain_set, reading)};
    for (const json::Value& entry : fields.array("colors")) {
        Fields color = fields.nested(entry);
        set.colors.push_back(
            {color.text("name"), color.text("class"), color.color("color").value_or(white),
             read_icon(color), color.number("probability", 1),
             read_classed_properties(color, ClassUse::terrain_color, reading), notes_of(color)});
    }
    for (const json::Value& entry : fields.array("wangtiles"))
        set.tiles.push_back(read_terrain_tile(fields.nested(entry), set.colors.size()));
    restore_colorless_tiles(set, columns);
    set.notes = notes_of(fields);
    return set;
}

/// The Mana World keeps animations in properties, with delays in hundredths of a second. Tiled
/// plays them, from XML only.
std::vector<Frame> frames_in(const Properties& properties) {
    std::map<std::string_view, std::uint32_t> numbers;
    for (const Property& property : properties) {
        if (!property.name.starts_with("animation-")) continue;
        std::int64_t number = 0;
        if (const auto* whole = std::get_if<std::int64_t>(&property.value)) number = *whole;
        if (const auto* text = std::get_if<std::string>(&property.value))
            number = json::whole_in(*text).value_or(0);
        numbers[property.name] =
            static_cast<std::uint32_t>(std::clamp<std::int64_t>(number, 0, Tile::max_id));
    }
    std::vector<Frame> frames;
    while (true) {
        const auto id = numbers.find("animation-frame" + std::to_string(frames.size()));
        const auto delay = numbers.find("animation-delay" + std::to_string(frames.size()));
        if (id == numbers.end() || delay == numbers.end()) return frames;
        frames.push_back({id->second, delay->second * 10});
    }
}

TileData read_tile(Fields& fields, ObjectReader& objects, Reading& reading) {
    TileData tile{.class_name = read_class_or_type(fields),
                  .properties = read_properties(fields, reading),
                  .probability = fields.number("probability", 1),
                  .image = read_image(fields, reading)};
    const bool is_cut =
        fields.has("x") || fields.has("y") || fields.has("width") || fields.has("height");
    if (tile.image && is_cut) {
        tile.source = {fields.integer("x", 0, 0), fields.integer("y", 0, 0),
                       fields.integer("width", tile.image->size.width),
                       fields.integer("height", tile.image->size.height)};
        if (!tile.image->size.empty())
            tile.source = intersection(*tile.source, Rect::at({}, tile.image->size));
        if (tile.source->empty()) tile.source.reset();
    }
    for (const json::Value& entry : fields.array("animation")) {
        Fields frame = fields.nested(entry);
        tile.animation.push_back({read_tile_id(frame, "tileid"),
                                  static_cast<std::uint32_t>(frame.integer("duration", 0, 0)),
                                  notes_of(frame)});
    }
    TileNotes notes;
    if (auto group = fields.object("objectgroup")) {
        tile.collision = objects.read_all(*group);
        // Tiled also moves the properties of a collision group to its tile.
        tile.properties = overlaid(read_properties(*group, reading), tile.properties);
        notes.collision_group = notes_of(*group);
    }
    if (tile.animation.empty() && syntax_of(fields.source()) == Syntax::xml)
        tile.animation = frames_in(tile.properties);
    tile.properties = with_class_defaults(std::move(tile.properties), tile.class_name,
                                          ClassUse::tile, fields, reading);
    tile.notes = notes_of(fields, std::move(notes));
    return tile;
}

void read_presentation(Fields& fields, TilesetSettings& settings, TilesetNotes& notes) {
    settings.fit_to_cell = fields.choice("tilerendersize", render_sizes) == 1;
    settings.keep_aspect = fields.choice("fillmode", fill_modes) == 1;
    notes.alignment = fields.choice("objectalignment", alignments);
    if (auto offset = fields.object("tileoffset")) {
        settings.draw_offset = {offset->integer("x"), offset->integer("y")};
        notes.offset = notes_of(*offset);
    }
    if (auto turns = fields.object("transformations")) {
        settings.allowed_turns = {turns->flag("hflip"), turns->flag("vflip"), turns->flag("rotate"),
                                  turns->flag("preferuntransformed")};
        notes.turns = notes_of(*turns);
    }
    if (const json::Value* entry = fields.peek("grid")) {
        Fields grid = fields.nested(*entry);
        const Size size{grid.integer("width"), grid.integer("height")};
        if (grid.text("orientation") == "isometric" && !size.empty())
            settings.isometric_grid = size;
    }
}

/// The tileset that the sheet's size alone gives. Null if it gives none.
std::shared_ptr<const Tileset> bare_sheet_of(const TilesetSettings& settings) {
    if (!settings.sheet) return {};
    const auto bare = Tileset::create({.sheet = ImageSource{.size = settings.sheet->size},
                                       .tile_size = settings.tile_size,
                                       .margin = settings.margin,
                                       .spacing = settings.spacing});
    return bare ? *bare : nullptr;
}

/// As in Tiled, the image decides how many tiles there are. The file does if the image is missing.
void count_tiles(Fields fields, TilesetSettings& settings) {
    const std::int64_t stated = fields.integer("tilecount", 0, 0);
    ImageSource& sheet = *settings.sheet;
    if (!sheet.size.empty() && !settings.tile_size.empty()) {
        const std::int64_t room =
            std::min(std::int64_t{sheet.size.width} - settings.tile_size.width,
                     std::int64_t{sheet.size.height} - settings.tile_size.height);
        if (room < settings.margin) settings.tile_count = 0;
        if (notes_as<ImageNotes>(sheet.notes)->was_measured) return;
        const auto bare = bare_sheet_of(settings);
        if (!bare || bare->tile_count() >= stated) return;
        sheet.size = {};
    }
    if (stated > 0) settings.tile_count = stated;
}

/// Tiled's own tiles for automapping rules, which lie inside the editor.
std::shared_ptr<const Tileset> automapping_tileset() {
    constexpr Size size{160, 32};
    TilesetSettings settings{
        .name = "Automapping Rules",
        .sheet = ImageSource{":/automap-tiles.svg", size, {}, std::make_shared<Image>(size)},
        .tile_size = {32, 32},
        .notes = std::make_shared<TilesetNotes>()};
    std::uint32_t id = 0;
    for (const char* type : {"Negate", "Ignore", "NonEmpty", "Empty", "Other"})
        settings.tiles[id++].properties.set({"MatchType", std::string(type)});
    return *Tileset::create(std::move(settings));
}

std::shared_ptr<const Tileset> read_tileset_body(Fields& fields, Reading& reading) {
    TilesetSettings settings{
        .name = fields.text("name"),
        .class_name = fields.text("class"),
        .sheet = read_image(fields, reading),
        .tile_size = {fields.integer("tilewidth", 0, 0), fields.integer("tileheight", 0, 0)},
        .margin = fields.integer("margin", 0, 0),
        .spacing = fields.integer("spacing", 0, 0),
        .properties = read_classed_properties(fields, ClassUse::tileset, reading)};
    if (settings.sheet) count_tiles(fields, settings);
    TilesetNotes notes;
    notes.name = notes.read_name = settings.name;
    read_presentation(fields, settings, notes);

    ObjectReader objects(reading);
    for (const json::Value& entry : fields.array("tiles")) {
        Fields tile = fields.nested(entry);
        const std::uint32_t id = read_tile_id(tile, "id");
        settings.tiles[id] = read_tile(tile, objects, reading);
        notes.tile_order.push_back(id);
    }
    const auto bare = bare_sheet_of(settings);
    const std::int32_t columns = bare ? bare->columns() : 0;
    for (const json::Value& entry : fields.array("wangsets"))
        settings.terrain_sets.push_back(read_terrain_set(fields.nested(entry), columns, reading));
    fields.take("type");
    settings.notes = notes_of(fields, std::move(notes));
    if (fields.failed()) return {};

    auto tileset = Tileset::create(std::move(settings));
    return fields.check({}, tileset) ? *tileset : nullptr;
}

/// Tiled lets two tilesets have one name, and a map does not.
std::shared_ptr<const Tileset> with_free_name(std::shared_ptr<const Tileset> tileset,
                                              const TilesetList& others) {
    if (!others.index_of(tileset->name())) return tileset;
    TilesetSettings settings = tileset->settings();
    for (int copy = 2; others.index_of(settings.name); ++copy)
        settings.name = tileset->name() + " (" + std::to_string(copy) + ")";
    auto notes = std::make_shared<TilesetNotes>(*notes_as<TilesetNotes>(settings.notes));
    notes->read_name = settings.name;
    settings.notes = notes;
    return *Tileset::create(std::move(settings));
}

}  // namespace

MapNotes::TilesetUse read_tileset(Fields& entry, Reading& reading) {
    MapNotes::TilesetUse use{.path = resolve_path(entry.source(), entry.text("source"))};
    if (use.path.empty()) return {read_tileset_body(entry, reading)};
    entry.take("type");
    use.reference = notes_of(entry);
    if (use.path == ":/automap-tiles.tsx") reading.tilesets[use.path] = automapping_tileset();
    WeakCache<Tileset>& shared = reading.loading.shared->tilesets;
    const auto is_known = [&] {
        if (auto known = shared.find(use.path))
            reading.tilesets.emplace(use.path, std::move(known));
        return reading.tilesets.contains(use.path);
    };
    const auto read_root = [&](Fields& root) {
        // The path has its true spelling by now, under which the tileset may have been read.
        if (is_known()) return;
        root.take("firstgid");
        auto tileset = read_tileset(root, reading).tileset;
        // A later level may find the art that is missing now.
        if (tileset && !lacks_art(*tileset)) tileset = shared.share(use.path, std::move(tileset));
        reading.tilesets[use.path] = std::move(tileset);
    };
    std::optional<Error> missing;
    if (!is_known()) reading.follow(entry, "source", use.path, "tileset", read_root, &missing);
    use.tileset =
        missing ? missing_tileset(use.path, *std::move(missing)) : reading.tilesets[use.path];
    return use;
}

void MapTilesets::adopt(MapNotes::TilesetUse use, const Fields& entry) {
    if (entry.failed()) return;
    use.tileset = with_free_name(use.tileset, map_.tilesets());
    if (entry.check({}, map_.add_tileset(use.tileset))) uses_.push_back(std::move(use));
}

void MapTilesets::add(Fields entry, GidTable& gids) {
    const std::uint32_t first_gid = entry.integer("firstgid", 1, 1, gid_bits);
    MapNotes::TilesetUse use = read_tileset(entry, reading_);
    use.first_gid = first_gid;
    adopt(std::move(use), entry);
    if (!entry.failed()) gids.add(first_gid, static_cast<std::uint32_t>(uses_.size() - 1));
}

void MapTilesets::add_for_template(Fields entry, GidTable& gids) {
    const std::uint32_t first_gid = entry.integer("firstgid", 1, 1, gid_bits);
    const MapNotes::TilesetUse use = read_tileset(entry, reading_);
    const auto known = std::ranges::find(uses_, use.path, &MapNotes::TilesetUse::path);
    const std::size_t index = use.path.empty() ? uses_.size() : known - uses_.begin();
    if (index == uses_.size()) adopt(use, entry);
    if (!entry.failed()) gids.add(first_gid, static_cast<std::uint32_t>(index));
}

}  // namespace tileloom::formats::tiled
