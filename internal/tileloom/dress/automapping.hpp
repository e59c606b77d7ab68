#pragma once

#include <tileloom/dress/dress.hpp>

// How the reader of Tiled's files hands rule maps to the Automapping engine.
namespace tileloom::dressing::automap {

/// What Automapping needs of a map's notes, which only the reader of Tiled's files can open.
class TiledNotes {
public:
    virtual ~TiledNotes() = default;

    /// Without its folder. Empty if the map did not come from Tiled.
    virtual std::string file_name(const Map& map) const = 0;
    /// By its own lock, whatever its group's.
    virtual bool is_locked(const Layer& layer) const = 0;
    /// Empty for an embedded tileset, and nothing for one that did not come with a Tiled map.
    virtual std::optional<std::string> tileset_file(const Map& map, std::size_t index) const = 0;
    /// Makes a saved map refer to that file for its last tileset.
    virtual void link_last_tileset(Map& map, const std::string& file) const = 0;
    virtual bool is_same_file(const std::string& one, const std::string& other) const = 0;
};

struct RuleMapFile {
    std::string path;
    Map map;
    std::string filter = "*";  ///< The names of the maps that it is for, with wildcards.
    /// By `Tile::word`. Dressing fails with one of these if a rule would draw that tile.
    std::map<std::uint32_t, Error> missing_art;
};

/// Checks and compiles rule maps, which run in that order. There must be at least one.
Result<DressRules> make_rules(std::vector<RuleMapFile> files,
                              std::shared_ptr<const TiledNotes> notes,
                              std::vector<Diagnostic> warnings);

/// The tiles of a rule map that its rules can put on a map, each once. No other needs its art.
std::vector<Tile> drawn_tiles(const Map& rule_map);

}  // namespace tileloom::dressing::automap
