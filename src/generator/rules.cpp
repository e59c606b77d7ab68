#include <tileloom/generator/rules.hpp>

#include <map>

#include <tileloom/formats/generate_map.hpp>
#include <tileloom/formats/recipe_file.hpp>

#include <tileloom/files/disk/references.hpp>
#include <tileloom/generator/engine.hpp>

namespace tileloom {
namespace {

namespace fs = std::filesystem;

/// Gives what `source` gave while the rules loaded. Rules read their files again when they are
/// inspected, and by then the caller's reader may be gone, or a file may have changed.
template <typename Content, typename... Limits>
class Recording {
public:
    using Source = std::function<Result<Content>(const fs::path&, Limits...)>;

    explicit Recording(Source source) : state_(std::make_shared<State>(State{std::move(source)})) {}

    /// From here on nothing changes, so threads may share it.
    void stop() { state_->source = nullptr; }

    Result<Content> operator()(const fs::path& path, Limits... limits) const {
        if (state_->source) {
            auto content = state_->source(path, limits...);
            if (content) state_->seen.try_emplace(path, *content);
            return content;
        }
        const auto known = state_->seen.find(path);
        if (known != state_->seen.end()) return known->second;
        return Error(ErrorCode::io, "the rules were loaded without this file", {}, {to_utf8(path)});
    }

private:
    struct State {
        Source source;
        std::map<fs::path, Content> seen;
    };

    std::shared_ptr<State> state_;
};

}  // namespace

Result<Rules, RecipeError> load_rules(const fs::path& path, const RulesSettings& settings) {
    const FolderLister list = formats::lister_for(settings.read, settings.list);
    Recording<std::string, std::size_t> files(settings.read);
    Recording<std::vector<std::string>> folders(list);
    RulesSettings kept = settings;
    kept.read = files;
    if (list) kept.list = folders;
    auto rules = is_recipe_path(path) ? generator::load_recipe_engine(path, kept)
                                      : generator::load_rule_file_engine(path, kept);
    files.stop();
    folders.stop();
    return rules;
}

Result<Map> generate_map(const std::filesystem::path& path, const MapOptions& options,
                         const Job& job, const FileReader& read) {
    if (options.size && options.region)
        return Error(ErrorCode::invalid_input, "a region has its own size",
                     "give the size or the region, not both");
    const auto rules = load_rules(path, {.size = options.size,
                                         .wrap = options.wrap,
                                         .parameters = options.parameters,
                                         .endless = options.region.has_value(),
                                         .read = read});
    if (!rules) return rules.error();
    if (!rules->info().tile_size) return rules->info().tile_size.error();
    const auto level = rules->engine().generate(options.seed, options.region, job);
    if (!level) return level.error();
    return level->to_map(job);
}

const RulesInfo& Rules::info() const {
    return engine_->info;
}

generator::Generated Rules::generate(std::uint64_t seed, const Job& job) const {
    return engine_->generate(seed, std::nullopt, job);
}

generator::Generated Rules::generate(std::uint64_t seed, Rect region, const Job& job) const {
    return engine_->generate(seed, region, job);
}

Result<StreamedWorld> Rules::stream(std::uint64_t seed, std::size_t cache_bytes) const {
    return engine_->stream(seed, cache_bytes);
}

std::vector<Diagnostic> Rules::check() const {
    return engine_->check();
}

const RulesInfo& GeneratedLevel::rules() const {
    return data_->engine->info;
}

std::uint64_t GeneratedLevel::seed() const {
    return data_->level.seed;
}

Rect GeneratedLevel::area() const {
    return data_->level.area;
}

void GeneratedLevel::read_row(std::size_t layer, std::int32_t row,
                              std::span<SpriteIndex> sprites) const {
    data_->read_row(layer, row, sprites);
}

bool GeneratedLevel::has_walkable() const {
    return data_->has_walkable;
}

void GeneratedLevel::read_walkable(std::int32_t row, std::span<std::uint8_t> cells) const {
    data_->read_walkable(row, cells);
}

const std::vector<LevelEntity>& GeneratedLevel::entities() const {
    return data_->level.entities;
}

const std::vector<rules::Raster<float>>& GeneratedLevel::probes() const {
    return data_->level.probes;
}

Result<Map> GeneratedLevel::to_map(const Job& job) const {
    return data_->to_map({}, job);
}

const std::vector<std::uint64_t>& GeneratedLevel::counts() const {
    return data_->level.counts;
}

std::uint32_t GeneratedLevel::retries() const {
    return data_->level.retries;
}

std::uint32_t GeneratedLevel::unsolved_blocks() const {
    return data_->unsolved_blocks;
}

std::vector<Diagnostic> GeneratedLevel::warnings() const {
    return data_->warnings();
}

std::vector<std::string> GeneratedLevel::notes() const {
    return data_->notes();
}

}  // namespace tileloom
