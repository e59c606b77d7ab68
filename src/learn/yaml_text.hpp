#pragma once

#include <set>
#include <string>
#include <string_view>

#include <tileloom/map/map.hpp>

// Spells values as a recipe reads them.
namespace tileloom::learn {

/// In quotes unless it is plain words, so that it stays text anywhere in a file.
std::string yaml_text(std::string_view text);
/// To three digits, with no exponent.
std::string yaml_weight(double weight);
std::string yaml_color(Color color);
/// An entry of `layers`. Properties that are not flags, numbers or text are left out.
std::string yaml_layer(const std::string& name, const Layer& layer,
                       const std::map<std::int32_t, ValueLayer::Meaning>& legend);

/// Hands out names of one word, each only once.
class UniqueWords {
public:
    std::string take(std::string_view wish);

private:
    std::set<std::string> taken_;
};

}  // namespace tileloom::learn
