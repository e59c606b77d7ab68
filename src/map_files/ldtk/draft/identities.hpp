#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include <tileloom/core/random.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom::formats::ldtk {

/// Gives out iids. Things keep the one they had, and the same maps always get the same new ones.
class Identities {
public:
    struct Address {
        std::string entity;
        std::string layer;
        std::string level;
        std::string world;  ///< Its name.
    };

    /// Covers the maps, their object layers and objects, since references point forwards too.
    explicit Identities(std::span<const Map> maps);

    /// `wanted`, unless it is empty or taken.
    std::string claim(const std::string& wanted = {});

    const std::string& of(const Map& map) const { return iids_.at(&map); }
    const std::string& of(const MapObject& object) const { return iids_.at(&object); }
    std::string of(const Layer& layer);
    std::string of_world(const std::string& name, const std::string& wanted = {});
    /// Null if that object is not among those written.
    const Address* find(const Map& map, const ObjectRef& reference) const;

private:
    void add_objects(const Map& map, const Layer& layer);

    Random random_{0};
    std::set<std::string> reserved_;
    std::set<std::string> taken_;
    std::map<const void*, std::string> iids_;
    std::map<std::string, std::string> worlds_;
    std::map<std::string, Address> addresses_;
    std::map<std::pair<std::string, std::uint32_t>, std::string> by_level_and_id_;
};

/// The same iid for the same seed.
std::string iid_from(std::uint64_t seed);

}  // namespace tileloom::formats::ldtk
