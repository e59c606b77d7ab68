#include <tileloom/recipe/recipe.hpp>

#include "program/program.hpp"

namespace tileloom {

Size Recipe::size() const {
    return program_->size;
}

bool Recipe::wraps() const {
    return program_->wraps;
}

std::optional<std::int32_t> Recipe::reach() const {
    return program_->reach;
}

const std::string& Recipe::rules_hash() const {
    return program_->hash;
}

const std::vector<std::string>& Recipe::layer_names() const {
    return program_->layer_names;
}

const std::vector<Sprite>& Recipe::sprites() const {
    return program_->palette.sprites();
}

const TilesetList& Recipe::tilesets() const {
    return program_->palette.tilesets();
}

Size Recipe::tile_size() const {
    return program_->tile_size;
}

const std::vector<Recipe::Step>& Recipe::steps() const {
    return program_->steps;
}

const std::vector<Recipe::Parameter>& Recipe::parameters() const {
    return program_->parameters;
}

const std::vector<std::string>& Recipe::field_names() const {
    return program_->field_names;
}

const std::vector<Diagnostic>& Recipe::warnings() const {
    return program_->warnings;
}

}  // namespace tileloom
