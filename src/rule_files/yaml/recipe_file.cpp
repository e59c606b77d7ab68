#include <tileloom/formats/recipe_file.hpp>

#include <set>

#include <tileloom/files/disk/extension.hpp>
#include <tileloom/files/text/escape.hpp>
#include <tileloom/formats/dress_rules.hpp>
#include <tileloom/formats/rules_file.hpp>
#include <tileloom/map_files/loading.hpp>
#include <tileloom/recipe/recipe_files.hpp>

#include "yaml/yaml_parser.hpp"

namespace tileloom {
namespace {

constexpr std::size_t max_recipe_bytes = std::size_t{16} << 20;

class RecipeFolder final : public RecipeFiles {
public:
    RecipeFolder(const FileReader& read, const FolderLister& list)
        : options_{.read = read, .list = list}, loading_(options_) {}

    Result<DocumentNode> read_document(const std::filesystem::path& path) const {
        const auto bytes = options_.read(path, max_recipe_bytes);
        if (!bytes) return bytes.error();
        return formats::parse_yaml(to_utf8(path.lexically_normal()), *bytes);
    }

    Result<DocumentNode> document(const DocumentNode& path) override {
        std::string file = resolve(path);
        const auto bytes = loading_.references.read(file, max_recipe_bytes, path.where());
        if (!bytes) return bytes.error();
        return formats::parse_yaml(file, *bytes);
    }

    Result<ImageSource> image(const DocumentNode& path) override {
        ImageSource image{.path = resolve(path)};
        if (const Status loaded = loading_.load_image(image, path.where()); !loaded)
            return loaded.error();
        return image;
    }

    Result<Map> map(const DocumentNode& path, const std::optional<std::string>& level) override {
        const auto named = fetch(path);
        if (!named) return named.error();
        auto file =
            load_map_file(named->path, {.level = level, .read = named->read, .list = lister()});
        if (!file) return file.error();
        if (file->maps.empty())
            return Error(ErrorCode::invalid_input, "the file holds no map", {},
                         {to_utf8(named->path)});
        warn(file->warnings);
        return std::move(file->maps.front());
    }

    Result<TileModelWithArt> tile_model(const DocumentNode& path,
                                        const std::optional<std::string>& subset) override {
        const auto named = fetch(path);
        if (!named) return named.error();
        const auto file =
            RulesFile::load(named->path, {.subset = subset, .read = named->read, .list = lister()});
        if (!file) return file.error();
        const auto art = file->load_art();
        if (!art) return art.error();
        warn(art->warnings);
        return TileModelWithArt{file->model(), art->tileset};
    }

    Result<DressRules> dress_rules(const DocumentNode& path,
                                   const std::optional<std::string>& level,
                                   const DressStyle& style) override {
        const auto named = fetch(path);
        if (!named) return named.error();
        auto rules = load_dress_rules(
            named->path, {.level = level, .read = named->read, .list = lister()}, style);
        if (rules) warn(rules->warnings());
        return rules;
    }

    std::vector<Diagnostic> warnings() const override { return loading_.warnings; }

private:
    /// A file under its true spelling, and a reader that does not read it a second time.
    struct Fetched {
        std::filesystem::path path;
        FileReader read;
    };

    static std::string resolve(const DocumentNode& path) {
        return formats::resolve_path({path.where().file, {}}, path.text);
    }

    Result<Fetched> fetch(const DocumentNode& reference) {
        std::string file = resolve(reference);
        auto bytes =
            loading_.references.read(file, formats::Loading::max_file_bytes, reference.where());
        if (!bytes) return bytes.error();
        const std::filesystem::path path = path_from_utf8(file);
        const auto held = std::make_shared<const std::string>(*std::move(bytes));
        return Fetched{path,
                       [=, this](const std::filesystem::path& wanted, std::size_t most_bytes) {
                           return wanted == path && held->size() <= most_bytes
                                      ? Result<std::string>(*held)
                                      : options_.read(wanted, most_bytes);
                       }};
    }

    FolderLister lister() const { return formats::lister_for(options_.read, options_.list); }

    /// Several steps may use one file.
    void warn(const std::vector<Diagnostic>& found) {
        for (const Diagnostic& warning : found) {
            if (said_.insert(to_string(warning)).second) loading_.warnings.push_back(warning);
        }
    }

    std::set<std::string> said_;
    LoadOptions options_;
    formats::Loading loading_;
};

/// A recipe of one step, which solves that rule file.
Result<DocumentNode> recipe_around(const std::filesystem::path& rules) {
    return formats::parse_yaml(to_utf8(rules.lexically_normal()),
                               "{tileloom: 1, retries: 0, steps: {wfc: " +
                                   formats::json_string(to_utf8(rules.filename())) + "}}");
}

}  // namespace

bool is_recipe_path(const std::filesystem::path& path) {
    return extension_of(path) == ".yaml" || extension_of(path) == ".yml";
}

Result<Recipe, RecipeError> load_recipe(const std::filesystem::path& path,
                                        const RecipeSettings& settings, const FileReader& read,
                                        const FolderLister& list) {
    RecipeFolder folder(read, list);
    const auto document =
        is_recipe_path(path) || !settings.sketch ? folder.read_document(path) : recipe_around(path);
    if (!document) return RecipeError(document.error());
    return compile_recipe(*document, folder, settings);
}

}  // namespace tileloom
