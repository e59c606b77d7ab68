#pragma once

#include "tiled/alphabet.hpp"
#include "tiled/binding.hpp"

// Rules compiled for one binding. A rule's cells count from its anchor, which is the top left
// corner of the box around its input.
namespace tileloom::dressing::automap {

struct CellTest {
    std::uint32_t target = 0;
    Point at;
    SymbolSet passes;
};

/// All must pass. They are sorted by target and then in reading order, with no cell twice.
using Pattern = std::vector<CellTest>;

struct CellWrite {
    std::uint32_t target = 0;
    Point at;
    Tile tile;
    Symbol symbol = Alphabet::unnamed;
};

/// A cell that `NoOverlappingOutput` keeps from the rule's later matches.
struct Claim {
    std::uint32_t plane = 0;  ///< A target, or one past the last for objects.
    Point at;
};

struct ObjectCopy {
    std::uint32_t target = 0;
    const MapObject* object = nullptr;
    Tile tile;
    Rect footprint;
};

/// What one match draws: the outputs without an index, and those of one index.
struct Outcome {
    double weight_so_far = 1;       ///< Its own and that of the outcomes before it.
    std::uint32_t number = 0;       ///< Among those of all rules.
    std::vector<CellWrite> writes;  ///< From right to left, with no cell twice.
    std::vector<Claim> claims;
    std::vector<ObjectCopy> objects;
    std::vector<const OutputLayer*> property_sources;
    const Error* missing_art = nullptr;
};

struct CompiledRule {
    std::uint32_t number = 0;  ///< In `DressRules::rules`.
    RuleOptions options;
    Point anchor_in_rule_map;
    Size input_size;
    std::vector<Point> output_cells;
    Point output_corner;            ///< Of the box around those.
    Rect output_box;                ///< Around those, and around all that it claims.
    std::vector<Pattern> patterns;  ///< Any may match.
    std::vector<Outcome> outcomes;
    bool feeds_itself = false;  ///< What it draws can change whether it matches further on.
};

/// What a rule reads outside a finite map.
enum class Border : std::uint8_t { empty, overflow, wrap };

/// The rules of one rule map.
struct Pass {
    MapOptions options;
    Border border = Border::empty;
    std::vector<CompiledRule> rules;
    std::vector<std::uint32_t> tested;
    // For `DeleteTiles`: the targets that its layers name, whether or not a rule uses them.
    std::vector<std::uint32_t> inputs;
    std::vector<std::uint32_t> outputs;
    std::int32_t overhang = 0;  ///< How far past the map its rules can read or write.
};

struct Reach {
    std::int32_t art = 0;     ///< From an input to the cells and objects that it can change.
    std::int32_t margin = 0;  ///< What a window needs around it for its matches to be right too.
    std::optional<std::uint32_t> unbounded_rule;
    std::string why_unbounded;
};

struct Plan {
    Binding binding;
    std::vector<Pass> passes;
    std::vector<Alphabet> alphabets;  ///< For each target.
    std::vector<bool> is_written;     ///< For each target.
    std::uint32_t outcome_count = 0;
    std::int32_t overhang = 0;  ///< Of all passes.
    std::uint32_t last_drawn_tileset = 0;
    bool matches_emptiness = false;
    std::vector<std::pair<std::uint32_t, const Error*>> missing_art;  ///< By outcome.
    /// The outcomes that give a layer properties, by number, with the output that has them.
    std::vector<std::pair<std::uint32_t, const OutputLayer*>> property_sources;
    Reach reach;
    std::vector<Diagnostic> warnings;

    /// Where rules can read or write on a map with those bounds.
    Rect extent_of(Rect bounds) const { return bounds.empty() ? bounds : grown(bounds, overhang); }
};

Result<std::shared_ptr<const Plan>> compile(const RuleBook& book, Binding binding);

}  // namespace tileloom::dressing::automap
