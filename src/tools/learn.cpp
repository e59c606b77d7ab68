#include <tileloom/tools/learn.hpp>

#include <deque>

#include <fmt/core.h>

#include <tileloom/files/disk/paths.hpp>
#include <tileloom/files/disk/references.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/tools/picture.hpp>

namespace tileloom::learn {
namespace {

namespace fs = std::filesystem;

/// Loads each kind of `Sources`, and learns from it.
struct Learner {
    const fs::path& recipe;
    const FileReader& read;
    const FolderLister& list;
    const Job& job;
    std::vector<Diagnostic> warnings;  ///< From loading.

    Result<Learned> operator()(const MapFiles& given) {
        std::deque<MapFile> files;
        std::vector<MapSample> samples;
        for (const bool negative : {false, true}) {
            for (const fs::path& path : negative ? given.files.negative : given.files.positive) {
                const auto level = negative ? std::nullopt : given.level;
                auto file = load(path, level);
                if (!file) return file.error();
                samples.push_back({source_of(path), files.emplace_back(*std::move(file)).maps,
                                   negative, level.has_value()});
            }
        }
        const auto format = given.files.positive.empty() ? std::nullopt : files[0].format;
        const SampleOptions& options = given.options;
        if (format != MapFormat::tsx && format != MapFormat::tsj)
            return from_maps(samples, options, job);
        if (samples.size() == 1 && !options.patterns && !options.periodic && options.layers.empty())
            return from_terrain_set(samples[0].file, files[0].maps[0].tilesets(), {options.size});
        return Error(ErrorCode::invalid_input, "a terrain set is learned by itself",
                     "leave out the other files, and the options for samples (--layer, --patterns "
                     "and --periodic)",
                     {samples[0].file.name});
    }

    Result<Learned> operator()(const PictureFiles& given) const {
        std::deque<Image> images;
        std::vector<PictureSample> samples;
        for (const bool negative : {false, true}) {
            for (const fs::path& path : negative ? given.files.negative : given.files.positive) {
                auto image = load_image(path, read);
                if (!image) return image.error();
                samples.push_back(
                    {source_of(path), images.emplace_back(*std::move(image)), negative});
            }
        }
        return from_pictures(samples, given.grid, given.options, job);
    }

    Result<Learned> operator()(const TerrainSetFile& given) {
        const auto file = load(given.path, given.level);
        if (!file) return file.error();
        return from_terrain_set(source_of(given.path),
                                file->maps.empty() ? TilesetList() : file->maps[0].tilesets(),
                                given.options);
    }

    Result<Learned> operator()(const SheetFile& given) const {
        const auto sheet = load_image(given.path, read);
        return sheet ? from_sheet(source_of(given.path), *sheet, given.options, job)
                     : sheet.error();
    }

    Source source_of(const fs::path& path) const {
        return {to_utf8(path), formats::path_from(recipe.parent_path(), to_utf8(path))};
    }

    Result<MapFile> load(const fs::path& path, const std::optional<std::string>& level) {
        auto file = load_map_file(path, {.level = level, .read = read, .list = list});
        if (file) warnings.insert(warnings.end(), file->warnings.begin(), file->warnings.end());
        return file;
    }
};

}  // namespace

Result<Learned> from_files(const Sources& sources, const fs::path& recipe, const FileReader& read,
                           const FolderLister& list, const Job& job) {
    Learner learner{recipe, read, list, job};
    auto learned = std::visit(learner, sources);
    if (!learned) return learned;
    learned->warnings.insert(learned->warnings.begin(), learner.warnings.begin(),
                             learner.warnings.end());

    // A recipe has limits of its own, which a very large sample may pass.
    const auto read_as_saved = [&](const fs::path& path, std::size_t most) -> Result<std::string> {
        if (path != recipe) return read(path, most);
        if (learned->recipe.size() <= most) return learned->recipe;
        return Error(ErrorCode::invalid_input,
                     fmt::format("the recipe would pass the limit of {} bytes", most),
                     "use a smaller sample", {to_utf8(recipe)});
    };
    const auto loaded = load_recipe(recipe, {}, read_as_saved, formats::lister_for(read, list));
    if (!loaded) return Error(loaded.error());
    return learned;
}

}  // namespace tileloom::learn
