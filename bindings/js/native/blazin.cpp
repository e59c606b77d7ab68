// The solver and the reader of BlazinWFC's definitions, and nothing else. The module holds one
// definition and one result at a time, so JavaScript has nothing to free.
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/core/numbers.hpp>
#include <tileloom/recipe/tiles.hpp>

#include "exports.hpp"
#include "rules_source.hpp"

namespace {

using namespace tileloom;

std::optional<TileModel> model;
StartCell::Place start_place;
std::vector<SpriteIndex> cells;
std::string message;  ///< Of the last failure, or the last definition's warnings.

/// The error's code as in tileloom.h, negated.
std::int32_t fail(const Error& error) {
    message = to_string(error);
    return -1 - static_cast<std::int32_t>(error.code);
}

}  // namespace

/// NaN unless the whole text is a decimal number.
TILELOOM_IMPORT(decimal) double host_decimal(const char* text, std::size_t size);

/// JavaScript reads decimals to the same values as fast_float, whose tables would pass the module's
/// size limit. The reader of definitions asks only about whole texts.
std::from_chars_result tileloom::read_decimal(const char* first, const char* last, double& value) {
    const double read = first == last ? NAN : host_decimal(first, last - first);
    if (!std::isfinite(read)) return {first, std::errc::invalid_argument};
    value = read;
    return {last, {}};
}

/// Returns the number of layers, or below 0 a failure.
TILELOOM_EXPORT(define) std::int32_t blazin_define(const char* json) {
    model.reset();
    auto parsed = formats::read_blazin(formats::SourceText("definition", json), {}, true);
    if (!parsed) return fail(parsed.error());
    message.clear();
    for (const Diagnostic& warning : parsed->warnings) message += to_string(warning) + '\n';
    model = std::move(parsed->model);
    start_place = model->start.place;
    return static_cast<std::int32_t>(model->layers.size());
}

TILELOOM_EXPORT(collapse) std::int32_t blazin_collapse(std::int32_t side, std::uint64_t seed) {
    // BlazinWFC makes a map of any size, whatever `startCell` says.
    const bool start_fits = Rect{0, 0, side, side}.contains(model->start.cell);
    model->start.place = start_fits ? start_place : StartCell::Place::random;
    // A definition cannot ask for regions, counts or walks.
    const auto tiling =
        generate_finite(wfc::solve_locally, *model, {.size = Size{side, side}, .seed = seed});
    if (!tiling) return fail(tiling.error());
    cells.resize(model->layers.size() * side * side);
    SpriteIndex* row = cells.data();
    for (std::size_t layer = 0; layer < model->layers.size(); ++layer) {
        for (std::int32_t y = 0; y < side; ++y, row += side)
            read_sprites(*model, *tiling, layer, y, std::span(row, side));
    }
    return 0;
}

/// Layer by layer, and row by row.
TILELOOM_EXPORT(cells) const SpriteIndex* blazin_cells() {
    return cells.data();
}

TILELOOM_EXPORT(message) const char* blazin_message() {
    return message.c_str();
}
