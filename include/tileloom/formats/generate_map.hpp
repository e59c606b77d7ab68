#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <tileloom/core/job.hpp>
#include <tileloom/formats/files.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom {

/// An empty field leaves the choice to the rules. `RulesSettings` says more of each.
struct MapOptions {
    std::optional<Size> size;  ///< In cells.
    std::uint64_t seed = 0;
    std::optional<bool> wrap;
    std::map<std::string, std::string> parameters;
    std::optional<Rect> region;  ///< A window on the endless world, in place of `size`.
};

/// From a recipe or a rule file to a map, in one call. For many maps, use `load_rules`.
Result<Map> generate_map(const std::filesystem::path& path, const MapOptions& options,
                         const Job& job = {}, const FileReader& read = read_file);

}  // namespace tileloom
