#pragma once

#include <map>
#include <string>
#include <vector>

#include <tileloom/formats/dress_rules.hpp>

#include "support/files.hpp"

// Small rule maps and maps, written as Tiled writes them.
namespace tileloom::testing::automapping {

/// Name and value, in pairs. A value's spelling gives its type.
using Options = std::vector<std::pair<std::string, std::string>>;
using Gids = std::vector<std::vector<std::uint32_t>>;

/// The gids of `usual_tilesets`, after the 40 of "art".
enum Special : std::uint8_t { negate = 101, ignore, non_empty, empty, other };

/// "art", embedded, from gid 1, and Tiled's special tiles.
std::string usual_tilesets();
std::string sheet_xml(const std::string& name, const std::string& example_name,
                      std::uint32_t first_gid, const std::string& inside = {});
std::string properties_xml(const Options& options);
/// With a `corner`, as the chunk of an infinite map.
std::string layer_xml(const std::string& name, const Gids& gids, const Options& options = {},
                      const std::string& attributes = {}, std::optional<Point> corner = {});
std::string object_xml(int id, Box box, const Options& options = {},
                       const std::string& attributes = {});
std::string objects_xml(const std::string& name, const std::string& objects);
std::string map_xml(Size size, const std::string& layers, const Options& options = {},
                    const std::string& tilesets = usual_tilesets(),
                    const std::string& attributes = "orientation='orthogonal'");

/// They fail the test by throwing.
Map map_at(const fs::path& path);
DressRules rules_at(const fs::path& path);

/// By layer, its properties and its tiles or objects in words, with no ids and in no file's order.
std::map<std::string, std::string> contents_by_layer(const Map& map);

/// Writes `rules.txt`, its rule maps and `map.tmx` into the folder, using any feature.
void write_random_case(const Scratch& scratch, const std::string& folder, std::uint64_t seed,
                       bool with_chance, std::int32_t longest_side);

}  // namespace tileloom::testing::automapping
