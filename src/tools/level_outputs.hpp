#pragma once

#include <tileloom/tools/save_as.hpp>

namespace tileloom::tools {

/// A generated or merged level, in each form that an output may ask for.
struct LevelForms {
    Size size;
    std::uint64_t seed = 0;
    std::function<Result<Map>()> map;
    std::function<Status(std::size_t layer, const ByteSink&)> csv;
    std::function<Status(const ByteSink&)> grid;
};

/// Writes a level to a batch's outputs. All but `write` may be called before the level is made, so
/// that a bad output fails early.
class LevelOutputs {
public:
    LevelOutputs(OutputBatch& batch, const std::vector<std::string>& layers);

    /// Gives a sheet that had to be made a file, if an output will refer to it.
    Result<std::filesystem::path> save_sheet(const Image* sheet);
    Status check_picture(Size cells, Size tile) const;

    bool has_tables() const { return first(Kind::csv) != nullptr; }
    /// Writes no CSV file for those layers, unless an earlier one must be replaced.
    void skip_new_tables(const std::function<bool(std::size_t layer)>& is_empty);

    Status open();
    Result<Losses> write(const LevelForms& level, const SaveOptions& options, const Job& job);

private:
    enum class Kind : std::uint8_t { map, picture, csv, grid };

    struct Target {
        std::filesystem::path path;
        Kind kind;
        std::size_t layer = 0;
        ByteSink sink;
    };

    void add(const std::filesystem::path& path, const std::vector<std::string>& layers);
    const Target* first(Kind kind) const;

    OutputBatch& batch_;
    std::size_t layer_count_;
    std::vector<Target> targets_;
};

}  // namespace tileloom::tools
