#pragma once

#include <tileloom/dress/dress.hpp>

namespace tileloom::detail {

/// What a `Dresser` holds: one editor's rules at work on one map.
class DressSession {
public:
    virtual ~DressSession() = default;

    virtual Result<Rect> update(const Layer& layer, Rect cells) = 0;
    virtual std::vector<Dresser::Cause> why(Point cell) const = 0;

    DressReport report;
};

/// All that rules can draw, and all that they go by, for a recipe to know beforehand. It points
/// into their engine.
struct Repertoire {
    struct Object {
        std::string layer;
        const MapObject* object = nullptr;
        std::shared_ptr<const Tileset> tileset;  ///< Of its tile.
    };

    /// Each with its tileset, whatever the tile's own index. They may repeat.
    std::vector<std::pair<std::shared_ptr<const Tileset>, Tile>> tiles;
    std::vector<Object> objects;
    std::vector<std::pair<std::string, Properties>> layer_properties;
    std::vector<std::string> hiding_layers;  ///< No rule matches where these have a tile.
    std::vector<const Map*> rule_maps;       ///< Only Tiled has them.
    std::uint64_t digest = 0;                ///< Of all else that decides what they draw.
};

/// What `DressRules` hold. Each editor has its own kind.
class DressEngine {
public:
    static const DressEngine& of(const DressRules& rules) { return *rules.engine_; }
    static DressRules to_rules(std::shared_ptr<const DressEngine> engine) {
        return DressRules(std::move(engine));
    }

    virtual ~DressEngine() = default;

    virtual Result<std::int32_t> reach() const = 0;
    virtual Repertoire repertoire() const = 0;
    virtual Result<Map> blank_map(Size size) const = 0;
    virtual Result<DressReport> dress(Map& map, const DressOptions& options,
                                      const Job& job) const = 0;
    /// As `dress`, but it keeps what edits need. `self` owns this engine.
    virtual Result<std::unique_ptr<DressSession>> start(const DressRules& self, Map& map,
                                                        const DressOptions& options,
                                                        const Job& job) const = 0;

    std::vector<DressRules::Rule> rules;
    std::vector<std::string> inputs;
    std::vector<Diagnostic> warnings;
};

}  // namespace tileloom::detail
