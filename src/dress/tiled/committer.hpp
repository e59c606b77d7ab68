#pragma once

#include "tiled/objects.hpp"

namespace tileloom::dressing::automap {

/// Writes pieces to a map, and adds the layers and tilesets that they turn out to need.
class Committer {
public:
    /// Both must outlive it.
    Committer(const RuleBook& book, Map& map, bool expects_edits);
    Committer(const Committer&) = delete;
    Committer& operator=(const Committer&) = delete;
    ~Committer() = default;

    /// For each target, or null.
    const std::vector<Layer*>& layers() const { return layers_; }
    /// Looks for them anew, and returns the targets whose layer is another.
    std::vector<std::uint32_t> find_layers();
    ObjectKeeper& objects() { return objects_; }

    /// Adds the tilesets that the pieces use, and numbers their tiles as the map does.
    Status add_tilesets(const Plan& plan, std::vector<Piece>& pieces);
    /// Adds the layer if it is missing, unless all the tiles are empty.
    Status write(std::uint32_t target, Rect area, std::span<const Tile> tiles);
    /// After `add_tilesets`. Returns a rectangle around the objects that came or went.
    Result<Rect> replace_objects(Rect area, const std::vector<Piece>& pieces, const Scene& scene);
    /// Gives each layer the properties of the outputs in use, and takes back those of the others.
    void set_properties(const Plan& plan, const std::vector<std::uint64_t>& uses);

private:
    struct Record {
        std::uint32_t layer_id = 0;
        bool was_added = false;
        Properties set_by_rules;
        Properties hidden_by_rules;
    };

    Status add_layer(std::uint32_t target);

    const RuleBook& book_;
    Map& map_;
    bool expects_edits_;
    std::vector<Layer*> layers_;
    std::vector<Record> records_;
    std::vector<std::uint32_t> tileset_places_;  ///< In the map, for each of the plan's.
    ObjectKeeper objects_{map_, layers_};
};

}  // namespace tileloom::dressing::automap
