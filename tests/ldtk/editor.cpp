#include "ldtk/editor.hpp"

#include <cmath>
#include <set>

namespace tileloom::testing {
namespace {

const Json& with_uid(const Json& list, const Json& uid) {
    for (const Json& item : list) {
        if (item.at("uid") == uid) return item;
    }
    throw std::runtime_error("nothing has the uid " + uid.dump());
}

const Json& tileset_of(const Json& project, const Json& definition, const Json& layer) {
    const Json own = layer.value("overrideTilesetUid", Json());
    return with_uid(project["defs"]["tilesets"], own.is_null() ? definition["tilesetDefUid"] : own);
}

Point source_of(const Json& tileset, int id) {
    const int padding = tileset["padding"];
    const int pitch = tileset["tileGridSize"].get<int>() + tileset["spacing"].get<int>();
    const int columns = (tileset["pxWid"].get<int>() - 2 * padding + pitch - 1) / pitch;
    return {padding + id % columns * pitch, padding + id / columns * pitch};
}

Point pixel_of(const Json& tile, const Json& level, const Json& definition, const Json& layer) {
    if (definition["type"] != "Tiles") return {tile["px"][0], tile["px"][1]};
    const int grid = definition["gridSize"];
    const int columns = (level["pxWid"].get<int>() - layer.value("pxOffsetX", 0) + grid - 1) / grid;
    const int cell = tile["d"][0];
    return {cell % columns * grid, cell / columns * grid};
}

void paint_over(Color& under, Color color, double opacity) {
    if (color.a == 255 && opacity == 1) under = color;
    if (color.a == 0 || under == color) return;
    const double top = color.a / 255.0 * opacity;
    const double rest = under.a / 255.0 * (1 - top);
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>(std::lround((a * top + b * rest) / (top + rest)));
    };
    if (top > 0) {
        under = {mix(color.r, under.r), mix(color.g, under.g), mix(color.b, under.b),
                 static_cast<std::uint8_t>(std::lround((top + rest) * 255))};
    }
}

void paint_tile(Image& canvas, Point corner, const Image& sheet, Rect source, int flips,
                double opacity) {
    const int last = source.width - 1;
    const Rect in_sheet = sheet.bounds();
    const Rect in_canvas = canvas.bounds();
    for (int y = 0; y <= last; ++y) {
        for (int x = 0; x <= last; ++x) {
            const Point from{source.x + ((flips & 1) != 0 ? last - x : x),
                             source.y + ((flips & 2) != 0 ? last - y : y)};
            const Point to{corner.x + x, corner.y + y};
            if (in_sheet.contains(from) && in_canvas.contains(to))
                paint_over(canvas[to], sheet[from], opacity);
        }
    }
}

void paint_layer(Image& canvas, const Image& sheet, const Json& tileset, const Json& level,
                 const Json& definition, const Json& layer) {
    const int side = tileset["tileGridSize"];
    const int spare = definition["gridSize"].get<int>() - side;
    const Point offset{definition.value("pxOffsetX", 0) + layer.value("pxOffsetX", 0),
                       definition.value("pxOffsetY", 0) + layer.value("pxOffsetY", 0)};
    for (const Json& tile : layer[definition["type"] == "Tiles" ? "gridTiles" : "autoLayerTiles"]) {
        const int flips = tile["f"];
        const Point corner = pixel_of(tile, level, definition, layer) + offset +
                             Point{(flips & 1) * spare, (flips >> 1) * spare};
        paint_tile(canvas, corner, sheet, Rect::at(source_of(tileset, tile["t"]), {side, side}),
                   flips, definition.value("displayOpacity", 1.0) * tile["a"].get<double>());
    }
}

class Audit {
public:
    explicit Audit(const Json& project) : project_(project), definitions_(project.at("defs")) {}

    void run() {
        collect_ids(project_);
        EXPECT_LT(*uids_.rbegin(), project_.at("nextUid").get<std::int64_t>());
        check_identifiers();
        const Json& flags = project_.at("flags");
        const bool has_worlds = std::ranges::find(flags, "MultiWorlds") != flags.end();
        EXPECT_TRUE(project_.at(has_worlds ? "levels" : "worlds").empty());
        for (const Json& world : has_worlds ? project_["worlds"] : Json::array({project_})) {
            check_distinct(world.at("levels"), style_);
            for (const Json& level : world.at("levels")) check_level(level);
        }
    }

private:
    void check_identifiers() const {
        check_distinct(project_.at("worlds"), style_);
        for (const char* kind : {"layers", "entities", "tilesets", "enums"})
            check_distinct(definitions_.at(kind), style_);
        check_distinct(definitions_.at("levelFields"), "Free");
        for (const Json& entity : definitions_["entities"])
            check_distinct(entity.at("fieldDefs"), "Free");
        for (const Json& layer : definitions_["layers"])
            check_distinct(layer.at("intGridValues"), "Free");
        for (const Json& enumeration : definitions_["enums"])
            check_distinct(enumeration.at("values"), style_, "id");
    }

    static void check_distinct(const Json& list, const std::string& style,
                               const char* key = "identifier") {
        std::set<std::string> seen;
        for (const Json& item : list) {
            if (item.at(key).is_null()) continue;
            const std::string identifier = item[key];
            EXPECT_EQ(tidy_identifier(identifier, style), identifier);
            EXPECT_TRUE(!identifier.empty() && seen.insert(identifier).second) << identifier;
        }
    }

    void collect_ids(const Json& value) {
        if (!value.is_structured() || value.contains("src")) return;
        if (value.contains("uid")) claim_uid(value["uid"]);
        if (value.contains("iid")) claim_iid(value["iid"]);
        for (const Json& inner : value) collect_ids(inner);
    }

    void claim_uid(std::int64_t uid) { EXPECT_TRUE(uids_.insert(uid).second) << uid; }
    void claim_iid(const std::string& iid) { EXPECT_TRUE(iids_.insert(iid).second) << iid; }

    void check_level(const Json& level) {
        const Json& layers = level.at("layerInstances");
        ASSERT_EQ(layers.size(), definitions_.at("layers").size());
        check_fields(level, definitions_.at("levelFields"));
        for (std::size_t i = 0; i < layers.size(); ++i) {
            check_layer(level, definitions_["layers"][i], layers[i]);
            check_tiles(level, definitions_["layers"][i], layers[i]);
            for (const Json& entity : layers[i].at("entityInstances")) {
                const Json& definition = with_uid(definitions_["entities"], entity.at("defUid"));
                EXPECT_EQ(entity.at("__identifier"), definition.at("identifier"));
                check_fields(entity, definition.at("fieldDefs"));
            }
        }
    }

    static void check_layer(const Json& level, const Json& definition, const Json& layer) {
        EXPECT_EQ(Json({layer.at("layerDefUid"), layer.at("levelId"), layer.at("__identifier"),
                        layer.at("__type"), layer.at("__gridSize"), layer.at("__opacity")}),
                  Json({definition.at("uid"), level.at("uid"), definition.at("identifier"),
                        definition.at("type"), definition.at("gridSize"),
                        definition.at("displayOpacity")}));
        const double grid = definition["gridSize"];
        const double columns =
            std::ceil((level["pxWid"].get<int>() - layer.at("pxOffsetX").get<int>()) / grid);
        const double rows =
            std::ceil((level["pxHei"].get<int>() - layer.at("pxOffsetY").get<int>()) / grid);
        EXPECT_EQ(Json({layer.at("__cWid"), layer.at("__cHei"), layer.at("intGridCsv").size()}),
                  Json({columns, rows, definition["type"] == "IntGrid" ? columns * rows : 0}));
        std::set<int> defined{0};
        for (const Json& value : definition.at("intGridValues"))
            defined.insert(value["value"].get<int>());
        EXPECT_TRUE(std::ranges::includes(defined, layer["intGridCsv"].get<std::set<int>>()));
    }

    void check_tiles(const Json& level, const Json& definition, const Json& layer) const {
        for (const Json& tile : layer.at("gridTiles")) {
            const Json& tileset = tileset_of(project_, definition, layer);
            ASSERT_EQ(layer.at("__tilesetDefUid"), tileset["uid"]);
            ASSERT_EQ(source_of(tileset, tile["t"]), (Point{tile["src"][0], tile["src"][1]}));
            ASSERT_EQ(pixel_of(tile, level, definition, layer),
                      (Point{tile["px"][0], tile["px"][1]}));
        }
    }

    void check_fields(const Json& owner, const Json& definitions) const {
        for (const Json& instance : owner.at("fieldInstances")) {
            const Json& definition = with_uid(definitions, instance.at("defUid"));
            EXPECT_EQ(instance.at("__identifier"), definition.at("identifier"));
            for (const Json& stored : instance.at("realEditorValues")) {
                if (!stored.is_null()) check_stored(definition.at("type"), stored);
            }
        }
    }

    /// The editor throws on a value in the wrong wrapper, and drops one that refers to nothing.
    void check_stored(const std::string& type, const Json& stored) const {
        const std::map<std::string, std::string> wrappers{
            {"F_Int", "V_Int"}, {"F_Color", "V_Int"}, {"F_Float", "V_Float"}, {"F_Bool", "V_Bool"}};
        EXPECT_EQ(stored.at("id"), wrappers.contains(type) ? wrappers.at(type) : "V_String");
        const Json& value = stored.at("params").at(0);
        EXPECT_TRUE(type != "F_EntityRef" || iids_.contains(value.get<std::string>())) << value;
        if (!type.starts_with("F_Enum(")) return;
        Json enums = definitions_["enums"];
        for (const Json& external : definitions_["externalEnums"]) enums.push_back(external);
        const Json& values = with_uid(enums, std::stoi(type.substr(7)))["values"];
        EXPECT_TRUE(
            std::ranges::any_of(values, [&](const Json& one) { return one["id"] == value; }));
    }

    const Json& project_;
    const Json& definitions_;
    std::string style_ = project_.at("identifierStyle");
    std::set<std::int64_t> uids_;
    std::set<std::string> iids_;
};

}  // namespace

Image editor_picture(Disk& disk, const std::string& path, const Json& project, const Json& level) {
    Image canvas({level["pxWid"], level["pxHei"]});
    const Json& layers = level["layerInstances"];
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
        if (layer->at("gridTiles").empty() && layer->at("autoLayerTiles").empty()) continue;
        if (!layer->value("visible", true)) continue;
        const Json& definition = with_uid(project["defs"]["layers"], layer->at("layerDefUid"));
        const Json& tileset = tileset_of(project, definition, *layer);
        const Image sheet = disk.image(
            to_utf8(path_from_utf8(path).parent_path() / tileset["relPath"].get<std::string>()));
        paint_layer(canvas, sheet, tileset, level, definition, *layer);
    }
    return canvas;
}

Image editor_picture(Disk& disk, const std::string& path, std::size_t level) {
    const Json project = disk.json(path);
    return editor_picture(disk, path, project, project["levels"][level]);
}

void expect_sound_project(const Json& project) {
    Audit(project).run();
}

}  // namespace tileloom::testing
