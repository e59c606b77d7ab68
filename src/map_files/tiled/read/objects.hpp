#pragma once

#include <map>
#include <memory>

#include "tiled/read/tilesets.hpp"

namespace tileloom::formats::tiled {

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

}  // namespace tileloom::formats::tiled
