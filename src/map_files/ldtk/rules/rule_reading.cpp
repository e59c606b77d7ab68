#include "ldtk/rules/rule_reading.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/fields.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/rules/wiring.hpp"

namespace tileloom::formats::ldtk {
namespace {

using dressing::ldtk::Checker;
using dressing::ldtk::max_move;
using dressing::ldtk::RuleTile;
using dressing::ldtk::TileChoice;
using AutoRule = dressing::ldtk::Rule;

constexpr std::pair<int, int> first_with_nearby_values{1, 5};
constexpr std::int32_t widest_pattern = 9;
/// Of the rules of a layer, and of the choices of a rule.
constexpr std::size_t most_items = UINT16_MAX;
constexpr std::int32_t most_cells = 1 << 20;
constexpr std::array<std::string_view, 3> checkers{"None", "Horizontal", "Vertical"};
constexpr std::array<std::string_view, 2> tile_modes{"Single", "Stamp"};

class RuleReader {
public:
    RuleReader(const LayerNotes& instance, const Property* biome, const SourceText* text)
        : instance_(instance),
          project_(*instance.project),
          sheet_(*instance.sheet),
          biome_(biome),
          no_text_(project_.path, {}),
          text_(text ? *text : no_text_) {}

    Result<LayerRules> read() {
        if (project_.version < oldest_kept_version) {
            return Error(
                ErrorCode::invalid_input,
                fmt::format("the project is from LDtk {}.{}, too old for its rules to be run",
                            project_.version.first, project_.version.second),
                "open it in LDtk 1.5.3, and save it there", {project_.path});
        }
        const Wiring wiring(project_, layer_uid_of(instance_));
        json::Fields layer(*find_definition(project_, "layers", wiring.uid), text_, fault_);
        place_ =
            "layer " + in_quotes(project_.annex.name_of(NameKind::layer, layer.text("identifier")));
        read_settings(layer, wiring);
        const std::string layer_place = place_;
        for (const json::Value& item : layer.array("autoRuleGroups")) {
            if (fault_) break;
            json::Fields group = layer.nested(item);
            place_ = fmt::format("{}, group {}", layer_place, in_quotes(group.text("name")));
            if (runs(group)) read_group(group);
        }
        if (!fault_) return std::move(rules_);
        Error error = fault_.error();
        error.message = place_ + ": " + error.message;
        error.where = located(error.where);
        return error;
    }

private:
    void read_settings(json::Fields& definition, const Wiring& wiring) {
        dressing::ldtk::AutoLayer& layer = rules_.layer;
        layer.grid = wiring.grid;
        layer.tile_side = sheet_.declared.side;
        layer.tile_pivot = {std::clamp(definition.number("tilePivotX"), 0.0, 1.0),
                            std::clamp(definition.number("tilePivotY"), 0.0, 1.0)};
        layer.demands_nearby_values = project_.version >= first_with_nearby_values;
        if (layer.tile_side > max_move * layer.grid)
            definition.fail("gridSize", fmt::format("its tiles are over {} cells wide", max_move));
        if (const json::Value* found = find_definition(project_, "layers", wiring.source_uid)) {
            json::Fields source = definition.nested(*found);
            std::int32_t place = 0;  // Old files number their values by place alone.
            for (const json::Value& item : source.array("intGridValues")) {
                json::Fields value = source.nested(item);
                layer.groups.emplace(value.integer("value", ++place), value.integer("groupUid"));
            }
        }
        const json::Value* tileset = find_definition(project_, "tilesets", sheet_.uid);
        const auto* cache =
            tileset ? json::member_as<json::Object>(*tileset->as<json::Object>(), "cachedPixelData")
                    : nullptr;
        if (cache) opaque_tiles_ = text_at(*cache, "opaqueTiles");
        if (std::ssize(opaque_tiles_) != sheet_.declared.cells().area()) opaque_tiles_.clear();
    }

    bool runs(json::Fields& group) const {
        const bool is_active = group.flag("active", true);
        const std::span<const json::Value> required = group.array("requiredBiomeValues");
        if (is_active && !required.empty() && biome_ != nullptr) {
            const std::vector<std::string> biomes = biomes_in(*biome_);
            const auto is_met = [&](const json::Value& item) {
                const auto* id = item.as<std::string>();
                return id != nullptr &&
                       std::ranges::count(biomes,
                                          project_.annex.name_of(NameKind::enum_value, *id)) > 0;
            };
            return group.integer("biomeRequirementMode", 0, 0, 1) == 0
                       ? std::ranges::any_of(required, is_met)
                       : std::ranges::all_of(required, is_met);
        }
        if (!group.flag("isOptional")) return is_active;
        const json::Value* list = json::find(instance_.members, "optionalRules");
        const Uid uid = group.whole("uid", -1, INT64_MIN, INT64_MAX);
        return list != nullptr &&
               std::ranges::any_of(json::items_of(*list), [&](const json::Value& item) {
                   return json::whole_in(item) == uid;
               });
    }

    void read_group(json::Fields& group) {
        const std::string group_place = place_;
        std::size_t number = 0;
        for (const json::Value& item : group.array("rules")) {
            if (fault_) return;
            place_ = fmt::format("{}, rule {}", group_place, ++number);
            json::Fields fields = group.nested(item);
            if (!fields.flag("active", true)) continue;
            fields.require({"uid", "size", "pattern"});
            AutoRule rule{.uid = fields.whole("uid", 0, 0, INT64_MAX)};
            place_ += fmt::format(" (uid {})", rule.uid);
            read_pattern(fields, rule);
            read_filters(fields, rule);
            read_tiles(fields, rule);
            if (rules_.names.size() == most_items)
                fields.fail({}, fmt::format("a layer can have at most {} rules", most_items));
            // It never matches, but is still listed.
            if (rule.choices.empty()) rule.flips.clear();
            rules_.layer.rules.push_back(std::move(rule));
            rules_.names.push_back({place_, located(text_.locate(item.offset))});
        }
    }

    void read_pattern(json::Fields& fields, AutoRule& rule) const {
        const std::int32_t size = fields.integer("size", 1, 1, widest_pattern);
        if (size % 2 == 0) fields.fail("size", "a pattern's size must be odd");
        const std::vector<std::int32_t> cells = read_integers(fields, "pattern");
        if (std::ssize(cells) != std::int64_t{size} * size) {
            fields.fail("pattern", fmt::format("a pattern of size {} needs {} values, not {}", size,
                                               size * size, cells.size()));
        }
        if (fault_) return;
        std::array<bool, 2> is_lopsided{};
        for (std::int32_t i = 0; i < size * size; ++i) {
            const Point at{i % size, i / size};
            is_lopsided[0] |= cells[i] != cells[at.y * size + size - 1 - at.x];
            is_lopsided[1] |= cells[i] != cells[(size - 1 - at.y) * size + at.x];
            if (cells[i] == 0) continue;
            const Point step = at - Point{size / 2, size / 2};
            rule.pattern.push_back({step, cells[i]});
            rule.radius = std::max({rule.radius, std::abs(step.x), std::abs(step.y)});
        }

        // The editor drops a flip that changes nothing, and a value that the source lacks.
        const int allowed = (fields.flag("flipX") && is_lopsided[0] ? 1 : 0) |
                            (fields.flag("flipY") && is_lopsided[1] ? 2 : 0);
        for (dressing::ldtk::Flips flips = 0; flips < 4; ++flips) {
            if ((flips & ~allowed) == 0) rule.flips.push_back(flips);
        }
        const std::int32_t outside = fields.integer("outOfBoundsValue", -1);
        if (outside == 0 || rules_.layer.groups.contains(outside)) rule.value_outside = outside;
        rule.stops_at_first_flip = fields.flag("breakOnMatch");
    }

    static void read_filters(json::Fields& fields, AutoRule& rule) {
        rule.modulo = {fields.integer("xModulo", 1, 1, most_cells),
                       fields.integer("yModulo", 1, 1, most_cells)};
        rule.phase = {fields.integer("xOffset", 0, -most_cells, most_cells),
                      fields.integer("yOffset", 0, -most_cells, most_cells)};
        rule.checker = static_cast<Checker>(fields.choice("checker", checkers));
        // The editor turns a checker to the axis that has a modulo.
        if (rule.checker != Checker::none && rule.modulo.x == 1) rule.checker = Checker::vertical;
        if (rule.checker != Checker::none && rule.modulo.y == 1) rule.checker = Checker::horizontal;
        rule.chance = fields.number("chance", 1);
        if (!fields.flag("perlinActive")) return;
        rule.perlin = {
            static_cast<std::uint32_t>(fields.whole("perlinSeed", 0, INT64_MIN, INT64_MAX)),
            fields.number("perlinScale", 0.2), fields.integer("perlinOctaves", 2, 0, 16)};
        if (rule.perlin->scale < 0 || rule.perlin->scale > 50)
            fields.fail("perlinScale", "\"perlinScale\" must be from 0 to 50");
    }

    void read_tiles(json::Fields& fields, AutoRule& rule) {
        const std::int32_t most = max_move * rules_.layer.grid;
        const auto pixels = [&](std::string_view x, std::string_view y) {
            return Point{fields.integer(x, 0, -most, most), fields.integer(y, 0, -most, most)};
        };
        const Point offset = pixels("tileXOffset", "tileYOffset");
        const Point least = pixels("tileRandomXMin", "tileRandomYMin");
        const Point span = pixels("tileRandomXMax", "tileRandomYMax") - least;
        if (span.x < 0 || span.y < 0) {
            fields.fail(span.x < 0 ? "tileRandomXMin" : "tileRandomYMin",
                        "the least random offset is above the greatest");
        }
        rule.jitter = Rect::at(least, {span.x + 1, span.y + 1});
        rule.alpha = std::clamp(fields.number("alpha", 1), 0.0, 1.0);
        const bool may_hide =
            rule.alpha == 1 && offset == Point() && rule.jitter == Rect{0, 0, 1, 1};
        const bool is_stamp = fields.choice("tileMode", tile_modes) == 1;
        for (const std::vector<std::int32_t>& ids : read_choices(fields, is_stamp)) {
            TileChoice& choice = rule.choices.emplace_back();
            const std::vector<Point> moves =
                is_stamp ? moves_in_stamp(ids, fields) : std::vector<Point>(ids.size());
            for (std::size_t i = 0; i < ids.size() && !fault_; ++i) {
                const Point move = moves[i] + offset;
                if (std::max(std::abs(move.x), std::abs(move.y)) > most)
                    fields.fail({}, fmt::format("it moves a tile by over {} cells", max_move));
                if (const auto tile = find_tile(ids[i], move, fields))
                    choice.tiles.push_back(*tile);
            }
            choice.closes_cell =
                rule.stops_at_first_flip ||
                (may_hide && std::ranges::any_of(choice.tiles, [&](const RuleTile& tile) {
                     return is_opaque(tile);
                 }));
        }
        if (rule.choices.size() > most_items)
            fields.fail({}, fmt::format("a rule can choose among at most {} tiles", most_items));
    }

    /// Before 1.5, a rule had one list of ids: tiles to choose from, or the parts of one stamp.
    static std::vector<std::vector<std::int32_t>> read_choices(json::Fields& fields,
                                                               bool is_stamp) {
        std::vector<std::vector<std::int32_t>> choices;
        if (fields.has("tileIds")) {
            const std::vector<std::int32_t> ids = read_integers(fields, "tileIds");
            if (is_stamp && !ids.empty()) return {ids};
            for (const std::int32_t id : ids) choices.push_back({id});
            return choices;
        }
        for (const json::Value& item : fields.array("tileRectsIds"))
            choices.push_back(integers_in(item, fields, "tileRectsIds"));
        return choices;
    }

    static std::vector<std::int32_t> read_integers(json::Fields& fields, std::string_view key) {
        return fields.has(key) ? integers_in(*fields.take(key), fields, key)
                               : std::vector<std::int32_t>();
    }

    static std::vector<std::int32_t> integers_in(const json::Value& list, const json::Fields& owner,
                                                 std::string_view key) {
        bool is_sound = list.as<json::Array>() != nullptr || list.as<json::Numbers>() != nullptr;
        std::vector<std::int32_t> numbers;
        for (const json::Value& item : json::items_of(list)) {
            const std::int64_t number = json::whole_in(item).value_or(INT64_MAX);
            is_sound = is_sound && number >= -INT32_MAX && number <= INT32_MAX;
            numbers.push_back(static_cast<std::int32_t>(number));
        }
        if (!is_sound) owner.fail(key, "a list of whole numbers is expected in " + in_quotes(key));
        return numbers;
    }

    std::vector<Point> moves_in_stamp(std::span<const std::int32_t> ids,
                                      json::Fields& fields) const {
        const auto cell_of = [&](std::int32_t id) {
            return sheet_.declared.cell_of(std::max(id, 0));
        };
        Rect box;
        for (const std::int32_t id : ids) box = enclosing(box, Rect::at(cell_of(id), {1, 1}));
        const Vec2 pivot = Vec2{fields.number("pivotX"), fields.number("pivotY")} *
                           (to_vec2(box.size()) - Vec2{1, 1});
        const auto whole_pixels = [&](double cells) {
            const double most = 2 * max_move + 1;
            return static_cast<std::int32_t>(std::clamp(cells, -most, most) * rules_.layer.grid);
        };
        std::vector<Point> moves;
        for (const std::int32_t id : ids) {
            const Vec2 cells =
                to_vec2(cell_of(id) - box.origin()) - pivot + rules_.layer.tile_pivot;
            moves.push_back({whole_pixels(cells.x), whole_pixels(cells.y)});
        }
        return moves;
    }

    /// The editor keeps the ids of tiles that the image no longer has.
    std::optional<RuleTile> find_tile(std::int32_t id, Point move, const json::Fields& fields) {
        const std::optional<Point> cell = id < 0 ? std::nullopt : sheet_.cell_of(id, {-1, -1});
        const Rect part = cell ? sheet_.visible_part(*cell) : Rect();
        if (!cell || part.empty()) {
            Diagnostic warning = text_.warning(
                fields.value().offset,
                fmt::format("{}: its tileset has no tile {}, which is left out", place_, id));
            warning.where = located(warning.where);
            rules_.warnings.push_back(std::move(warning));
            return {};
        }
        const auto tile = Tile::pack(sheet_.id_of(*cell), sheet_.is_whole(*cell) ? 0 : 1);
        return RuleTile{id, part.origin(), move, tile.value_or(Tile()), part.size()};
    }

    /// As the project remembers, or else by the tile's pixels.
    bool is_opaque(const RuleTile& tile) const {
        if (tile.id < std::ssize(opaque_tiles_)) return opaque_tiles_[tile.id] == '1';
        if (tile.tile.tileset() != 0) return false;
        const auto [image, part] = sheet_.whole->picture(tile.tile.id());
        if (!image->pixels || intersection(part, image->pixels->bounds()) != part) return false;
        for (std::int32_t y = part.y; y < part.bottom(); ++y) {
            for (const Color pixel : image->pixels->row(y).subspan(part.x, part.width)) {
                if (pixel.a != 255) return false;
            }
        }
        return true;
    }

    SourceLocation located(const SourceLocation& where) const {
        return &text_ == &no_text_ ? SourceLocation{where.file} : where;
    }

    const LayerNotes& instance_;
    const ProjectNotes& project_;
    const CutSheet& sheet_;
    const Property* biome_;
    SourceText no_text_;
    const SourceText& text_;
    json::Fault fault_;
    std::string place_;  ///< Names what is being read.
    std::string opaque_tiles_;
    LayerRules rules_;
};

}  // namespace

Result<LayerRules> read_layer_rules(const LayerNotes& instance, const Property* biome,
                                    const SourceText* text) {
    return RuleReader(instance, biome, text).read();
}

}  // namespace tileloom::formats::ldtk
