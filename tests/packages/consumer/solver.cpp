#include <tileloom/wfc/solve.hpp>

int main() {
    using namespace tileloom;
    enum : wfc::TileIndex { sea, sand, grass };
    wfc::RuleSetSettings settings{.tiles = {{"sea", 3}, {"sand", 1}, {"grass", 3}}};
    for (const Side side : all_sides) {
        for (const wfc::Face tile : {sea, sand, grass}) {
            settings.fits.push_back({tile, side, tile});
            settings.fits.push_back({tile, side, sand});
        }
    }
    const auto rules = wfc::RuleSet::create(settings);

    wfc::SolveOptions options{.size = {200, 100}, .seed = 7};
    options.constraints.pins = {{{100, 50}, grass}};
    options.constraints.borders.fill(std::vector<wfc::TileIndex>{sea});
    const auto solved = solve(*rules, options);
    return solved && solved->tiles[{100, 50}] == grass ? 0 : 1;
}
