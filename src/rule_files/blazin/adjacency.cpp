#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include <tileloom/core/spelling.hpp>
#include "blazin/socket.hpp"
#include "blazin/tiles.hpp"

namespace tileloom::formats {
namespace {

constexpr std::size_t max_face_pairs = 20'000'000;

using TypeNumber = std::uint32_t;  ///< 0 stands for all the types that no tile bans.

/// The tiles that are alike on one side: they have the same socket, type and bans.
struct FaceGroup {
    wfc::Face face;
    TypeNumber type;
    std::vector<TypeNumber> banned;  ///< Ascending.
    std::vector<const BlazinTile*> tiles;

    bool bans(const FaceGroup& other) const {
        return std::ranges::binary_search(banned, other.type);
    }
};

using GroupsBySocket = std::map<std::string_view, std::vector<FaceGroup>>;

class AdjacencyBuilder {
public:
    AdjacencyBuilder(const std::vector<BlazinTile>& tiles, const SourceText& source)
        : tiles_(tiles), source_(source) {}

    Result<Adjacency> build() {
        for (const BlazinTile& tile : tiles_) {
            result_.settings.tiles.push_back({tile.name, tile.weight, std::array<wfc::Face, 4>{}});
        }
        number_banned_types();
        for (const Side side : {Side::right, Side::down}) {
            const Status joined = join(group_faces(side), side, group_faces(opposite(side)));
            if (!joined) return joined.error();
        }
        return std::move(result_);
    }

private:
    void number_banned_types() {
        std::set<std::string_view> types;
        for (const BlazinTile& tile : tiles_) types.insert(tile.origin.type);
        types.erase("");
        const std::vector<std::string_view> names(types.begin(), types.end());

        for (const BlazinTile& tile : tiles_) {
            for (const auto& side : tile.bans) {
                for (const Ban& ban : side) {
                    if (types.contains(ban.type)) {
                        type_numbers_.try_emplace(
                            ban.type, static_cast<TypeNumber>(type_numbers_.size() + 1));
                    } else if (is_new_remark(ban.offset, unknown_types_)) {
                        result_.unknown_types.push_back(source_.warning(
                            ban.offset,
                            fmt::format("tile {} bans the unknown type {}",
                                        in_quotes(tile.origin.name), in_quotes(ban.type)),
                            suggest(ban.type, names)));
                    }
                }
            }
        }
    }

    template <typename Key>
    static bool is_new_remark(const Key& key, std::set<Key>& made) {
        return made.size() < max_findings && made.insert(key).second;
    }

    TypeNumber number_of(std::string_view type) const {
        const auto found = type_numbers_.find(type);
        return found == type_numbers_.end() ? 0 : found->second;
    }

    GroupsBySocket group_faces(Side side) {
        GroupsBySocket groups;
        std::map<std::tuple<std::string_view, TypeNumber, std::vector<TypeNumber>>, std::size_t>
            places;
        for (std::size_t index = 0; index < tiles_.size(); ++index) {
            const BlazinTile& tile = tiles_[index];
            std::set<TypeNumber> banned;
            for (const Ban& ban : tile.bans[side]) banned.insert(number_of(ban.type));
            banned.erase(0);
            FaceGroup fresh{static_cast<wfc::Face>(index),
                            number_of(tile.origin.type),
                            {banned.begin(), banned.end()}};

            const std::string_view socket = (*tile.origin.sockets)[side];
            std::vector<FaceGroup>& alike = groups[socket];
            const auto [place, is_new] =
                places.try_emplace({socket, fresh.type, fresh.banned}, alike.size());
            if (is_new) alike.push_back(std::move(fresh));
            alike[place->second].tiles.push_back(&tile);
            (*result_.settings.tiles[index].faces)[side] = alike[place->second].face;
        }
        return groups;
    }

    Status join(const GroupsBySocket& near, Side side, const GroupsBySocket& far) {
        for (const auto& [socket, ours] : near) {
            const auto theirs = far.find(reversed(socket));
            if (theirs == far.end()) continue;
            face_pairs_ += ours.size() * theirs->second.size();
            if (face_pairs_ > max_face_pairs) {
                return source_.error(
                    ours.front().tiles.front()->origin.offset,
                    fmt::format("types and exceptions give more than {} different pairs of edges",
                                max_face_pairs),
                    "tell tiles apart by their sockets, or let more of them share a type");
            }
            for (const FaceGroup& one : ours) {
                for (const FaceGroup& other : theirs->second) join(one, side, other);
            }
        }
        return {};
    }

    void join(const FaceGroup& one, Side side, const FaceGroup& other) {
        const bool forward = one.bans(other);
        const bool backward = other.bans(one);
        if (!forward && !backward) result_.settings.fits.push_back({one.face, side, other.face});
        if (forward && !backward) remark_on_one_sided(one, side, other);
        if (backward && !forward) remark_on_one_sided(other, opposite(side), one);
    }

    void remark_on_one_sided(const FaceGroup& banning, Side side, const FaceGroup& silent) {
        if (one_sided_.size() == max_findings) return;
        const std::string& type = silent.tiles.front()->origin.type;
        const std::vector<std::string_view> names = names_of(silent.tiles, &BlazinTile::name);
        for (const BlazinTile* tile : banning.tiles) {
            const std::size_t offset =
                std::ranges::find(tile->bans[side], type, &Ban::type)->offset;
            if (!is_new_remark(std::pair(offset, silent.tiles.front()->entry), one_sided_))
                continue;
            result_.one_sided_exceptions.push_back(source_.warning(
                offset,
                fmt::format("one-sided exception: tile {} bans {} {} it, and is not banned back",
                            in_quotes(tile->name), list_names(names), relation(side)),
                "the pair is forbidden here, but only sometimes in BlazinWFC; state the ban on "
                "both tiles, or set the option mutualExceptions: true"));
        }
    }

    const std::vector<BlazinTile>& tiles_;
    const SourceText& source_;
    std::map<std::string_view, TypeNumber> type_numbers_;
    std::size_t face_pairs_ = 0;
    std::set<std::size_t> unknown_types_;
    std::set<std::pair<std::size_t, std::uint32_t>> one_sided_;
    Adjacency result_;
};

}  // namespace

Result<Adjacency> derive_adjacency(const std::vector<BlazinTile>& tiles, const SourceText& source) {
    return AdjacencyBuilder(tiles, source).build();
}

}  // namespace tileloom::formats
