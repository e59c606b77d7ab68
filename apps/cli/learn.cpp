#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include <tileloom/files/disk/paths.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/learn/learn.hpp>

#include "commands.hpp"
#include "picture.hpp"

namespace tileloom::cli {
namespace {

namespace fs = std::filesystem;

class LearnCommand {
public:
    explicit LearnCommand(Invocation& invocation)
        : invocation_(invocation), arguments_(invocation.arguments), given_(arguments_.learning) {}

    Status run() {
        const auto learned = is_image_path(arguments_.inputs.front()) ? from_images() : from_maps();
        if (!learned) return learned.error();
        if (Status loads = check_that_it_loads(learned->recipe); !loads) return loads;
        const auto sink = invocation_.open(arguments_.outputs.front());
        if (Status written = sink ? (*sink)(learned->recipe) : sink.error(); !written)
            return written;
        for (const Diagnostic& warning : learned->warnings) invocation_.terminal.say(warning);
        return invocation_.commit(learned->summary);
    }

private:
    learn::Source source_of(const fs::path& path) const {
        return {to_utf8(path),
                formats::path_from(arguments_.outputs.front().parent_path(), to_utf8(path))};
    }

    /// Each with whether it is negative.
    std::vector<std::pair<fs::path, bool>> all_inputs() const {
        std::vector<std::pair<fs::path, bool>> all;
        all.reserve(arguments_.inputs.size() + given_.negatives.size());
        for (const fs::path& path : arguments_.inputs) all.emplace_back(path, false);
        for (const fs::path& path : given_.negatives) all.emplace_back(path, true);
        return all;
    }

    learn::SampleOptions sample_options() const {
        learn::SampleOptions options{arguments_.generate.size, arguments_.layers, given_.periodic};
        if (given_.pattern_side) {
            options.patterns = {
                *given_.pattern_side, given_.symmetry >= Symmetry::turn,
                given_.symmetry == Symmetry::mirror || given_.symmetry == Symmetry::all,
                given_.ground};
        }
        return options;
    }

    Result<learn::Learned> from_images() {
        std::deque<Image> images;
        std::vector<learn::PictureSample> samples;
        for (const auto& [path, negative] : all_inputs()) {
            auto image = read_picture(invocation_, path);
            if (!image) return image.error();
            samples.push_back({source_of(path), images.emplace_back(*std::move(image)), negative});
        }
        std::optional<learn::SheetGrid> grid;
        if (arguments_.art.tile_size) grid = sheet_grid_of(arguments_);
        if (given_.pattern_side || !grid)
            return learn::from_pictures(samples, grid, sample_options(), invocation_.job);
        return learn::from_sheet(samples[0].file, images[0],
                                 {*grid, arguments_.generate.size, given_.tolerance},
                                 invocation_.job);
    }

    Result<learn::Learned> from_maps() {
        std::deque<MapFile> files;
        std::vector<learn::MapSample> samples;
        for (const auto& [path, negative] : all_inputs()) {
            auto file = load_map_file(path, {.level = negative ? std::nullopt : arguments_.level,
                                             .read = invocation_.reader(),
                                             .list = list_entries});
            if (!file) return file.error();
            for (const Diagnostic& warning : file->warnings) invocation_.terminal.say(warning);
            samples.push_back(
                {source_of(path), files.emplace_back(*std::move(file)).maps, negative});
            samples.back().is_part_of_file = !negative && arguments_.level;
        }
        const bool is_tileset =
            files[0].format == MapFormat::tsx || files[0].format == MapFormat::tsj;
        if (!is_tileset && arguments_.terrain_set.empty())
            return learn::from_maps(samples, sample_options(), invocation_.job);
        if (samples.size() > 1 || given_.pattern_side || given_.periodic ||
            !arguments_.layers.empty() || files[0].maps.empty()) {
            return Error(ErrorCode::invalid_input, "a terrain set is learned by itself",
                         "leave out the other files, --layer, --patterns and --periodic",
                         {samples[0].file.name});
        }
        learn::TerrainSetOptions options{arguments_.generate.size};
        if (!arguments_.terrain_set.empty()) options.name = arguments_.terrain_set;
        return learn::from_terrain_set(samples[0].file, files[0].maps[0].tilesets(), options);
    }

    /// A recipe has limits of its own, which a very large sample may pass.
    Status check_that_it_loads(const std::string& recipe) {
        const fs::path& output = arguments_.outputs.front();
        const auto read = [&](const fs::path& path, std::size_t most_bytes) -> Result<std::string> {
            if (path != output) return invocation_.reader()(path, most_bytes);
            if (recipe.size() <= most_bytes) return recipe;
            return Error(ErrorCode::invalid_input,
                         fmt::format("the recipe would pass the limit of {} bytes", most_bytes),
                         "use a smaller sample", {to_utf8(output)});
        };
        const auto loaded = load_recipe(output, {}, read, list_entries);
        return loaded ? Status() : Error(loaded.error());
    }

    Invocation& invocation_;
    const Arguments& arguments_;
    const LearningArguments& given_;
};

}  // namespace

Exit run_learn(Invocation& invocation) {
    const Status status = LearnCommand(invocation).run();
    return status ? Exit::done : invocation.fail(status.error());
}

}  // namespace tileloom::cli
