#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "invocation.hpp"

namespace tileloom::cli {

/// A generated map, in each form that an output may ask for.
struct Product {
    Size size;
    std::function<Result<Map>()> map;
    std::function<Status(std::size_t layer, const ByteSink&)> csv;
    std::function<Status(const ByteSink&)> grid;
};

/// The files that one `generate` writes. All that can fail early does so before the map is made.
class Outputs {
public:
    Outputs(Invocation& invocation, const std::vector<std::string>& layers);

    bool needs_art() const;
    /// Gives a sheet that had to be made a file, if an output will refer to it.
    Result<std::shared_ptr<const Tileset>> save_sheet(std::shared_ptr<const Tileset> tileset);
    Status check_picture(Size cells, Size tile) const;

    Status open();
    Status write(const Product& product);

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
    Status write_one(const Target& target, const Product& product, const std::optional<Map>& map);
    Status save(const Map& map, const std::filesystem::path& path, const ByteSink& sink);

    Invocation& invocation_;
    std::size_t layer_count_;
    std::vector<Target> targets_;
};

}  // namespace tileloom::cli
