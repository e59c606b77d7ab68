#include <tileloom/generator/rules.hpp>

#include <tileloom/formats/generate_map.hpp>
#include <tileloom/formats/recipe_file.hpp>

#include <tileloom/generator/engine.hpp>

namespace tileloom {

Result<Rules, RecipeError> load_rules(const std::filesystem::path& path,
                                      const RulesSettings& settings) {
    return is_recipe_path(path) ? generator::load_recipe_engine(path, settings)
                                : generator::load_rule_file_engine(path, settings);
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
    if (info().is_endless) return generate(seed, Rect::at({}, info().size), job);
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
