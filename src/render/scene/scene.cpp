#include <tileloom/render/scene.hpp>

#include <cmath>

#include "scene/sprite_mesh.hpp"

namespace tileloom {

Node::~Node() {
    detach();
    for (Node* child : children_) child->parent_ = nullptr;
}

bool Node::add(Node& child) {
    for (const Node* outer = this; outer != nullptr; outer = outer->parent_) {
        if (outer == &child) return false;
    }
    child.detach();
    children_.push_back(&child);
    child.parent_ = this;
    return true;
}

void Node::detach() {
    if (parent_ != nullptr) std::erase(std::exchange(parent_, nullptr)->children_, this);
}

std::optional<Box> Node::bounds() const {
    std::optional<Box> all = content_bounds();
    for (const Node* child : children_) render::include(all, child->bounds());
    if (all) all = all->moved(position);
    return all;
}

void Node::draw_tree(render::Pass pass) {
    pass.position = pass.position + position;
    pass.opacity *= opacity;
    pass.snap = snap.value_or(pass.snap);
    if (!visible || !(pass.opacity > 0)) return;
    draw_content(pass);
    for (Node* child : children_) child->draw_tree(pass);
}

ActorNode::ActorNode() : mesh_(std::make_unique<render::SpriteMesh>()) {}
ActorNode::~ActorNode() = default;

void ActorNode::draw_content(const render::Pass& pass) {
    const render::CallWriter writer(pass, Affine::translation(pass.position), {});
    mesh_->set(render::actor_sprites(actors, render::SpriteMesh::area_around(writer.view())),
               writer);
    mesh_->draw(0, mesh_->sprites().size(), writer);
}

std::optional<Box> ActorNode::content_bounds() const {
    return render::bounds_of(render::actor_sprites(actors, {}));
}

const MeshList& Scene::draw(const Camera& camera, double milliseconds) {
    list_.size = camera.viewport;
    list_.calls.clear();
    list_.frames.clear();
    list_.stats = {};
    const Box view = camera.view();
    if (camera.zoom > 0 && !camera.viewport.empty() &&
        std::isfinite(view.right() + view.bottom() + camera.zoom))
        draw_tree({list_, camera, options, milliseconds});
    return list_;
}

}  // namespace tileloom
