#pragma once

#include <string>

#include "program/program.hpp"
#include "tiles/rules_hash.hpp"

namespace tileloom::recipe {

/// Brings a recipe's files, and sums up all in them that can change a level. Pixels cannot.
class HashedFiles final : public RecipeFiles {
public:
    explicit HashedFiles(RecipeFiles& files) : files_(files) {}

    Result<DocumentNode> document(const DocumentNode& path) override {
        return files_.document(path);
    }
    Result<ImageSource> image(const DocumentNode& path) override { return files_.image(path); }
    Result<Map> map(const DocumentNode& path, const std::optional<std::string>& level) override;
    Result<TileModelWithArt> tile_model(const DocumentNode& path,
                                        const std::optional<std::string>& subset) override;
    Result<DressRules> dress_rules(const DocumentNode& path,
                                   const std::optional<std::string>& level,
                                   const DressStyle& style) override;

    /// For `Recipe::rules_hash`. `document` has its includes in it.
    std::string hash_with(const DocumentNode& document, const RecipeSettings& settings,
                          const Scope& scope, const RecipeProgram& program) const;

private:
    RecipeFiles& files_;
    RulesHash hash_;
    RulesHash values_;  ///< Of the maps' layers of values, which count only if they are stamped.
    /// Hashing these takes a while, and only an endless recipe needs it.
    std::vector<wfc::RuleSet> rule_sets_;
};

}  // namespace tileloom::recipe
