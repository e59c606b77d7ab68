#include <tileloom/render/map_nodes.hpp>

#include <algorithm>

#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

Error band_fault(const std::string& band, const std::string& cause, std::string remedy = {}) {
    return {ErrorCode::invalid_input, "band " + in_quotes(band) + " " + cause, std::move(remedy)};
}

Result<const Layer*> select_layer(const Map& map, const LayerSelector& selector,
                                  const std::string& band) {
    if (const auto* id = std::get_if<std::uint32_t>(&selector)) {
        if (const Layer* layer = map.find_layer(*id)) return layer;
        return band_fault(band, "lists the id " + std::to_string(*id) + ", which no layer has");
    }
    const auto& name = std::get<std::string>(selector);
    const auto count = std::ranges::count(map.layers(), name, &Layer::name);
    if (count == 1) return map.find_layer(name);
    if (count == 0)
        return band_fault(band, "lists " + in_quotes(name) + ", but no layer has that name");
    return band_fault(band, "lists " + in_quotes(name) + ", which several layers are named",
                      "give its id instead");
}

bool selects(const Map& map, const BandDefinition& band, const Layer& layer) {
    return std::ranges::any_of(band.layers, [&](const LayerSelector& selector) {
        const auto selected = select_layer(map, selector, band.name);
        return selected && layer.is_within(**selected);
    });
}

Status check_bands(const Map& map, const std::vector<BandDefinition>& bands) {
    std::vector<std::pair<const Layer*, std::string>> taken;
    for (const BandDefinition& band : bands) {
        if (std::ranges::count(bands, band.name, &BandDefinition::name) > 1)
            return band_fault(band.name, "is defined twice");
        for (const LayerSelector& selector : band.layers) {
            const auto selected = select_layer(map, selector, band.name);
            if (!selected) return selected.error();
            const Layer& layer = **selected;
            if (layer.values() != nullptr)
                return band_fault(
                    band.name, "lists " + in_quotes(layer.name) + ", whose values are never drawn");
            const auto rival = std::ranges::find_if(taken, [&](const auto& other) {
                return layer.is_within(*other.first) || other.first->is_within(layer);
            });
            if (rival != taken.end())
                return band_fault(band.name, "lists " + in_quotes(layer.name) + ", which band " +
                                                 in_quotes(rival->second) + " has already");
            taken.emplace_back(&layer, band.name);
        }
    }
    return {};
}

}  // namespace

Result<MapView> MapView::create(const Map& map, std::vector<BandDefinition> bands) {
    if (const Status sound = check_bands(map, bands); !sound) return sound.error();
    MapView view(map);
    view.bands_.reserve(bands.size());
    for (BandDefinition& band : bands)
        view.bands_.push_back({std::move(band), std::make_unique<Node>()});
    view.refresh_layers();
    return view;
}

Result<Node*> MapView::band(std::string_view name) const {
    std::string names;
    for (const Band& known : bands_) {
        if (known.definition.name == name) return known.node.get();
        names += names.empty() ? "the bands are " : ", ";
        names += in_quotes(known.definition.name);
    }
    return Error(ErrorCode::invalid_input, "there is no band " + in_quotes(name),
                 names.empty() ? "the view has none" : names);
}

bool MapView::remove_band(std::string_view name) {
    return std::erase_if(bands_, [&](const Band& known) {
               if (known.definition.name != name) return false;
               for (const std::uint32_t member : known.members) drop(member);
               return true;
           }) > 0;
}

void MapView::refresh_layers() {
    for (LayerNode* node : follow_map()) {
        const auto owner = std::ranges::find_if(bands_, [&](const Band& known) {
            return selects(map(), known.definition, *node->layer());
        });
        if (owner == bands_.end()) continue;
        owner->node->add(*node);
        owner->members.push_back(node->layer_id());
    }
    for (const Band& known : bands_) sort_within(*known.node);
}

}  // namespace tileloom
