#include "document.hpp"

#include <algorithm>

#include <tileloom/files/disk/extension.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/formats/world_file.hpp>
#include <tileloom/recipe/endless_world.hpp>
#include <tileloom/recipe/floor_table.hpp>

namespace tileloom::viewer {
namespace {

namespace fs = std::filesystem;
using Values = rules::Raster<float>;

constexpr Size sample_size{192, 192};

Status take_map(Result<Map> map, Document& document) {
    if (!map) return map.error();
    document.file.maps.push_back(*std::move(map));
    return {};
}

ChunkContent tiles_in(const Map& window) {
    ChunkContent content;
    for (const Layer& layer : window.layers()) {
        if (layer.tiles() == nullptr) continue;
        std::vector<Tile>& tiles = content.layers[layer.name];
        tiles.resize(window.size().area());
        layer.tiles()->read(Rect::at({}, window.size()), tiles);
    }
    return content;
}

Result<Map> infinite_like(const Map& window) {
    auto map = Map::create({window.size(), window.projection(), true});
    if (!map) return map;
    static_cast<void>(map->add_tileset(window.tilesets()[0]));
    for (const Layer& layer : window.layers()) static_cast<void>(map->add_tile_layer({layer.name}));
    return map;
}

Values floor_in(const TileModel& model, const Tiling& tiling, Rect area) {
    Values values(intersection(area, Rect::at(tiling.origin, tiling.tiles.size())));
    const std::vector<std::uint8_t> is_floor = floor_table(model);
    for (std::size_t index = 0; index < values.cells().size(); ++index)
        values.cells()[index] = is_floor[tiling.tiles[values.cell_at(index) - tiling.origin]];
    return values;
}

class Opener {
public:
    Opener(const Request& request, const Job& job) : request_(request), job_(job) {}

    Opening open() && {
        const Status status = open_by_kind();
        if (status) {
            opening_.document = std::make_unique<Document>(std::move(document_));
        } else if (std::ranges::count(opening_.findings, Severity::error, &Diagnostic::severity) ==
                   0) {
            opening_.findings.push_back(status.error());
        }
        opening_.files = *files_;
        return std::move(opening_);
    }

private:
    /// Rule files keep it, so it must not refer to this.
    FileReader reader() const {
        return [files = files_](const fs::path& path, std::size_t most_bytes) {
            files->emplace(path, written_at(path));
            return read_file(path, most_bytes);
        };
    }

    void note(const std::vector<Diagnostic>& findings) {
        opening_.findings.insert(opening_.findings.end(), findings.begin(), findings.end());
    }

    Status open_by_kind() {
        const fs::path& path = arguments_.input;
        if (is_recipe_path(path)) return open_recipe();
        if (is_world_path(path)) return open_world();
        const std::string extension = extension_of(path);
        if (extension == ".js" || extension == ".mjs") return open_rules();
        if (extension != ".json" && extension != ".xml") return open_map();
        // Both Tiled and the rule files use these two.
        const auto text = reader()(path, std::size_t{1} << 30);
        if (!text) return text.error();
        const auto has = [&](std::string_view mark) {
            return text->find(mark) != std::string::npos;
        };
        return has("\"tilewidth\"") || has("tilewidth=") || has("\"jsonVersion\"") ? open_map()
                                                                                   : open_rules();
    }

    Status open_map() {
        LoadOptions options{.list = list_entries};
        options.read = reader();
        auto file = load_map_file(arguments_.input, options);
        if (!file) return file.error();
        if (file->maps.empty())
            return Error(ErrorCode::invalid_input, "the file holds no map", {},
                         {to_utf8(arguments_.input)});
        note(file->warnings);
        document_.written = files_->at(arguments_.input);
        document_.has_level_files =
            file->format == MapFormat::world || std::ranges::any_of(*files_, [](const auto& read) {
                return extension_of(read.first) == ".ldtkl";
            });
        document_.file = *std::move(file);
        return {};
    }

    Status open_world() {
        const auto world = WorldFile::open(arguments_.input, reader());
        if (!world) return world.error();
        note(world->warnings());
        document_.source = world->source();
        document_.origin = world->origin();
        return take_map(world->blank_map(), document_);
    }

    Status open_recipe() {
        RecipeSettings settings{arguments_.generate.size, arguments_.generate.parameters};
        settings.endless = arguments_.endless;
        if (request_.field) settings.probes = {*request_.field};
        const auto recipe = load_recipe(arguments_.input, settings, reader(), list_entries);
        note(recipe ? recipe->warnings() : recipe.error().findings);
        if (!recipe) return Error(recipe.error());
        document_.is_generated = true;
        document_.recipe = *recipe;
        if (recipe->reach()) return stream_recipe(*recipe);

        auto level = generate(*recipe, arguments_.generate.seed, job_);
        if (!level) return level.error();
        if (level->area.size().area() <= sample_size.area()) {
            document_.sample = [recipe = *recipe](std::int32_t number) {
                const auto other = generate(recipe, number);
                return other ? to_map(recipe, *other) : Error(other.error());
            };
        }
        if (request_.field) {
            document_.field = [all = std::make_shared<const Values>(
                                   std::move(level->probes.front()))](Rect area) {
                Values part(intersection(area, all->area()));
                all->read(part.area(), part.cells());
                return part;
            };
        }
        return take_map(to_map(*recipe, *level), document_);
    }

    Status stream_recipe(const Recipe& recipe) {
        const auto world = EndlessWorld::create(recipe, arguments_.generate.seed,
                                                4 * EndlessWorld::default_cache_bytes);
        if (!world) return world.error();
        document_.source = world->source();
        document_.origin = world->origin();
        document_.sample = [world = *world](std::int32_t number) {
            constexpr std::int32_t cells_apart = 1000;
            const auto window = world.generate(Rect::at({number * cells_apart, 0}, sample_size));
            return window ? to_map(world.recipe(), *window) : window.error();
        };
        if (request_.field) {
            document_.field = [world = *world](Rect area) -> Result<Values> {
                auto level = world.generate(area);
                if (!level) return level.error();
                return std::move(level->probes.front());
            };
        }
        return take_map(world->blank_map(), document_);
    }

    Status open_rules() {
        RulesOptions options = arguments_.rules_options;
        options.read = reader();
        options.list = list_entries;
        const auto file = RulesFile::load(arguments_.input, options);
        const auto art = file ? file->load_art(arguments_.art) : file.error();
        if (!art) return art.error();
        note(file->warnings());
        note(art->warnings);
        document_.is_generated = true;

        GenerateOptions settings = arguments_.generate;
        if (arguments_.endless) {
            settings.region = {0, 0, 1, 1};
            settings.rooms = wfc::RoomHandling::keep;
        }
        auto made = generate(file->model(), settings, job_);
        if (!made) return made.error();
        const auto tiling = std::make_shared<const Tiling>(*std::move(made));
        auto map = to_map(file->model(), *tiling, art->tileset);
        if (!map) return map.error();
        if (arguments_.endless) {
            document_.origin = {settings.seed, tiling->rules_hash};
            stream_rules(*file, settings, art->tileset);
            return take_map(infinite_like(*map), document_);
        }
        if (!file->model().floor.empty())
            document_.walkable = [file = *file, tiling](Rect area) {
                return floor_in(file.model(), *tiling, area);
            };
        return take_map(std::move(map), document_);
    }

    void stream_rules(const RulesFile& file, const GenerateOptions& settings,
                      const std::shared_ptr<const Tileset>& tileset) {
        const auto solve = [file, settings](Rect area, const std::stop_token& stop) {
            GenerateOptions window = settings;
            window.region = area;
            return generate(file.model(), window, {.stop = stop});
        };
        document_.source = [=](Rect area, const std::stop_token& stop) -> Result<ChunkContent> {
            const auto tiling = solve(area, stop);
            const auto window = tiling ? to_map(file.model(), *tiling, tileset) : tiling.error();
            if (!window) return window.error();
            return tiles_in(*window);
        };
        if (file.model().floor.empty()) return;
        document_.walkable = [=](Rect area) -> Result<Values> {
            const auto tiling = solve(area, {});
            if (!tiling) return tiling.error();
            return floor_in(file.model(), *tiling, area);
        };
    }

    const Request& request_;
    const cli::Arguments& arguments_ = request_.arguments;
    const Job& job_;
    std::shared_ptr<decltype(Opening::files)> files_ = std::make_shared<decltype(Opening::files)>();
    Document document_;
    Opening opening_;
};

}  // namespace

Opening open_document(const Request& request, const Job& job) {
    return Opener(request, job).open();
}

fs::file_time_type written_at(const fs::path& path) {
    std::error_code missing;
    return fs::last_write_time(path, missing);
}

}  // namespace tileloom::viewer
