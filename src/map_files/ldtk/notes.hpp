#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include <tileloom/dress/auto_layer_notes.hpp>
#include <tileloom/files/json/value.hpp>
#include <tileloom/map/map.hpp>

#include "ldtk/annex.hpp"
#include "ldtk/cut_sheet.hpp"
#include "ldtk/vocabulary.hpp"

// What the reader keeps so that the writer can put a project back together.
namespace tileloom::formats::ldtk {

/// The definitions of an older project are not written again.
inline constexpr std::pair<int, int> oldest_kept_version{0, 6};

struct ProjectNotes : FormatNotes {
    json::Object members;  ///< Without levels. Its paths are as `ImageSource::path`.
    std::pair<int, int> version;
    std::string path;
    std::size_t level_count = 0;
    bool was_read_whole = false;
    Annex annex;
    std::optional<Uid> annex_uid;  ///< Of the level field that holds it.
};

/// The members of a tileset or an entity as read, and the base of the notes on other parts.
struct PartNotes : FormatNotes {
    std::shared_ptr<const ProjectNotes> project;
    json::Object members;
};

struct LevelNotes : PartNotes {
    Point position;
    bool is_fitted = false;  ///< Made by `fit_level`, so its sheets may be the project's own.
};

/// How a level's background image was placed, to tell whether that still holds.
struct BackgroundNotes : PartNotes {
    LayerStyle style;
    ImageLayer picture;
};

/// How `dress` drew an auto-layer.
struct Dressing {
    Point origin;
    std::string source;           ///< The name of the value layer that the rules read.
    std::uint32_t source_id = 0;  ///< Finds that layer if it is renamed.
};

/// On the one layer that an LDtk layer became, or on the group if it became several.
///
/// `dress` also puts these on the layers that it adds to a map from elsewhere, which has no
/// `LevelNotes`. `project` is then that of the rules, and `members` holds only `layerDefUid`,
/// `seed`, `optionalRules` and the tileset's uids. The value layer that they read may have no
/// notes.
struct LayerNotes : PartNotes, detail::AutoLayerNotes {
    bool has_rules() const override { return sheet && project->version >= oldest_kept_version; }
    std::string layer_name() const override;
    bool reads(const Map& map, const Layer& layer) const override;
    bool is_painted_over(const Map& map, const Layer& whole) const override;
    /// Whether those planes hold just what was read or dressed.
    bool is_shown_by(const Layer& whole, std::span<const Layer* const> planes) const;

    /// Set once `dress` has drawn the layer. `tiles` is then empty, and the rules give them again.
    std::optional<Dressing> dressing;
    std::deque<LayerTile> tiles;    ///< A deque, to grow without a copy.
    std::uint64_t fingerprint = 0;  ///< Of the planes that show `tiles`.
    Vec2 plane_offset;              ///< What a lone plane added to the layer's offset.
    /// Set for an auto-layer that has rules, a tileset and an IntGrid to read.
    std::shared_ptr<const CutSheet> sheet;
    std::uint64_t inputs_fingerprint = 0;  ///< Of what its tiles were made from; 0 if unknown.
};

/// Changes when tiles do, or the order or style of planes within `whole`.
std::uint64_t fingerprint_of(const Layer& whole, std::span<const Layer* const> planes);

/// Replaces each path among a project's settings and definitions.
void convert_paths(json::Object& project,
                   const std::function<std::string(const std::string&)>& convert);

}  // namespace tileloom::formats::ldtk
