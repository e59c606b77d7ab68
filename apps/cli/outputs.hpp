#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include <tileloom/formats/rules_file.hpp>

namespace tileloom::cli {

enum class Format : std::uint8_t { tmj, tmx, png, csv, json, sheet };

inline constexpr std::string_view output_extensions = ".tmj, .tmx, .png, .csv or .json";

/// By extension, in either case.
std::optional<Format> format_of(const std::filesystem::path& path);

/// The files that one `generate` writes. All that can fail early does so before the solver runs.
class Outputs {
public:
    /// Loads the art if any output needs it.
    Status plan(const RulesFile& rules, const std::vector<std::filesystem::path>& paths,
                ArtOptions art_options, Size size);

    /// Fails on a file that is among `inputs` or cannot be created.
    Status open(const std::vector<std::filesystem::path>& inputs);

    /// Writes every file, and only then replaces any.
    Status write(const TileModel& model, const Level& level, const Job& job);

    const std::optional<Art>& art() const { return art_; }
    std::vector<std::filesystem::path> paths() const;

private:
    struct Target {
        std::filesystem::path path;
        Format format;
        std::size_t layer = 0;
        ByteSink sink;
    };

    void add(const std::filesystem::path& path, const TileModel& model);
    Status write_one(const Target& target, const TileModel& model, const Level& level,
                     const std::optional<Map>& map, const Job& job) const;

    std::vector<Target> targets_;
    std::optional<Art> art_;
    OutputFiles files_;
};

}  // namespace tileloom::cli
