#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "tiled/vocabulary.hpp"

namespace tileloom::formats::tiled {

enum class Nesting : std::uint8_t {
    one,     ///< The member is the child.
    many,    ///< The member lists all such children.
    listed,  ///< The member lists the `item` elements within the child.
    flag,    ///< The member is true if the child is there.
    points,
    image,
    data,
};

/// How a child element appears in the JSON.
struct Child {
    std::string_view parent;  ///< Empty for any.
    std::string_view element;
    std::string_view key;
    Nesting nesting;
    std::string_view item;
};

/// In the order that they are written.
inline constexpr auto children = std::to_array<Child>({
    {"map", "editorsettings", "editorsettings", Nesting::one},
    {"tileset", "editorsettings", "editorsettings", Nesting::one},
    {"editorsettings", "chunksize", "chunksize", Nesting::one},
    {"editorsettings", "export", "export", Nesting::one},
    {"tileset", "tileoffset", "tileoffset", Nesting::one},
    {"tileset", "grid", "grid", Nesting::one},
    {"tileset", "transformations", "transformations", Nesting::one},
    {"", "properties", "properties", Nesting::listed, "property"},
    {"property", "item", "value", Nesting::many},
    {"item", "item", "value", Nesting::many},
    {"tileset", "image", "image", Nesting::image},
    {"tile", "image", "image", Nesting::image},
    {"imagelayer", "image", "image", Nesting::image},
    {"tileset", "terraintypes", "terrains", Nesting::listed, "terrain"},
    {"tileset", "tile", "tiles", Nesting::many},
    {"tileset", "wangsets", "wangsets", Nesting::listed, "wangset"},
    {"tile", "objectgroup", "objectgroup", Nesting::one},
    {"tile", "animation", "animation", Nesting::listed, "frame"},
    {"wangset", "wangcolor", "colors", Nesting::many},
    {"wangset", "wangedgecolor", "edgecolors", Nesting::many},
    {"wangset", "wangcornercolor", "cornercolors", Nesting::many},
    {"wangset", "wangtile", "wangtiles", Nesting::many},
    {"template", "tileset", "tileset", Nesting::one},
    {"template", "object", "object", Nesting::one},
    {"map", "tileset", "tilesets", Nesting::many},
    {"map", "layer", "layers", Nesting::many},
    {"group", "layer", "layers", Nesting::many},
    {"layer", "data", "data", Nesting::data},
    {"objectgroup", "object", "objects", Nesting::many},
    {"object", "ellipse", "ellipse", Nesting::flag},
    {"object", "capsule", "capsule", Nesting::flag},
    {"object", "point", "point", Nesting::flag},
    {"object", "polygon", "polygon", Nesting::points},
    {"object", "polyline", "polyline", Nesting::points},
    {"object", "text", "text", Nesting::one},
});

/// Attributes of an element that the JSON merges into its parent, and their keys there.
struct Merged {
    std::string_view element;
    std::string_view attribute;
    std::string_view key;
};

inline constexpr auto merged_attributes = std::to_array<Merged>({
    {"image", "format", "imageformat"},
    {"image", "source", "image"},
    {"image", "trans", "transparentcolor"},
    {"image", "width", "imagewidth"},
    {"image", "height", "imageheight"},
    {"data", "encoding", "encoding"},
    {"data", "compression", "compression"},
});

/// Every kind of layer stands where "layer" may.
inline constexpr auto layer_elements = words("layer", "objectgroup", "imagelayer", "group");

inline constexpr auto number_attributes =
    words("id", "x", "y", "width", "height", "tilewidth", "tileheight", "tilecount", "columns",
          "spacing", "margin", "firstgid", "gid", "rotation", "opacity", "offsetx", "offsety",
          "parallaxx", "parallaxy", "parallaxoriginx", "parallaxoriginy", "compressionlevel",
          "hexsidelength", "skewx", "skewy", "nextlayerid", "nextobjectid", "probability", "tile",
          "tileid", "duration", "pixelsize");
inline constexpr auto flag_attributes = words(
    "visible", "locked", "infinite", "repeatx", "repeaty", "hflip", "vflip", "dflip", "rotate",
    "preferuntransformed", "wrap", "bold", "italic", "underline", "strikeout", "kerning");

inline constexpr std::string_view unknown_xml_key = "#xml";
inline constexpr std::string_view unknown_json_attribute = "tileloom-json";

template <typename Words>
constexpr bool is_among(const Words& list, std::string_view word) {
    return std::ranges::find(list, word) != list.end();
}

constexpr bool is_property(std::string_view element) {
    return element == "property" || element == "item";
}

/// Whether the JSON of that element has a "type" that only names the element.
constexpr bool names_its_type(std::string_view element) {
    return is_among(layer_elements, element) || element == "map" || element == "tileset" ||
           element == "template";
}

/// Whether a member of that element with that key stands for anything but an attribute.
constexpr bool is_structure(std::string_view element, std::string_view key) {
    if (key == "type") return names_its_type(element);
    if (key == "text" && element == "text") return true;
    if (key == "chunks" || key == "data") return element == "layer" || element == "chunk";
    return std::ranges::any_of(children, [&](const Child& child) {
        if (child.parent != element && !child.parent.empty()) return false;
        if (child.key == key) return key != "value";
        if (child.nesting != Nesting::image && child.nesting != Nesting::data) return false;
        return key == "imagedata" || std::ranges::any_of(merged_attributes, [&](const Merged& one) {
                   return one.element == child.element && one.key == key;
               });
    });
}

}  // namespace tileloom::formats::tiled
