#include <tileloom/render/map_nodes.hpp>

#include <algorithm>

namespace tileloom {

LayerNode* LayerNodes::layer_node(std::uint32_t layer_id) const {
    const auto found = std::ranges::find(nodes_, layer_id, &LayerNode::layer_id);
    return found == nodes_.end() ? nullptr : found->get();
}

std::vector<LayerNode*> LayerNodes::layer_nodes_named(std::string_view name) const {
    std::vector<LayerNode*> found;
    for (const auto& node : nodes_) {
        if (node->layer() != nullptr && node->layer()->name == name) found.push_back(node.get());
    }
    return found;
}

std::vector<LayerNode*> LayerNodes::follow_map() {
    std::vector<std::unique_ptr<LayerNode>> before = std::exchange(nodes_, {});
    std::vector<LayerNode*> made;
    for (const Layer& layer : map_->layers()) {
        if (layer.is_group() || layer.values() != nullptr || dropped_.contains(layer.id()))
            continue;
        const auto kept = std::ranges::find_if(
            before, [&](const auto& node) { return node && node->layer_id() == layer.id(); });
        if (kept != before.end()) {
            nodes_.push_back(std::move(*kept));
        } else {
            made.push_back(
                nodes_.emplace_back(std::make_unique<LayerNode>(*map_, layer.id())).get());
        }
    }
    return made;
}

void LayerNodes::sort_within(Node& parent) const {
    std::vector<std::tuple<std::ptrdiff_t, std::size_t, Node*>> order;
    std::ptrdiff_t rank = -1;
    for (Node* child : parent.children()) {
        const auto own = std::ranges::find(nodes_, child, &std::unique_ptr<LayerNode>::get);
        if (own != nodes_.end()) rank = own - nodes_.begin();
        order.emplace_back(rank, order.size(), child);
    }
    std::ranges::sort(order);
    for (const auto& entry : order) parent.add(*std::get<Node*>(entry));
}

void LayerNodes::drop(std::uint32_t layer_id) {
    dropped_.insert(layer_id);
    std::erase_if(nodes_, [&](const auto& node) { return node->layer_id() == layer_id; });
}

MapNode::MapNode(const Map& map, std::string key) : LayerNodes(map), asset_key(std::move(key)) {
    refresh_layers();
}

void MapNode::refresh_layers() {
    for (LayerNode* node : follow_map()) add(*node);
    sort_within(*this);
}

}  // namespace tileloom
