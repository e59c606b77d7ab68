// Usage: level RULES SEED OUTPUT
#include <fstream>
#include <iostream>
#include <string>

#include <tileloom/formats/plain_grid.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/formats/rules_file.hpp>

namespace {

using namespace tileloom;

Status write_level(const char* path, std::uint64_t seed, const ByteSink& sink) {
    if (is_recipe_path(path)) {
        const auto recipe = load_recipe(path);
        if (!recipe) return recipe.error();
        const auto level = generate(*recipe, seed);
        return level ? write_plain_grid(*recipe, *level, sink) : level.error();
    }
    const auto file = RulesFile::load(path);
    if (!file) return file.error();
    const auto tiling = generate(file->model(), {.seed = seed});
    return tiling ? write_plain_grid(file->model(), *tiling, sink) : tiling.error();
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    std::ofstream output(argv[3], std::ios::binary);
    const Status written = write_level(argv[1], std::stoull(argv[2]), [&](std::string_view bytes) {
        output << bytes;
        return Status();
    });
    if (!written) std::cerr << to_string(written.error()) << '\n';
    return written ? 0 : 1;
}
