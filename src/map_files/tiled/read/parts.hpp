#pragma once

#include "tiled/read/gids.hpp"
#include "tiled/read/reading.hpp"

// The readers of a document's parts, from the smallest up.
namespace tileloom::formats::tiled {

/// One entry, as it stands in its file.
Property read_property(Fields fields);

/// The owner's own properties. Classes among them have all their members.
Properties read_properties(Fields& owner, Reading& reading);

/// Adds what the project's class of that name gives `owner`, where it has no value of its own.
Properties with_class_defaults(Properties properties, const std::string& class_name, ClassUse use,
                               const Fields& owner, Reading& reading);

/// The owner's own properties, and the defaults of the class that its "class" names.
Properties read_classed_properties(Fields& owner, ClassUse use, Reading& reading);

/// Its tileset is null after a fault.
MapNotes::TilesetUse read_tileset(Fields& entry, Reading& reading);

/// The tilesets of one map while it is read, with those that its templates bring.
class MapTilesets {
public:
    MapTilesets(Map& map, Reading& reading) : map_(map), reading_(reading) {}

    const Map& map() const { return map_; }
    const std::vector<MapNotes::TilesetUse>& uses() const { return uses_; }

    /// Takes an entry of a map's list, embedded or external, or the root of a tileset's own file.
    void add(Fields entry, GidTable& gids);
    /// As `add`, unless the map already has that file.
    void add_for_template(Fields entry, GidTable& gids);

private:
    void adopt(MapNotes::TilesetUse use, const Fields& entry);

    Map& map_;
    Reading& reading_;
    std::vector<MapNotes::TilesetUse> uses_;
};

class ObjectReader {
public:
    /// For a tile's collision shapes, which cannot be tiles themselves.
    explicit ObjectReader(Reading& reading) : reading_(reading) {}
    ObjectReader(Reading& reading, MapTilesets& tilesets, const GidTable& gids)
        : reading_(reading), tilesets_(&tilesets), gids_(&gids) {}

    /// The "objects" of a group, with all that they inherit.
    std::vector<MapObject> read_all(Fields& group);
    MapObject read(Fields fields);

private:
    struct Template {
        std::string path;  ///< In its true spelling.
        std::shared_ptr<const MapObject> object;
    };

    MapObject read_over_template(Fields& fields, const GidTable* gids);
    std::shared_ptr<const MapObject> find_template(const Fields& user, std::string& path);

    Reading& reading_;
    MapTilesets* tilesets_ = nullptr;
    const GidTable* gids_ = nullptr;
    std::map<std::string, Template> templates_;
};

/// Fills a tile layer from its "data", which covers `area`, or its "chunks".
void read_cells(Fields& fields, Rect area, GidTable& gids, Layer& layer, LayerNotes& notes,
                Reading& reading);

/// Each gives nothing after a fault.
std::optional<Map> read_map(Fields& root, Reading& reading);
/// A map that holds only that tileset, or only that template's object and tileset.
std::optional<Map> read_part_as_map(Fields& root, Reading& reading);

/// A map as a world lists it, or as one of its patterns finds it.
struct ListedMap {
    WorldNotes::Place place;
    Rect bounds;  ///< Its size is empty if the world gives none.
    const json::Value* entry;

    std::string name() const;
};

/// Lists the world's maps without opening them. The maps that patterns find come last.
std::vector<ListedMap> list_maps(Fields& root, Reading& reading);
/// Nothing after a fault.
std::optional<Map> read_listed_map(const ListedMap& listed, const Fields& root, Reading& reading);

void read_world(Fields& root, Reading& reading, MapFile& file);

}  // namespace tileloom::formats::tiled
