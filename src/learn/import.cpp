#include <tileloom/learn/import.hpp>

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/lists.hpp>
#include <tileloom/core/text.hpp>

#include "cut_sheet.hpp"
#include "draft.hpp"
#include "layouts.hpp"

namespace tileloom::learn {
namespace {

constexpr std::int32_t most_extruded = 64;
constexpr std::int64_t most_atlas_pixels = std::int64_t{16'384} * 16'384;
/// Textured sheets were seen to score up to 50 in their right order, and over 80 in a wrong one.
constexpr std::int64_t doubtful_mismatch = 65;

bool lies_at(Case one, std::int32_t place) {
    return (one >> floor_mod(place, 8) & 1) != 0;
}

/// Puts the tile of one case together. It is blank if the sheet lacks one of its quarters.
Image from_quarters(const Grid<Image>& sheet, Point corner, const Arrangement& order, Case one) {
    const Size size = sheet.cells().front().size();
    Image tile(size);
    for (const Point part : CellsIn(Size{2, 2})) {
        const bool right = part.x == 1;
        const bool bottom = part.y == 1;
        const std::int32_t diagonal = bottom ? 5 - 2 * part.x : 7 + 2 * part.x;
        const Point from = order.source_of({right, bottom, lies_at(one, right ? 2 : 6),
                                            lies_at(one, bottom ? 4 : 0), lies_at(one, diagonal)});
        if (!Rect::at({}, order.block).contains(from) || is_blank(sheet[corner + from]))
            return Image(size);
        for (const Point pixel : CellsIn(size)) {
            if ((pixel.x >= size.width / 2) == right && (pixel.y >= size.height / 2) == bottom)
                tile[pixel] = sheet[corner + from][pixel];
        }
    }
    return tile;
}

/// The tiles that the tileset will have, in blocks of `order.cases`.
Grid<Image> tiles_in_order(const Grid<Image>& sheet, const Arrangement& order) {
    if (order.source_of == nullptr) return sheet;
    const Size blocks{sheet.size().width / order.block.width,
                      sheet.size().height / order.block.height};
    const Size made = order.cases.size();
    Grid<Image> tiles({blocks.width * made.width, blocks.height * made.height},
                      Image(sheet.cells().front().size()));
    for (const Point place : CellsIn(tiles.size())) {
        const Case one = order.cases[wrapped(place, made)];
        const Point corner{place.x / made.width * order.block.width,
                           place.y / made.height * order.block.height};
        if (one != no_case) tiles[place] = from_quarters(sheet, corner, order, one);
    }
    return tiles;
}

/// How far edges differ, as a mean over the tiles that `order` makes neighbours.
/// Where a blob ends, the next one begins with its own outline, so only open sides count.
std::int64_t seam_mismatch(const Grid<Image>& tiles, const Arrangement& order) {
    const Size block = order.cases.size();
    std::int64_t sum = 0;
    std::int64_t pairs = 0;
    for (const Point a : CellsIn(tiles.size())) {
        const Point own = wrapped(a, block);
        if (order.cases[own] == no_case || is_blank(tiles[a])) continue;
        for (const Side side : {Side::right, Side::down}) {
            const EdgeLine line(tiles[a], side);
            for (const Point other : CellsIn(block)) {
                const Image& theirs = tiles[a - own + other];
                const bool fits =
                    order.cases[other] != no_case &&
                    std::ranges::all_of(std::array{-1, 0, 1}, [&](std::int32_t offset) {
                        return lies_at(order.cases[own], 2 * side + offset) ==
                               lies_at(order.cases[other], 2 * side + 4 - offset);
                    });
                const bool is_open =
                    order.kind == TerrainSet::Kind::corner || lies_at(order.cases[own], 2 * side);
                if (!fits || !is_open || is_blank(theirs)) continue;
                sum += line.mismatch(EdgeLine(theirs, opposite(side)));
                ++pairs;
            }
        }
    }
    return pairs == 0 ? 255 : sum / pairs;
}

std::string describe_case(Case one, TerrainSet::Kind kind) {
    constexpr std::array<std::string_view, 8> places{
        "top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"};
    std::vector<std::string> names;
    for (std::int32_t place = 0; place < 8; ++place) {
        if (lies_at(one, place)) names.emplace_back(places[place]);
    }
    if (names.empty()) return kind == TerrainSet::Kind::corner ? "no terrain" : "a lone cell";
    return "terrain at the " + list_words(names, ", ");
}

class SheetImporter {
public:
    SheetImporter(const ImageSource& sheet, const ImportOptions& options)
        : options_(options),
          file_(sheet.path),
          settings_{.name = options.name,
                    .sheet = sheet,
                    .tile_size = options.grid.tile_size,
                    .margin = options.grid.margin,
                    .spacing = options.grid.spacing} {}

    Result<ImportedSheet> run() {
        auto cut = cut_into_tiles(*settings_.sheet->pixels, options_.grid, file_);
        if (!cut) return cut.error();
        tiles_ = *std::move(cut);
        if (std::ranges::all_of(tiles_.cells(), is_blank))
            return error_in(file_, "the sheet is empty", "draw something that is not transparent");
        summary_ = count_of(tiles_.cells().size(), "tile");
        if (options_.layout != SheetLayout::plain) {
            if (const Status marked = mark_terrains(); !marked) return marked.error();
        }
        if (is_reassembled_ || options_.extrude > 0) {
            if (const Status drawn = draw_atlas(); !drawn) return drawn.error();
        }
        const auto tileset = Tileset::create(std::move(settings_));
        auto preview = tileset ? make_preview(*tileset) : tileset.error();
        if (!preview) return preview.error();
        return ImportedSheet{*tileset, *std::move(preview), summary_, warnings_};
    }

private:
    Error no_such_layout() const {
        const std::string size = "the sheet is " + to_string(tiles_.size()) + " tiles";
        if (!options_.layout) {
            return error_in(file_, size + ", which is no common layout",
                            "check the tile size, or name the layout of its blocks (--layout)");
        }
        return error_in(
            file_,
            size + ", but this layout comes in blocks of " + describe_blocks(*options_.layout),
            "check the tile size, or crop the sheet");
    }

    Status mark_terrains() {
        constexpr std::int64_t most_tiles_marked = 4096;
        const std::vector<Arrangement> orders = arrangements_for(tiles_.size(), options_.layout);
        if (orders.empty()) return no_such_layout();
        if (tiles_.size().area() > most_tiles_marked)
            return error_in(file_,
                            fmt::format("the sheet has more than {} tiles", most_tiles_marked),
                            "check the tile size");
        const auto scores = mapped(orders, [&](const Arrangement& one) {
            return seam_mismatch(tiles_in_order(tiles_, one), one);
        });
        const auto best = std::ranges::min_element(scores);
        const Arrangement& order = orders[best - scores.begin()];
        if (*best > doubtful_mismatch) {
            warnings_.push_back(warning_on(
                file_, fmt::format("read as {}, the tiles' edges do not match well", order.name),
                "look at the preview: the sheet may be in another order"));
        }
        tiles_ = tiles_in_order(tiles_, order);
        is_reassembled_ = order.source_of != nullptr;
        const Size block = order.cases.size();
        const Size blocks{tiles_.size().width / block.width, tiles_.size().height / block.height};
        for (const Point place : CellsIn(blocks)) {
            const std::string number = fmt::format(" {}", place.y * blocks.width + place.x + 1);
            mark_block({place.x * block.width, place.y * block.height}, order,
                       blocks.area() == 1 ? "Terrain" : "Terrain" + number);
        }
        summary_ = fmt::format("{}, read as {}",
                               count_of(settings_.terrain_sets.size(), "terrain set"), order.name);
        return {};
    }

    void mark_block(Point corner, const Arrangement& order, const std::string& name) {
        TerrainSet set{.name = name,
                       .kind = order.kind,
                       .colors = {{.name = name, .color = {64, 200, 64, 255}},
                                  {.name = "Background", .color = {224, 64, 64, 255}}}};
        std::set<Case> missing(order.cases.cells().begin(), order.cases.cells().end());
        missing.erase(no_case);
        bool is_drawn = false;
        for (const Point cell : CellsIn(order.cases.size())) {
            const Case one = order.cases[cell];
            const bool blank = is_blank(tiles_[corner + cell]);
            // The background of a corner set may well be nothing at all.
            if (one == no_case || (blank && (one != 0 || order.kind != TerrainSet::Kind::corner)))
                continue;
            is_drawn |= !blank;
            missing.erase(one);
            TerrainTile& tile = set.tiles.emplace_back();
            tile.id = static_cast<std::uint32_t>((corner.y + cell.y) * tiles_.size().width +
                                                 corner.x + cell.x);
            for (std::int32_t place = 0; place < 8; ++place) {
                if (uses_place(set.kind, place)) tile.pattern[place] = lies_at(one, place) ? 1 : 2;
            }
            if (std::ranges::count(tile.pattern, 2) == 0) set.icon = set.colors[0].icon = tile.id;
        }
        if (!is_drawn) return;
        settings_.terrain_sets.push_back(std::move(set));
        if (missing.empty()) return;
        Diagnostic& warning = warnings_.emplace_back(warning_on(
            file_, fmt::format("{} lacks {}", in_quotes(name), count_of(missing.size(), "case")),
            "they are magenta in the preview; draw them, or autotile with the nearest "
            "(--nearest)"));
        for (const Case one : missing)
            warning.details.push_back("no tile has " + describe_case(one, order.kind));
    }

    Status draw_atlas() {
        const std::int32_t rim = options_.extrude;
        const Size tile = settings_.tile_size;
        const Size pitch{tile.width + 2 * rim, tile.height + 2 * rim};
        if (pitch.area() * tiles_.size().area() > most_atlas_pixels)
            return error_in(file_, "the new sheet would be too large",
                            "split it, or extrude it less");
        Image atlas({pitch.width * tiles_.size().width, pitch.height * tiles_.size().height});
        for (const Point pixel : CellsIn(atlas.size())) {
            const Point inside = wrapped(pixel, pitch) - Point{rim, rim};
            atlas[pixel] = tiles_[{pixel.x / pitch.width, pixel.y / pitch.height}][{
                std::clamp(inside.x, 0, tile.width - 1), std::clamp(inside.y, 0, tile.height - 1)}];
        }
        settings_.sheet = ImageSource{.size = atlas.size()};
        settings_.sheet->pixels = std::make_shared<const Image>(std::move(atlas));
        settings_.margin = rim;
        settings_.spacing = 2 * rim;
        return {};
    }

    const ImportOptions& options_;
    std::string file_;
    TilesetSettings settings_;
    Grid<Image> tiles_;
    std::string summary_;
    std::vector<Diagnostic> warnings_;
    bool is_reassembled_ = false;
};

}  // namespace

Result<ImportedSheet> import_sheet(const ImageSource& sheet, const ImportOptions& options) {
    if (!sheet.pixels) return error_in(sheet.path, "the sheet is not loaded");
    if (options.extrude < 0 || options.extrude > most_extruded) {
        return Error(ErrorCode::invalid_input,
                     fmt::format("tiles can be extruded by 0 to {} pixels", most_extruded));
    }
    return SheetImporter(sheet, options).run();
}

}  // namespace tileloom::learn
