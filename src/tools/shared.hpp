#pragma once

#include <tileloom/files/disk/extension.hpp>
#include <tileloom/tools/save_as.hpp>

namespace tileloom::tools {

inline bool is_picture(const std::filesystem::path& path) {
    return extension_of(path) == ".png";
}

/// One spelling for each file, whether it exists or not.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Fails if no map has a layer of that name.
Status check_layer_name(std::span<const Map> maps, const std::string& name);

/// The worlds of an LDtk project each have their own origin, so they would overlap in one picture.
/// While this lives, they lie one below another.
class StackedWorlds {
public:
    explicit StackedWorlds(std::span<Map> maps);
    StackedWorlds(const StackedWorlds&) = delete;
    StackedWorlds& operator=(const StackedWorlds&) = delete;
    ~StackedWorlds();

private:
    std::vector<std::pair<Map*, Point>> old_positions_;
};

/// Writes one output in the format that its name says. `options.map.open`, if set, opens that file
/// in place of the batch.
Result<SaveReport> write_output(std::span<const Map> maps, const Notes& notes,
                                const std::filesystem::path& path, SaveAsOptions options,
                                OutputBatch& batch, const Job& job);

}  // namespace tileloom::tools
