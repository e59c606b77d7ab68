#include "steps/markers/rule_keys.hpp"

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/filters.hpp>

#include "promises/notes.hpp"

namespace tileloom::recipe {
namespace {

using rules::Action;

constexpr std::int32_t longest_action_offset = 64;

Key offset_key(std::string_view about) {
    return {"offset", list_of(number_from(-longest_action_offset, longest_action_offset)), about};
}

Vec2 read_action_offset(const Value& offset) {
    const std::vector<Value> parts = offset.items();
    if (parts.size() == 2) return {parts[0].number(), parts[1].number()};
    if (offset.present()) offset.fail("an offset is [x, y]");
    return {};
}

std::vector<Key> marker_detail_keys() {
    return {
        {"radius", number_from(0, 1024), "The marker's size, which near() counts from its rim."},
        {"uphill", Is::filter, "The marker faces the way in which this rises."},
        {"turn_by", Is::filter, "Then it turns clockwise by this many degrees."},
        {"scale", Is::filter, "Multiplies the marker's scale."},
        {"properties", table_of(Is::text, Is::attribute), "Fixed values for the marker to carry."},
        {"record", table_of(Is::text, Is::filter),
         "Properties that are worked out where the marker stands."},
        {"unique", table_of(Is::text, list_of(Is::attribute)),
         "Properties drawn from a list, so that no two markers get the same. Running out is an "
         "error. Needs a finite map."},
    };
}

Action read_recorded_property(std::string name, const Term& term) {
    const rules::Filter filter = term.as_filter();
    const auto value = [filter, is_flag = term.kind == Term::Kind::condition,
                        is_whole = term.is_whole](const rules::Board& board,
                                                  const rules::Marker& marker) {
        return as_attribute(filter.at(board, rules::place_of(marker)), is_flag, is_whole);
    };
    return rules::record_property(std::move(name), value, filter.access());
}

std::vector<Action> read_marker_details(const Value& record) {
    std::vector<Action> changes;
    if (record.has("radius")) changes.push_back(rules::set_radius(record["radius"].number()));
    if (record.has("uphill")) changes.push_back(rules::face_uphill(record["uphill"].filter()));
    if (record.has("turn_by")) changes.push_back(rules::turn_by(record["turn_by"].filter()));
    if (record.has("scale")) changes.push_back(rules::scale_by(record["scale"].filter()));
    for (const auto& [name, value] : record["properties"].entries())
        changes.push_back(rules::set_property(name.text(), value.attribute()));
    for (const auto& [name, value] : record["record"].entries())
        changes.push_back(read_recorded_property(name.text(), value.term()));
    for (const auto& [name, list] : record["unique"].entries()) {
        std::vector<rules::Attribute> values = mapped(list.items(), &Value::attribute);
        if (values.empty()) list.fail(in_quotes(name.text()) + " has no values to draw from");
        changes.push_back(
            rules::record_unique(name.text(), std::move(values), name.node().where()));
    }
    return changes;
}

Action storing_new_marker(const Value& choice, std::vector<Action> changes, const Action& if_none) {
    changes.push_back(rules::store_marker());
    return rules::on_imaginary(
        {rules::Marker{}},
        read_marker_choice(choice, rules::all_or_nothing(std::move(changes)), if_none));
}

Type action_list_type(bool may_choose) {
    std::vector<Key> keys = joined<Key>({
        {offset_key("[x, y] from the rule's place to this action's. It turns with the rule."),
         {"where", Is::condition, "If it fails at that place, the whole rule is called off."},
         {"block", Is::tag,
          "Clears this tag, usually walkable. If that might split the cells that have it, the "
          "whole rule is called off. Needs a finite map."}},
        footprint_keys(),
        {{"set", list_of(Is::new_tag), "Tags to set."},
         {"clear", list_of(Is::tag), "Tags to clear."},
         {"paint", Is::layer, "The layer to put `tile` in."},
         {"tile", tile_choice(), "A tile, a list to choose from, or tiles with their weights."},
         {"marker", marker_choice(), "A marker to put there, or types with their weights."}},
        marker_detail_keys(),
    });
    if (may_choose) {
        const Type option =
            record_of({{"weight", Is::filter, "It is skipped where this is 0 or less.", "1"},
                       {"do", action_list_type(false), "Its actions, which cannot choose again."}});
        keys.push_back({"choose", list_of(option), "Draws one of these by weight."});
    }
    return list_of(record_of(std::move(keys)));
}

Action read_tag_change(const Value& names, rules::Merge merge) {
    return rules::place_tags(mapped(names.items(), &Value::tag), merge);
}

Action read_painting(const Value& item) {
    const rules::Labels layer = item["paint"].layer();
    if (!item.has("tile")) item.fail(R"("paint" needs the key "tile")");
    std::vector<rules::WeightedAction> choices;
    for (const rules::WeightedLabel& tile : item["tile"].tiles())
        choices.push_back({rules::write_label(layer, tile.label), tile.weight * tile.share});
    return rules::choose_weighted(std::move(choices));
}

Action read_choose(const Value& options) {
    std::vector<rules::WeightedAction> choices;
    for (const Value& option : options.items())
        choices.push_back({read_do(option["do"]), option["weight"].filter()});
    if (choices.empty()) options.fail("there is nothing to choose from");
    return rules::choose_weighted(std::move(choices));
}

void refuse_without(const Value& item, std::string_view needed, const std::vector<Key>& keys) {
    if (!item.has(needed))
        item.refuse(names_of(keys, &Key::name), "does nothing without " + in_quotes(needed));
}

Action read_one_action(const Value& item) {
    refuse_without(item, "marker", marker_detail_keys());
    refuse_without(item, "block", footprint_keys());
    refuse_without(item, "paint", {{"tile", Is::tile}});
    const Vec2 offset = read_action_offset(item["offset"]);
    std::vector<Action> parts;
    if (item.has("where")) parts.push_back(rules::only_if(item["where"].condition()));
    if (item.has("block"))
        parts.push_back(rules::keeping_connected(read_footprint(item, item["block"].tag())));
    if (item.has("set")) parts.push_back(read_tag_change(item["set"], rules::Merge::set));
    if (item.has("clear")) parts.push_back(read_tag_change(item["clear"], rules::Merge::clear));
    if (item.has("paint")) parts.push_back(read_painting(item));
    if (item.has("marker"))
        parts.push_back(storing_new_marker(item["marker"], read_marker_details(item), {}));
    if (item.has("choose")) parts.push_back(read_choose(item["choose"]));
    Action all = rules::all_or_nothing(std::move(parts));
    return offset == Vec2{} ? all : rules::at_offset(offset, std::move(all));
}

}  // namespace

Type marker_choice() {
    return either_of({Is::new_marker, table_of(Is::new_marker, Is::filter)});
}

bool names_no_marker(const Value& choice) {
    return choice.text() == "none";
}

Action read_marker_choice(const Value& choice, const Action& then, const Action& if_none) {
    const auto becoming = [&](const Value& type) {
        if (names_no_marker(type)) return if_none;
        return rules::all_or_nothing({rules::set_type(type.marker()), then});
    };
    if (choice.type().kind != Is::table) return becoming(choice);
    std::vector<rules::WeightedAction> choices;
    for (const auto& [type, weight] : choice.entries())
        choices.push_back({becoming(type), weight.filter()});
    if (choices.empty()) choice.fail("there is no marker type to choose from");
    return rules::choose_weighted(std::move(choices));
}

std::vector<Key> marker_change_keys() {
    return joined<Key>({{offset_key("First moves the marker by [x, y], which turns as it faces.")},
                        marker_detail_keys()});
}

std::vector<Action> read_marker_changes(const Value& record) {
    const Vec2 offset = read_action_offset(record["offset"]);
    std::vector<Action> changes = read_marker_details(record);
    if (offset != Vec2{}) changes.insert(changes.begin(), rules::move_by(offset));
    return changes;
}

Action read_new_marker(const Value& choice, const Value& record, const Action& if_none) {
    return storing_new_marker(choice, read_marker_changes(record), if_none);
}

std::vector<Key> footprint_keys() {
    Type size = Is::size;
    size.least = 1;
    size.most = 32;
    return {{"footprint", size,
             "How many cells are blocked, centred on the place. An even side has its extra cell "
             "to the right or below.",
             "1"},
            {"test", choice_of({"single_arc", "exact"}),
             "How a cell is judged by the eight around it. Both are safe; exact allows more, such "
             "as dead ends.",
             "single_arc"}};
}

rules::Footprint read_footprint(const Value& record, rules::Tag region) {
    record.notes().blocks.push_back(region);
    const Size size = record["footprint"].size();
    rules::Footprint footprint{.region = region, .cells = {}};
    const Point corner{-(size.width - 1) / 2, -(size.height - 1) / 2};
    for (const Point cell : CellsIn(Rect::at(corner, size))) footprint.cells.push_back(cell);
    if (record["test"].choice() == 1) footprint.test = rules::LocalTest::exact;
    return footprint;
}

Key do_key() {
    return {"do", action_list_type(true), "More actions. Either all of them happen, or none."};
}

Action read_do(const Value& actions) {
    std::vector<Action> all = mapped(actions.items(), read_one_action);
    return all.empty() ? Action{} : rules::all_or_nothing(std::move(all));
}

}  // namespace tileloom::recipe
