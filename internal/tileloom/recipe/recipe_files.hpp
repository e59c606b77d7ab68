#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/dress/dress.hpp>
#include <tileloom/map/map.hpp>
#include <tileloom/recipe/document.hpp>
#include <tileloom/recipe/recipe.hpp>

namespace tileloom {

/// A rule file for the solver, with the tileset that its sprites are in.
struct TileModelWithArt {
    TileModel model;
    std::shared_ptr<const Tileset> tileset;
};

/// Brings what a recipe refers to, since a recipe opens no file itself. Each `path` is a text
/// node, and is meant from the folder of that node's file.
class RecipeFiles {
public:
    virtual ~RecipeFiles() = default;

    /// One file must always get the same `DocumentNode::file`, by which cycles are found.
    virtual Result<DocumentNode> document(const DocumentNode& path) = 0;
    virtual Result<ImageSource> image(const DocumentNode& path) = 0;
    /// A tileset file counts as a map that holds only that. Without a `level`, the file's first.
    virtual Result<Map> map(const DocumentNode& path, const std::optional<std::string>& level) = 0;
    virtual Result<TileModelWithArt> tile_model(const DocumentNode& path,
                                                const std::optional<std::string>& subset) = 0;
    virtual Result<DressRules> dress_rules(const DocumentNode& path,
                                           const std::optional<std::string>& level,
                                           const DressStyle& style) = 0;

    /// About the files brought so far.
    virtual std::vector<Diagnostic> warnings() const { return {}; }
};

Result<Recipe, RecipeError> compile_recipe(const DocumentNode& document, RecipeFiles& files,
                                           const RecipeSettings& settings);

}  // namespace tileloom
