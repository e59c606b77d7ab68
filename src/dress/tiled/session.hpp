#pragma once

#include <tileloom/dress/engine.hpp>

#include "tiled/committer.hpp"
#include "tiled/undressed.hpp"

namespace tileloom::dressing::automap {

/// Rule maps at work on one map: what to dress at first, and after each edit.
class AutomapSession final : public detail::DressSession {
public:
    /// `usual_plan` is taken if it fits the map.
    AutomapSession(std::shared_ptr<const RuleBook> book, std::shared_ptr<const Plan> usual_plan,
                   Map& map, const DressOptions& options, bool expects_edits);

    Status dress_all(const Job& job);
    const std::shared_ptr<const Plan>& plan() const { return scene_.plan; }

    Result<Rect> update(const Layer& layer, Rect cells) override;
    std::vector<Dresser::Cause> why(Point cell) const override;

private:
    struct Edit {
        const Layer* layer = nullptr;
        Rect cells;
    };

    /// Follows the map's lists of layers and tilesets. Returns whether the rules now act otherwise.
    Result<bool> meet_map(std::vector<Diagnostic>& warnings);
    void point_scene_at_layers();
    void warn_if_idle();
    /// As they will be once the edit is kept.
    Result<Rect> bounds_after(const Edit& edit) const;
    Rect area_changed_by(Rect cells) const;
    /// The piece's tiles for all of `block`.
    void read_piece(const Piece& piece, std::uint32_t target, Rect block,
                    std::vector<Tile>& tiles) const;
    Result<Rect> commit_block(std::size_t index, Rect block, const Edit& edit);
    Status draw_and_commit(std::span<const Rect> blocks, const Job& job);
    bool is_target(const Layer* layer) const;
    /// Keeps the edit, and draws the blocks. With `looks_back`, it draws them before it too.
    Status redraw(const Edit& edit, Rect bounds, std::span<const Rect> blocks, bool looks_back);
    Result<Rect> dress_again(const Edit& edit, Rect bounds, bool is_rebound);
    Status finish_dressing();

    std::shared_ptr<const RuleBook> book_;
    Map& map_;
    std::string map_name_;
    bool expects_edits_;
    Scene scene_;
    Undressed undressed_;
    Committer committer_;
    std::vector<std::uint64_t> uses_;  ///< For each outcome, in the whole map.

    // As the last dressing left them.
    std::uint64_t map_revision_ = 0;
    std::vector<std::uint64_t> layer_revisions_;

    // The game may paint in several places before it reports the first. Once it has painted a layer
    // that rules draw on, an update also finds what they had drawn, and spares the cells that
    // differ.
    bool is_painted_over_ = false;
    std::vector<Piece> pieces_before_;

    Canvas canvas_;
    std::vector<Piece> pieces_;
    std::vector<Tile> present_;
    std::vector<Tile> wanted_;
    std::vector<Tile> expected_;
};

}  // namespace tileloom::dressing::automap
