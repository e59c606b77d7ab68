#pragma once

#include <tileloom/map/map.hpp>

namespace tileloom::detail {

/// A base of the notes on LDtk's layers, for the modules that know no format.
class AutoLayerNotes {
public:
    virtual ~AutoLayerNotes() = default;

    /// False for a layer without rules, or of a project too old for them to be run.
    virtual bool has_rules() const = 0;
    /// In the project, whatever the map calls the layer.
    virtual std::string layer_name() const = 0;
    virtual bool reads(const Map& map, const Layer& layer) const = 0;
    /// `whole` is the layer that has these notes.
    virtual bool is_painted_over(const Map& map, const Layer& whole) const = 0;
};

/// Whether `member` is a plane of that group, and not a layer that someone has added to it.
bool is_plane_of(const Layer& member, const Layer& group);

}  // namespace tileloom::detail
