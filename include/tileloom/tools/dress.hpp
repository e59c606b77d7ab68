#pragma once

#include <tileloom/formats/dress_rules.hpp>

namespace tileloom {

struct DressMapsOptions {
    /// The rules, or a file for `load_dress_rules`. By default each map takes its own: those of its
    /// LDtk project, the `rules.txt` beside it, or the file that its Tiled project names.
    std::variant<std::monostate, DressRules, std::filesystem::path> rules;
    std::optional<std::uint64_t> seed;  ///< As in `DressOptions`.
    bool keep_dressers = false;         ///< For edits, and to ask why.
    FileReader read = read_file;
    FolderLister list;  ///< As in `LoadOptions`.
};

/// A `Dresser` with what it works on.
struct KeptDresser {
    struct Explanation {
        DressRules::Rule rule;
        std::string change;  ///< Such as `draws tile 4 of "cave" on "Walls", matched at (3, 7)`.
    };

    /// `Dresser::why`, in words.
    std::vector<Explanation> explain(Point cell) const;

    const Map* map = nullptr;
    DressRules rules;
    Dresser dresser;
};

struct DressedMaps {
    struct RuleUse {
        DressRules::Rule rule;
        std::uint64_t matches = 0;  ///< In all the maps.
    };

    std::size_t count = 0;  ///< Of the maps that had rules.
    std::vector<RuleUse> rules;
    std::vector<Diagnostic> warnings;
    std::vector<KeptDresser> dressers;
};

/// Draws the art of each map afresh. A generated map's layers "blocked" and "collision" follow.
/// All rules are read first; after a later failure, some maps may have changed.
Result<DressedMaps> dress_maps(std::span<Map> maps, const DressMapsOptions& options = {},
                               const Job& job = {});

}  // namespace tileloom
