#include <numeric>

#include <fmt/core.h>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "ldtk/fit/fitting.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

using Legend = std::map<std::int32_t, ValueLayer::Meaning>;

/// A value goes by its name, or by its number where either side has no name for it. Adds it to
/// `legend` if it is new there.
std::int32_t value_in(Legend& legend, std::int32_t value, const Legend& own,
                      const std::string& layer, Target& target) {
    const auto entry = own.find(value);
    ValueLayer::Meaning meaning =
        entry == own.end() ? ValueLayer::Meaning{{}, white} : entry->second;
    const auto same_number = legend.find(value);
    if (same_number != legend.end() && same_number->second.name == meaning.name) return value;
    std::vector<std::string_view> names;
    for (const auto& [number, known] : legend) {
        if (known.name.empty()) continue;
        if (folded(known.name) == folded(meaning.name)) return number;
        names.emplace_back(known.name);
    }
    if (same_number != legend.end() && (meaning.name.empty() || same_number->second.name.empty()))
        return value;
    std::int32_t number = same_number == legend.end() ? value : 1;
    while (legend.contains(number)) ++number;
    target.warn(fmt::format("the project gains the value {} in the layer {}, which no rule draws",
                            meaning.name.empty() ? std::to_string(number) : in_quotes(meaning.name),
                            in_quotes(layer)),
                names.empty() ? "" : suggest(meaning.name, names));
    legend.emplace(number, std::move(meaning));
    return number;
}

/// Each cell of `to` takes the value under its middle.
void resample(const ValueLayer& from, ValueLayer& to, const Fitting& fitting,
              const std::function<std::int32_t(std::int32_t)>& convert) {
    const Vec2 step = to_vec2(to.cell_size) / fitting.scale;
    const Rect bounds = Rect::at({}, from.values.size());
    std::map<std::int32_t, std::int32_t> converted{{0, 0}};
    for (const Point cell : CellsIn(to.values.size())) {
        const Vec2 middle = (to_vec2(cell) + Vec2{0.5, 0.5}) * step + fitting.origin;
        const Point own = floor_to_point(middle / to_vec2(from.cell_size));
        if (!bounds.contains(own)) continue;
        const auto [known, is_new] = converted.try_emplace(from.values[own], from.values[own]);
        if (is_new && known->first > 0) known->second = convert(known->first);
        to.values[cell] = known->second;
    }
}

}  // namespace

Status fit_values(const Layer& layer, LayerStack& stack, Fitting& fitting) {
    const ValueLayer& from = *layer.values();
    if (from.cell_size.empty()) return {};
    Map& level = fitting.level();
    // The rules went by the numbers, whatever this layer calls them.
    const std::optional<std::string> ruled = ruled_name_of(layer, fitting.source, fitting.target);
    const Legend no_names;
    LayerStack::Slot& slot = stack.take(
        ruled.value_or(whole_name_of(layer, fitting.target)),
        [](const json::Object& definition) { return kind_of(definition) == LayerKind::int_grid; });
    const Vec2 offset = layer.effective_style().offset * fitting.scale;
    if (!slot.definition) {
        const auto added = level.add_value_layer({slot.name});
        if (!added) return added.error();
        slot.layer = *added;
        slot.layer->style = layer.effective_style();
        const Point cell = floor_to_point(to_vec2(from.cell_size) * fitting.scale);
        const std::int32_t side = std::max(1, std::gcd(cell.x, cell.y));
        const Size size = cells_in(level.frame.value_or(Rect()).size(), side);
        if (Status spent = fitting.reading.project.loading.spend_cells(size.area()); !spent)
            return spent;
        *slot.layer->values() = {{side, side}, Grid<std::int32_t>(size), from.legend};
    }
    if (offset != Vec2()) slot.layer->style.offset = offset;

    const auto holder = std::ranges::find_if(level.layers(), [&](const Layer& part) {
        return part.values() != nullptr && part.is_within(*slot.layer);
    });
    ValueLayer& to = *level.find_layer(holder->id())->values();
    resample(from, to, fitting, [&](std::int32_t value) {
        return slot.definition ? value_in(to.legend, value, ruled ? no_names : from.legend,
                                          slot.name, fitting.target)
                               : value;
    });
    return {};
}

}  // namespace tileloom::formats::ldtk
