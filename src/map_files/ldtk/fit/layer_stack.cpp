#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/draft/identifiers.hpp"
#include "ldtk/fit/fitting.hpp"

namespace tileloom::formats::ldtk {

LayerStack::LayerStack(Fitting& fitting)
    : fitting_(fitting), definitions_(fitting.target.definitions("layers")) {
    auto definition = definitions_.rbegin();
    for (const Layer& layer : fitting.level().layers()) {
        if (layer.group()) continue;
        slots_.push_back({layer.name, *definition++, fitting.level().find_layer(layer.id())});
    }
}

LayerStack::Slot* LayerStack::find(const std::string& name, const Test& suits) {
    std::string unused;
    return find(name, suits, unused);
}

LayerStack::Slot* LayerStack::find(const std::string& name, const Test& suits,
                                   std::string& free_name) {
    for (std::size_t tried = 0;; ++tried) {
        free_name = fitting_.new_name(NameKind::layer, numbered(name, tried));
        const DefinitionList meant =
            fitting_.target.meant_by(NameKind::layer, numbered(name, tried), definitions_);
        for (const json::Object* definition : meant) {
            if (suits(*definition))
                return &*std::ranges::find(slots_, definition, &Slot::definition);
        }
        if (meant.empty() && std::ranges::count(slots_, free_name, &Slot::name) == 0)
            return nullptr;
    }
}

LayerStack::Slot& LayerStack::take(const std::string& name, const Test& suits) {
    const auto is_free = [&](const json::Object& definition) {
        return !std::ranges::find(slots_, &definition, &Slot::definition)->is_taken &&
               suits(definition);
    };
    std::string free_name;
    Slot* slot = find(name, is_free, free_name);
    if (!slot) {
        fitting_.target.gain("the layer " + in_quotes(free_name), NameKind::layer, free_name,
                             definitions_);
        slot = &slots_.emplace_back(Slot{free_name});
    }
    slot->is_taken = true;
    return *visited_.emplace_back(slot);
}

void LayerStack::pass(const json::Object& definition) {
    visited_.push_back(&*std::ranges::find(slots_, &definition, &Slot::definition));
}

Status LayerStack::finish() {
    const auto holds_objects = [](const Slot& slot) { return slot.layer->objects() != nullptr; };
    std::vector<const Slot*> order;
    for (const Slot& slot : slots_) {
        if (slot.definition) order.push_back(&slot);
    }
    // What lay under all the layers that the project has goes under the lowest of those, or else
    // under the entities on top.
    const auto first_known = std::ranges::find_if(visited_, &Slot::definition);
    auto next = order.end();
    while (next != order.begin() && holds_objects(**std::prev(next))) --next;
    if (first_known != visited_.end()) next = std::ranges::find(order, *first_known);
    for (const Slot* slot : visited_) {
        if (holds_objects(*slot)) next = order.end();
        next =
            std::next(slot->definition ? std::ranges::find(order, slot) : order.insert(next, slot));
    }

    std::vector<std::uint32_t> ids;
    for (const Layer& layer : fitting_.level().layers()) {
        if (layer.image()) ids.push_back(layer.id());
    }
    for (const Slot* slot : order) ids.push_back(slot->layer->id());
    return fitting_.level().set_layer_order(ids);
}

}  // namespace tileloom::formats::ldtk
