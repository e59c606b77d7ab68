#include <tileloom/formats/recipe_file.hpp>

#include <tileloom/formats/extension.hpp>
#include <tileloom/formats/rules_file.hpp>
#include <tileloom/recipe/recipe_files.hpp>

#include "maps/loading.hpp"
#include "text/escape.hpp"
#include "yaml/yaml_parser.hpp"

namespace tileloom {
namespace {

constexpr std::size_t max_recipe_bytes = std::size_t{16} << 20;

class RecipeFolder final : public RecipeFiles {
public:
    explicit RecipeFolder(const FileReader& read) : options_{.read = read}, loading_(options_) {}

    Result<DocumentNode> read_document(const std::filesystem::path& path) const {
        const auto bytes = options_.read(path, max_recipe_bytes);
        if (!bytes) return bytes.error();
        return formats::parse_yaml({to_utf8(path.lexically_normal()), *bytes});
    }

    Result<DocumentNode> document(const DocumentNode& path) override {
        return read_document(resolve(path));
    }

    Result<ImageSource> image(const DocumentNode& path) override {
        ImageSource image{.path = to_utf8(resolve(path))};
        if (const Status loaded = loading_.load_image(image); !loaded) return loaded.error();
        return image;
    }

    Result<Map> map(const DocumentNode& path, const std::optional<std::string>& level) override {
        return load_map(resolve(path), {.level = level, .read = options_.read});
    }

    Result<TileModelWithArt> tile_model(const DocumentNode& path,
                                        const std::optional<std::string>& subset) override {
        const auto file = RulesFile::load(resolve(path), {.subset = subset, .read = options_.read});
        if (!file) return file.error();
        const auto art = file->load_art();
        if (!art) return art.error();
        return TileModelWithArt{file->model(), art->tileset};
    }

private:
    static std::filesystem::path resolve(const DocumentNode& path) {
        return path_from_utf8(formats::resolve_path({path.where().file, {}}, path.text));
    }

    LoadOptions options_;
    formats::Loading loading_;
};

/// A recipe of one step, which solves that rule file.
Result<DocumentNode> recipe_around(const std::filesystem::path& rules) {
    return formats::parse_yaml({to_utf8(rules.lexically_normal()),
                                "{tileloom: 1, retries: 0, steps: {wfc: " +
                                    formats::json_string(to_utf8(rules.filename())) + "}}"});
}

}  // namespace

bool is_recipe_path(const std::filesystem::path& path) {
    return extension_of(path) == ".yaml" || extension_of(path) == ".yml";
}

Result<Recipe, RecipeError> load_recipe(const std::filesystem::path& path,
                                        const RecipeSettings& settings, const FileReader& read) {
    RecipeFolder folder(read);
    const auto document =
        is_recipe_path(path) || !settings.sketch ? folder.read_document(path) : recipe_around(path);
    if (!document) return RecipeError(document.error());
    return compile_recipe(*document, folder, settings);
}

}  // namespace tileloom
