#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/map/properties.hpp>

// The custom properties by which a rule map steers its rules.
namespace tileloom::dressing::automap {

struct RuleOptions {
    double probability = 1;
    Point modulo{1, 1};
    Point offset;
    bool no_overlap = false;
    bool disabled = false;
    bool ignore_lock = false;
};

struct MapOptions {
    bool delete_tiles = false;
    bool match_outside = false;
    bool overflow = false;
    bool wrap = false;
    bool in_order = false;
    std::int32_t radius = 0;
    RuleOptions rules;
};

struct InputOptions {
    bool auto_empty = false;
    std::uint32_t ignored_bits = 0;  ///< Of `Tile::word`.
};

/// What has the properties, for messages.
struct OptionOwner {
    std::string file;
    std::string name;
    std::vector<Diagnostic>* warnings = nullptr;
};

// Each keeps what the properties do not set. A misspelt option or a senseless value is an error,
// and a property that is like no option is a warning.

Status read_map_options(const Properties& properties, const OptionOwner& owner, MapOptions& map);
Status read_input_options(const Properties& properties, const OptionOwner& owner,
                          InputOptions& input);
/// Of a rectangle in `rule_options`. It has no other purpose, so only a text may be unknown.
Status read_rule_options(const Properties& properties, const OptionOwner& owner, RuleOptions& rule);
/// Returns the other properties, which are for the target layer.
Result<Properties> read_output_options(const Properties& properties, const OptionOwner& owner,
                                       double& probability);

}  // namespace tileloom::dressing::automap
