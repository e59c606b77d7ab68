#pragma once

#include <unordered_map>

#include "tiled/canvas.hpp"

namespace tileloom::dressing::automap {

/// Adds the objects that rules place, and takes out those that `DeleteTiles` removes.
///
/// An edit leaves the other objects their ids. Of those, it visits only the bystanders.
class ObjectKeeper {
public:
    /// `layers` has the layer of each target, or null. Both must outlive the keeper.
    ObjectKeeper(Map& map, const std::vector<Layer*>& layers) : map_(map), layers_(layers) {}

    /// Remembers the objects of a layer that `DeleteTiles` acts on.
    void add_bystanders(std::uint32_t target, std::vector<Bystander>& bystanders);

    /// Makes the objects of `area` those of `pieces`, and returns a rectangle around the changes.
    /// `tileset_places` gives the map's index for each of the plan's tilesets.
    Rect replace(Rect area, const std::vector<Piece>& pieces, const Scene& scene,
                 const std::vector<std::uint32_t>& tileset_places, bool expects_edits);

private:
    /// The row and the column of an anchor, and a rule.
    using Key = std::array<std::int64_t, 3>;

    struct Placed {
        std::uint32_t outcome = 0;
        std::uint32_t first_id = 0;
        std::vector<std::uint32_t> targets;  ///< Of each object, whose ids follow on.
        Rect cells;
    };

    struct Original {
        MapObject object;
        std::size_t place = 0;  ///< Where it last was in its layer.
        bool is_removed = false;
    };

    std::vector<MapObject>* objects_of(std::uint32_t target);
    std::size_t count_objects() const;
    Placed place(const Placement& placement, const std::vector<std::uint32_t>& tileset_places,
                 bool expects_edits);
    void take_back(const Placed& placed);
    Rect settle_bystanders(Rect area, const std::vector<Piece>& pieces, const Scene& scene);

    Map& map_;
    const std::vector<Layer*>& layers_;
    std::map<Key, Placed> placed_;
    std::unordered_map<std::uint32_t, std::size_t> places_;  ///< By id. The game may outdate one.
    std::vector<Original> originals_;                        ///< For each bystander.
    std::uint32_t last_id_ = 0;
    std::optional<std::size_t> known_count_;  ///< Of the map's objects, when `last_id_` was true.
};

}  // namespace tileloom::dressing::automap
