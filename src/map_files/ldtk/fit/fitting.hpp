#pragma once

#include <functional>
#include <list>
#include <map>
#include <optional>

#include "ldtk/draft/blanks.hpp"
#include "ldtk/fit/fit.hpp"
#include "ldtk/read/reading.hpp"
#include "ldtk/rules/wiring.hpp"

namespace tileloom::formats::ldtk {

/// What the parts of a map share while they are fitted.
struct Fitting {
    const Map& source;
    const LevelIdentity& identity;
    Target& target;
    const Blanks& blanks;
    LevelReading& reading;  ///< Its map is the level, which starts blank.
    Vec2 origin;            ///< The display pixel of `source` that is the level's corner.
    Vec2 scale;             ///< From the source's pixels to the level's.

    /// The source's tilesets, plain or turned, as indices into the level's.
    std::map<std::pair<std::uint32_t, bool>, std::uint32_t> tilesets;

    Map& level() const { return reading.map; }
    /// What to call something that the project lacks.
    std::string new_name(NameKind kind, const std::string& name) const {
        return identity.owns_project ? name : target.identifier_for(kind, name);
    }
};

bool is_generated(const Map& map);

/// The level's layers, one for each of the project's definitions, and those that it gains.
class LayerStack {
public:
    struct Slot {
        std::string name;
        const json::Object* definition = nullptr;  ///< Null if the project lacks it.
        Layer* layer = nullptr;                    ///< Null until the taker of a new slot adds it.
        bool is_taken = false;
        const Layer* stack = nullptr;  ///< The source's group, all of whose planes go here.
    };
    using Test = std::function<bool(const json::Object& definition)>;

    explicit LayerStack(Fitting& fitting);

    /// From the bottom up, as yet without the new ones.
    std::list<Slot>& slots() { return slots_; }
    /// The project's layer of that name or, if it does not suit, of that name with a number.
    Slot* find(const std::string& name, const Test& suits);
    /// As `find`, but each layer only once, and a new slot if there is none.
    Slot& take(const std::string& name, const Test& suits);
    /// Says that the source's next layers lie above that layer of the project.
    void pass(const json::Object& definition);
    /// Puts each new layer beside its neighbours in the source.
    Status finish();

private:
    Slot* find(const std::string& name, const Test& suits, std::string& free_name);

    Fitting& fitting_;
    DefinitionList definitions_;
    std::list<Slot> slots_;
    std::vector<Slot*> visited_;  ///< In the order of the source.
};

/// `layer` or its group, if that has the notes of an LDtk layer. Otherwise null.
const Layer* ldtk_layer_of(const Layer& layer);
/// Of the LDtk layer that `layer` would be a part of: "Walls" for "Walls values" or "Walls tiles
/// 2".
std::string whole_name_of(const Layer& layer, const Target& target);
/// The name of the IntGrid that the project's rules took a value layer for, if they dressed the
/// map.
std::optional<std::string> ruled_name_of(const Layer& values, const Map& map, const Target& target);
/// The project's auto-layer that draws a tile layer anew, or null.
const json::Object* auto_layer_of(const Layer& plane, const Target& target);
/// The sums of two sets of planes are equal if they show the same tiles at the same pixels.
std::uint64_t picture_sum_of(const Layer& plane);

Status fit_values(const Layer& layer, LayerStack& stack, Fitting& fitting);
Status fit_tiles(const Layer& layer, LayerStack& stack, Fitting& fitting);
/// The same picture among the level's tilesets. A `turned` one is in a transposed copy of its
/// sheet.
Result<Tile> fit_tile(Tile tile, bool turned, Fitting& fitting);
void fit_tile_references(Property& property, Fitting& fitting);

Status fit_entities(std::span<const Layer* const> layers, LayerStack& stack, Fitting& fitting);

/// An instance that follows its default, for each of `definitions` that `instances` lack.
void add_default_fields(json::Array& instances, const DefinitionList& definitions,
                        const Target& target, const Blanks& blanks);

/// The fields of one class of entities, or of all levels.
class FieldFitter {
public:
    /// `owners` is such as `the class "Chest"`.
    FieldFitter(DefinitionList definitions, std::string owners, Fitting& fitting)
        : definitions_(std::move(definitions)), owners_(std::move(owners)), fitting_(&fitting) {}

    bool has(std::string_view identifier) const;
    /// Whether a field of the project can hold it.
    bool accepts(const Property& property);
    /// `fields` with the values of `given`, each in the name and type of its field. Text in a field
    /// of references becomes the `source_id` of one.
    Result<Properties> fit(Properties fields, const Properties& given, const std::string& owner);

private:
    const DefinitionList& fields_for(const std::string& name);
    Result<Property> convert(const Property& property, const DefinitionList& fields) const;
    Result<Property> as_new_field(Property property);
    void warn_of_missing(const Properties& fields) const;

    DefinitionList definitions_;
    std::string owners_;
    Fitting* fitting_;
    std::map<std::string, DefinitionList> by_name_;
    std::vector<std::string> gained_;
};

}  // namespace tileloom::formats::ldtk
