#include "steps.hpp"

#include <algorithm>
#include <map>

namespace tileloom::gpu {
namespace {

/// Addition stops at white before the opacity applies, which a GPU's own blending cannot do.
bool needs_backdrop(const MeshCall& call) {
    return call.blend == BlendMode::add ? call.alpha() < 255 : call.blend != BlendMode::normal;
}

Step::Blending blending_of(const MeshCall& call) {
    return call.blend == BlendMode::add ? Step::Blending::add : Step::Blending::over;
}

/// Rectangles that do not overlap.
class Drawn {
public:
    /// Returns false, and does not take it, if it overlaps one.
    bool add(Rect area) {
        const auto overlaps = [&](Rect other) { return !intersection(area, other).empty(); };
        bool is_free = true;
        visit(area, [&](const std::vector<Rect>& near) {
            is_free = is_free && std::ranges::none_of(near, overlaps);
        });
        if (is_free) visit(area, [&](std::vector<Rect>& near) { near.push_back(area); });
        return is_free;
    }

private:
    template <typename Visit>
    void visit(Rect area, Visit each) {
        constexpr std::int32_t side = 64;
        for (std::int32_t y = area.y / side; y * side < area.bottom(); ++y) {
            for (std::int32_t x = area.x / side; x * side < area.right(); ++x)
                each(squares_[{x, y}]);
        }
    }

    std::map<std::pair<std::int32_t, std::int32_t>, std::vector<Rect>> squares_;
};

Rect pixels_of(const MeshList& list, const MeshCall& call, const Instance& instance) {
    const Box box = call.fill.value_or(quad_of(list, call, instance).bounds());
    const auto on_target = [&](Vec2 corner) {
        const Point pixel = floor_to_point(corner + Vec2{snap_bias, snap_bias});
        return Point{std::clamp(pixel.x, 0, list.size.width),
                     std::clamp(pixel.y, 0, list.size.height)};
    };
    const Point low = on_target(box.origin());
    const Point high = on_target(box.origin() + box.size());
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

class StepPlanner {
public:
    explicit StepPlanner(const MeshList& list) : list_(list) {}

    std::vector<Step> plan() && {
        steps_.reserve(list_.calls.size());
        for (const MeshCall& call : list_.calls) {
            const bool adds = call.blend == BlendMode::add;
            if (!adds && !steps_.empty() && steps_.back().blending == Step::Blending::add)
                steps_.push_back(
                    {steps_.back().call, steps_.back().first, 1, Step::Blending::ceiling});
            if (needs_backdrop(call)) {
                add_with_backdrops(call);
            } else {
                copier_.reset();
                steps_.push_back({&call, call.first, call.count, blending_of(call)});
            }
        }
        return std::move(steps_);
    }

private:
    void add_with_backdrops(const MeshCall& call) {
        for (std::uint32_t index = call.first; index < call.first + call.count; ++index) {
            const Rect pixels = pixels_of(list_, call, (*call.mesh)[index]);
            const bool copies = !copier_ || !drawn_.add(pixels);
            if (copies) {
                copier_ = steps_.size();
                drawn_ = {};
                drawn_.add(pixels);
            }
            if (copies || index == call.first)
                steps_.push_back({&call, index, 0, blending_of(call)});
            ++steps_.back().count;
            // With a pixel to spare, for floats that round the other way.
            std::optional<Rect>& backdrop = steps_[*copier_].backdrop;
            backdrop = enclosing(backdrop.value_or(Rect{}),
                                 intersection(grown(pixels, 1), Rect::at({}, list_.size)));
        }
    }

    const MeshList& list_;
    std::vector<Step> steps_;
    std::optional<std::size_t>
        copier_;  ///< The step whose backdrop is still good outside `drawn_`.
    Drawn drawn_;
};

}  // namespace

bool Step::is_plain() const {
    return blending != Blending::ceiling && call->tint == white && !call->fill &&
           !needs_backdrop(*call);
}

std::vector<Step> steps_of(const MeshList& list) {
    return StepPlanner(list).plan();
}

bool reads_target(const std::vector<Step>& steps) {
    return std::ranges::any_of(steps, [](const Step& step) { return step.backdrop.has_value(); });
}

Uniforms uniforms_of(const Step& step, Size target) {
    const MeshCall& call = *step.call;
    Box fill = call.fill.value_or(Box{});
    double mode = needs_backdrop(call) ? static_cast<double>(call.blend) : 0;
    if (step.blending == Step::Blending::ceiling) {
        fill = Box::at({}, to_vec2(target));
        mode = -1;
    }
    const auto number = [](auto value) { return static_cast<float>(value); };
    // clang-format off
    return {number(call.origin.x), number(call.origin.y), number(call.shift.x), number(call.shift.y),
            number(call.scale), number(call.snap), number(target.width), number(target.height),
            number(call.tint.r), number(call.tint.g), number(call.tint.b), number(call.tint.a),
            number(call.alpha()), number(mode), number(call.first_frame), number(snap_bias),
            number(fill.x), number(fill.y), number(fill.width), number(fill.height)};
    // clang-format on
}

}  // namespace tileloom::gpu
