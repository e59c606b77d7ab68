#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <tileloom/map/map.hpp>

#include "ldtk/annex.hpp"

namespace tileloom::formats::ldtk {

/// Gives names identifiers that the editor leaves alone: ASCII letters, digits and single
/// underscores, in the project's case style. Within a kind, an identifier stands for one name.
class Identifiers {
public:
    /// `former` is of the project that the maps came from, and must outlive this.
    Identifiers(std::span<const Map> maps, const Annex& former, std::string style);

    /// Returns an existing identifier of the project, or a new one if it is not valid in the
    /// editor.
    std::string adopt(NameKind kind, const std::string& identifier);
    /// Keeps `identifier` from being generated for another name.
    void reserve(NameKind kind, const std::string& identifier);
    bool is_reserved(NameKind kind, const std::string& identifier) const;

    /// The identifier of `name`, the same at each call. `index` tells things with one name apart.
    std::string of(NameKind kind, const std::string& name, std::size_t index = 0);
    /// A new identifier for `name`, which nothing else has.
    std::string fresh(NameKind kind, const std::string& name);

    bool has_name(NameKind kind, const std::string& name) const;
    /// Whether `name` can serve as its own identifier: it has no other, and stands for no other
    /// name.
    bool is_own_or_unknown(NameKind kind, const std::string& name) const;
    std::string name_of(NameKind kind, const std::string& identifier) const;
    void record_in(Annex& annex) const;

private:
    struct Scope {
        std::map<std::string, std::string> names;                     ///< By identifier.
        std::map<std::string, std::vector<std::string>> identifiers;  ///< By name.
        /// The names in the maps, which no generated identifier may take before their owners ask.
        std::set<std::string> reserved;
        std::map<std::string, std::size_t> numbers_tried;  ///< By stem.
    };

    Scope& scope(NameKind kind) { return scopes_[static_cast<std::size_t>(kind)]; }
    const Scope& scope(NameKind kind) const { return scopes_[static_cast<std::size_t>(kind)]; }
    void reserve_names(const Layer& layer);
    void reserve_names(const Property& property);
    std::string in_style(NameKind kind, std::string identifier) const;

    const Annex& former_;
    std::string style_;
    std::array<Scope, name_kinds.size()> scopes_;
};

/// `name` the first time, then "name_2" and so on.
std::string numbered(const std::string& name, std::size_t attempt);

}  // namespace tileloom::formats::ldtk
