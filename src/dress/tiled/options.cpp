#include "tiled/options.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <tileloom/core/numbers.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/tile.hpp>

namespace tileloom::dressing::automap {
namespace {

constexpr std::int32_t widest_radius = 1024;
constexpr std::int32_t longest_period = 1 << 30;

/// Rule maps from before properties had types hold numbers as text.
std::optional<double> number_in(const PropertyValue& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    if (const auto* number = std::get_if<double>(&value)) return *number;
    const auto* text = std::get_if<std::string>(&value);
    if (!text) return {};
    const std::size_t first = text->find_first_not_of(" \t+");
    if (first == std::string::npos) return 0;
    return parse_number<double>(
        std::string_view(*text).substr(first, text->find_last_not_of(" \t") + 1 - first));
}

/// Every option is a flag or a number, so other text can only be the artist's own note.
bool is_note(const PropertyValue& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (!text) return !number_in(value);
    constexpr auto flags = std::to_array<std::string_view>({"true", "false", "yes", "no"});
    return text->empty() ||
           (!number_in(value) && std::ranges::count(flags, lower_case(*text)) == 0);
}

/// Takes options by name, in any letter case, and keeps the first fault.
class OptionReader {
public:
    OptionReader(Properties properties, const OptionOwner& owner)
        : rest_(std::move(properties)), owner_(owner) {}

    void flag(std::string_view name, bool& option) {
        const auto value = take(name);
        if (!value) return;
        if (const auto* text = std::get_if<std::string>(&*value)) {
            option = !text->empty() && *text != "0" && lower_case(*text) != "false";
        } else if (const auto number = number_in(*value)) {
            option = *number != 0;
        } else {
            fail(name, "true or false");
        }
    }

    void number(std::string_view name, double& option) {
        const auto value = take(name);
        const auto number = value ? number_in(*value) : option;
        if (number && std::isfinite(*number)) {
            option = *number;
        } else {
            fail(name, "a number");
        }
    }

    void whole(std::string_view name, std::int32_t& option, std::int32_t least, std::int32_t most) {
        double value = option;
        number(name, value);
        if (value >= least && value <= most) {
            option = static_cast<std::int32_t>(std::lround(value));
        } else {
            fail(name, "from " + std::to_string(least) + " to " + std::to_string(most));
        }
    }

    void rule(RuleOptions& options) {
        number("Probability", options.probability);
        whole("ModX", options.modulo.x, 0, longest_period);
        whole("ModY", options.modulo.y, 0, longest_period);
        options.modulo = {std::max(options.modulo.x, 1), std::max(options.modulo.y, 1)};
        whole("OffsetX", options.offset.x, -longest_period, longest_period);
        whole("OffsetY", options.offset.y, -longest_period, longest_period);
        flag("NoOverlappingOutput", options.no_overlap);
        flag("Disabled", options.disabled);
        flag("IgnoreLock", options.ignore_lock);
    }

    const Status& status() const { return status_; }
    const Properties& rest() const { return rest_; }

    Status judge_the_rest() const {
        if (!status_) return status_;
        for (const Property& property : rest_) {
            const auto said = [&](const char* kind) {
                return owner_.name + " has the " + kind + " " + in_quotes(property.name);
            };
            if (nearest_name(property.name, known_) || !is_note(property.value)) {
                return Error(ErrorCode::invalid_input, said("unknown option"),
                             suggest(property.name, known_), {owner_.file});
            }
            if (!owner_.warnings) continue;
            owner_.warnings->push_back(
                {.where = {owner_.file},
                 .message = said("property") + ", which is no option there and is ignored",
                 .hint = "its options are " + list_names(known_),
                 .severity = Severity::warning});
        }
        return {};
    }

private:
    /// Of several spellings, Tiled heeds the one that sorts last.
    std::optional<PropertyValue> take(std::string_view name) {
        known_.push_back(name);
        std::vector<Property> found;
        for (const Property& property : rest_) {
            if (lower_case(property.name) == lower_case(std::string(name)))
                found.push_back(property);
        }
        if (found.empty()) return {};
        for (const Property& property : found) rest_.erase(property.name);
        return std::ranges::max_element(found, {}, &Property::name)->value;
    }

    void fail(std::string_view name, const std::string& wanted) {
        if (!status_) return;
        status_ =
            Error(ErrorCode::invalid_input,
                  "the option " + in_quotes(name) + " of " + owner_.name + " must be " + wanted, {},
                  {owner_.file});
    }

    Properties rest_;
    const OptionOwner& owner_;
    std::vector<std::string_view> known_;
    Status status_;
};

}  // namespace

Status read_map_options(const Properties& properties, const OptionOwner& owner, MapOptions& map) {
    OptionReader reader(properties, owner);
    reader.flag("DeleteTiles", map.delete_tiles);
    reader.flag("MatchOutsideMap", map.match_outside);
    reader.flag("OverflowBorder", map.overflow);
    reader.flag("WrapBorder", map.wrap);
    reader.flag("MatchInOrder", map.in_order);
    reader.whole("AutomappingRadius", map.radius, 0, widest_radius);
    reader.rule(map.rules);
    // The older name counts only without the newer one.
    reader.flag("NoOverlappingRules", map.rules.no_overlap);
    OptionReader(properties, owner).flag("NoOverlappingOutput", map.rules.no_overlap);
    map.match_outside = map.match_outside || map.overflow || map.wrap;
    return reader.judge_the_rest();
}

Status read_input_options(const Properties& properties, const OptionOwner& owner,
                          InputOptions& input) {
    constexpr auto flips = std::to_array<std::pair<std::string_view, Orientation>>({
        {"IgnoreHorizontalFlip", {.flip_x = true}},
        {"IgnoreVerticalFlip", {.flip_y = true}},
        {"IgnoreDiagonalFlip", {.transpose = true}},
        {"IgnoreHexRotate120", {.hex_turn = true}},
    });
    OptionReader reader(properties, owner);
    reader.flag("AutoEmpty", input.auto_empty);
    reader.flag("StrictEmpty", input.auto_empty);
    for (const auto& [name, flip] : flips) {
        bool is_ignored = false;
        reader.flag(name, is_ignored);
        if (is_ignored)
            input.ignored_bits |= Tile::pack(0, 0, flip)->word() ^ Tile::pack(0)->word();
    }
    return reader.judge_the_rest();
}

Status read_rule_options(const Properties& properties, const OptionOwner& owner,
                         RuleOptions& rule) {
    OptionReader reader(properties, owner);
    reader.rule(rule);
    return reader.judge_the_rest();
}

Result<Properties> read_output_options(const Properties& properties, const OptionOwner& owner,
                                       double& probability) {
    OptionReader reader(properties, owner);
    reader.number("Probability", probability);
    if (!reader.status()) return reader.status().error();
    return reader.rest();
}

}  // namespace tileloom::dressing::automap
