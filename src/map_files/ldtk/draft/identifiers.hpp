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

    /// For one that the project has already. It stays, unless the editor could not have made it.
    std::string adopt(NameKind kind, const std::string& identifier);
    /// No other name gets it.
    void reserve(NameKind kind, const std::string& identifier);
    bool is_reserved(NameKind kind, const std::string& identifier) const;

    /// The same at each call. Another `index` gives another, for a second thing of that name.
    std::string of(NameKind kind, const std::string& name, std::size_t index = 0);
    /// One that nothing has yet.
    std::string fresh(NameKind kind, const std::string& name);

    bool has_name(NameKind kind, const std::string& name) const;
    /// Whether it neither has another identifier, nor is the identifier of another name.
    bool is_own_or_unknown(NameKind kind, const std::string& name) const;
    std::string name_of(NameKind kind, const std::string& identifier) const;
    void record_in(Annex& annex) const;

private:
    struct Scope {
        std::map<std::string, std::string> names;                     ///< By identifier.
        std::map<std::string, std::vector<std::string>> identifiers;  ///< By name.
        /// The maps' own names, so that a valid one is not given away before its turn.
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
