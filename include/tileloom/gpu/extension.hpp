#pragma once

#include <string_view>

#include <tileloom/gpu/renderer.hpp>
#include <tileloom/render/saved_node.hpp>

namespace tileloom {

/// An engine that takes plug-ins. It calls a factory once it has a context of that kind.
class ExtensionHost {
public:
    template <typename Context>
    using RendererFactory = Result<std::unique_ptr<Renderer>> (*)(const Context&);

    struct NodeSerializer {
        std::string_view type;
        Result<SavedNode> (*save)(const MapNode&);
        Result<std::unique_ptr<MapNode>> (*restore)(const SavedNode&, const MapFinder&);
    };

    virtual ~ExtensionHost() = default;

    virtual void add_renderer(RendererFactory<GlContext> factory) = 0;
    virtual void add_renderer(RendererFactory<WebGpuContext> factory) = 0;
    virtual void add_serializer(const NodeSerializer& serializer) = 0;
};

/// All that a host needs to draw and to save Tileloom's nodes.
struct Extension {
    std::string_view id;
    ExtensionHost::RendererFactory<GlContext> gl;          ///< Null if this build lacks it.
    ExtensionHost::RendererFactory<WebGpuContext> webgpu;  ///< Likewise.
    ExtensionHost::NodeSerializer serializer;

    void register_with(ExtensionHost& host) const;
};

extern const Extension tileloom_extension;

}  // namespace tileloom
