#pragma once

#include <tileloom/dress/automapping.hpp>

#include "tiled/options.hpp"

// A rule map as the artist drew it: what each layer is for, and where each rule lies.
namespace tileloom::dressing::automap {

/// A layer of the target map that rules name.
struct Target {
    std::string name;
    bool has_objects = false;

    friend bool operator==(const Target&, const Target&) = default;
};

struct InputLayer {
    const TileLayer* tiles = nullptr;
    bool forbids = false;  ///< It is an `inputnot` layer.
    InputOptions options;
};

/// The input layers of one index, by the target that they test.
struct InputIndex {
    std::string name;
    std::map<std::uint32_t, std::vector<InputLayer>> layers;
};

struct OutputLayer {
    const Layer* layer = nullptr;
    std::uint32_t target = 0;
    Properties properties;  ///< For the target.
};

struct OutputIndex {
    std::string name;
    double probability = 1;
    std::vector<OutputLayer> layers;
};

/// In the rule map's cells. Both lists are in reading order.
struct RuleRegion {
    std::vector<Point> input;
    std::vector<Point> output;
    Rect bounds;
    RuleOptions options;
};

struct RuleMap {
    RuleMapFile file;
    MapOptions options;
    bool is_legacy = false;  ///< A `regions` layer gives its inputs, as before Tiled 1.9.
    std::vector<InputIndex> inputs;
    std::vector<OutputIndex> outputs;
    std::vector<RuleRegion> rules;
    std::uint32_t first_rule = 0;  ///< Among the rules of all rule maps.
};

/// All that was loaded, before it meets a map.
struct RuleBook {
    std::vector<RuleMap> maps;
    std::vector<Target> targets;
    std::vector<std::uint32_t> drawing_order;  ///< The targets of outputs, as they first occur.
    std::uint32_t rule_count = 0;
    std::shared_ptr<const TiledNotes> notes;
};

/// Adds the layers that it names to `targets`.
Result<RuleMap> read_rule_map(RuleMapFile file, std::vector<Target>& targets,
                              std::vector<Diagnostic>& warnings);

/// What a tile of a rule map stands for, by its `MatchType`.
enum class Meaning : std::uint8_t { nothing, itself, empty, non_empty, other, negate, ignore };

Meaning meaning_of(Tile tile, const Tileset& tileset);

/// The tiles that stand for themselves in the input layers, or else the output layers, each once.
std::vector<Tile> plain_tiles(const Map& rule_map, bool of_inputs);

}  // namespace tileloom::dressing::automap
