#include <tileloom/map/map.hpp>

namespace tileloom {

bool Layer::is_within(const Layer& other) const {
    const Layer* layer = this;
    while (layer != nullptr && layer != &other) layer = layer->group_;
    return layer != nullptr;
}

LayerStyle Layer::effective_style() const {
    LayerStyle total = style;
    for (const Layer* outer = group_; outer != nullptr; outer = outer->group_) {
        total.visible = total.visible && outer->style.visible;
        total.opacity *= outer->style.opacity;
        total.offset = total.offset + outer->style.offset;
        total.tint = multiply(total.tint, outer->style.tint);
        total.parallax = total.parallax * outer->style.parallax;
        total.parallax_scale *= outer->style.parallax_scale;
    }
    return total;
}

}  // namespace tileloom
