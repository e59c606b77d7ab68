#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "invocation.hpp"

namespace tileloom::cli {

/// The files that one `generate` writes. All that can fail early does so before the solver runs.
class Outputs {
public:
    explicit Outputs(Invocation& invocation) : invocation_(invocation) {}

    /// Loads the art if any output needs it, and starts the files.
    Status open(const RulesFile& rules, Size size);
    Status write(const TileModel& model, const Tiling& tiling);

    const std::optional<Art>& art() const { return art_; }

private:
    enum class Kind : std::uint8_t { map, picture, csv, grid, sheet };

    struct Target {
        std::filesystem::path path;
        Kind kind;
        std::size_t layer = 0;
        ByteSink sink;
    };

    void add(const std::filesystem::path& path, const TileModel& model);
    Status load_art(const RulesFile& rules, Size size);
    Status write_one(const Target& target, const TileModel& model, const Tiling& tiling,
                     const std::optional<Map>& map);
    Status save(const Map& map, const std::filesystem::path& path, const ByteSink& sink);

    Invocation& invocation_;
    std::vector<Target> targets_;
    std::optional<Art> art_;
};

}  // namespace tileloom::cli
