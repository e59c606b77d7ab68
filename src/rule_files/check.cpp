#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/wfc/analysis.hpp>

#include "blazin/socket.hpp"
#include "rules_source.hpp"

namespace tileloom {
namespace {

using namespace formats;

std::string_view edge_name(Side side) {
    constexpr std::array<std::string_view, 4> names{"top", "right", "bottom", "left"};
    return names[side];
}

void explain_socket(const RulesSource& source, wfc::TileSide fault, Diagnostic& finding) {
    const std::string& socket = (*source.tiles[fault.tile].sockets)[fault.side];
    const std::string needed = reversed(socket);
    const Side back = opposite(fault.side);
    finding.details.push_back(
        fmt::format("its {} edge {} needs a {} edge {} (edges read clockwise)",
                    edge_name(fault.side), in_quotes(socket), edge_name(back), in_quotes(needed)));

    const auto tile_showing = [&](const std::string& wanted) -> std::optional<std::string> {
        const auto found = std::ranges::find_if(
            source.tiles, [&](const TileOrigin& tile) { return (*tile.sockets)[back] == wanted; });
        if (found == source.tiles.end()) return {};
        return in_quotes(source.model.sprites[found->sprite].name);
    };
    if (const auto banned = tile_showing(needed)) {
        finding.hint =
            fmt::format("tile {} has that edge, but an exception forbids the pair", *banned);
    } else if (const auto unreversed = tile_showing(socket)) {
        finding.hint = fmt::format("tile {} has {} edge {}; is it reversed?", *unreversed,
                                   edge_name(back), in_quotes(socket));
    } else {
        finding.hint = "add a tile with that edge, or correct this one";
    }
    if (std::ranges::count(*source.tiles[fault.tile].sockets, socket) == 4 && needed != socket) {
        finding.hint = "an edge is a row of characters, not a word; give plain ground one letter";
    }
}

Diagnostic describe_unmatched(const RulesSource& source, wfc::TileSide fault) {
    const TileOrigin& origin = source.tiles[fault.tile];
    const std::string name = in_quotes(source.model.rules.name(fault.tile));
    Diagnostic finding = source.text.error(
        origin.offset, fmt::format("nothing fits {} tile {}", relation(fault.side), name),
        "add a <neighbor> for that side, or include its partners in the subset");
    if (origin.sockets) explain_socket(source, fault, finding);
    return finding;
}

Diagnostic describe_unplaceable(const RulesSource& source, wfc::TileIndex tile,
                                const std::set<wfc::TileIndex>& lost) {
    const wfc::RuleSet& rules = source.model.rules;
    Diagnostic finding = source.text.error(
        source.tiles[tile].offset,
        fmt::format("tile {} can never appear, except near an edge that does not wrap",
                    in_quotes(rules.name(tile))),
        "add a tile that fits between its neighbours, at a corner");
    for (const Side side : all_sides) {
        const auto neighbours = rules.neighbours(tile, side);
        const auto unusable = [&](wfc::TileIndex other) {
            return other != tile && (lost.contains(other) || rules.weight(other) == 0);
        };
        if (!std::ranges::all_of(neighbours, unusable)) continue;
        const auto names = names_of(neighbours, std::bind_front(&wfc::RuleSet::name, &rules));
        finding.details = {
            fmt::format("all that fits {} it has weight 0 or cannot appear either: {}",
                        relation(side), list_names(names))};
        finding.hint = "mend those tiles first";
        return finding;
    }
    if (rules.weight(tile) == 0)
        finding.hint = "give it, or a tile that fits around it, a weight above 0";
    finding.details = {"each side has tiles that fit, but no choice of them surrounds it"};
    return finding;
}

}  // namespace

std::vector<Diagnostic> RulesFile::check() const {
    const RulesSource& source = *source_;
    const wfc::Analysis analysis = wfc::analyse(source.model.rules);
    std::set<wfc::TileIndex> lost(analysis.unplaceable.begin(), analysis.unplaceable.end());
    std::vector<Diagnostic> findings;
    for (const wfc::TileSide fault : analysis.unmatched) {
        lost.insert(fault.tile);
        if (findings.size() < max_findings) findings.push_back(describe_unmatched(source, fault));
    }
    const std::size_t limit = findings.size() + max_findings;
    for (const wfc::TileIndex tile : analysis.unplaceable) {
        if (findings.size() < limit) findings.push_back(describe_unplaceable(source, tile, lost));
    }
    const std::size_t unlisted =
        analysis.unmatched.size() + analysis.unplaceable.size() - findings.size();
    if (unlisted != 0) {
        findings.push_back({{source.text.file()},
                            fmt::format("{} more faults of these kinds are not listed", unlisted)});
    }

    const auto first_remark =
        findings.insert(findings.end(), source.remarks.begin(), source.remarks.end());
    std::ranges::sort(first_remark, findings.end(), {}, [](const Diagnostic& remark) {
        return std::tie(remark.where.line, remark.where.column, remark.message);
    });
    return findings;
}

}  // namespace tileloom
