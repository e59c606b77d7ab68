#include "steps/markers/rule_keys.hpp"

#include <algorithm>
#include <map>

#include <tileloom/core/text.hpp>
#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/matchers.hpp>

#include "promises/notes.hpp"

namespace tileloom::recipe {
namespace {

constexpr std::int32_t widest_pattern = 64;

using PatternLegend = std::map<char, rules::Matcher>;

PatternLegend read_pattern_legend(const Value& legend) {
    PatternLegend meanings;
    for (const auto& [symbol, condition] : legend.entries()) {
        const std::string text = symbol.text();
        if (text.size() != 1) symbol.fail(in_quotes(text) + " is not one ASCII character");
        meanings[text.empty() ? ' ' : text.front()] = condition.condition();
    }
    return meanings;
}

std::vector<rules::PatternCell> read_drawn_pattern(const Value& drawing,
                                                   const PatternLegend& legend) {
    const std::string text = drawing.text();
    std::vector<rules::PatternCell> cells;
    std::vector<Point> anchors;
    Point last;
    Point next;
    for (const char symbol : text) {
        const Point at = next;
        next = symbol == '\n' ? Point{0, at.y + 1} : Point{at.x + 1, at.y};
        if (symbol == '\n' || symbol == '\r') continue;
        last = {std::max(last.x, at.x), at.y};
        if (std::max(at.x, at.y) >= widest_pattern) {
            drawing.fail("a pattern has at most 64 rows and 64 columns");
            return {};
        }
        if (symbol == '@') anchors.push_back(at);
        if (const auto meaning = legend.find(symbol); meaning != legend.end()) {
            cells.push_back({meaning->second, at});
        } else if (symbol != '@' && symbol != '?' && symbol != ' ') {
            drawing.fail("row " + std::to_string(at.y + 1) + ", column " +
                             std::to_string(at.x + 1) +
                             " of the pattern has a character that is not in \"legend\"",
                         "add it there, or write ? for any cell");
            return {};
        }
    }
    if (anchors.size() > 1) drawing.fail("a pattern has only one @, the cell where the rule acts");
    const Point anchor = anchors.empty() ? Point{last.x / 2, last.y / 2} : anchors.front();
    for (rules::PatternCell& cell : cells) cell.offset = cell.offset - anchor;
    return cells;
}

std::vector<rules::PatternCell> read_listed_pattern(const Value& list) {
    std::vector<rules::PatternCell> cells;
    for (const Value& item : list.items()) {
        const Point offset = item["offset"].point();
        if (std::max(std::abs(offset.x), std::abs(offset.y)) > widest_pattern) {
            item["offset"].fail("a pattern's offsets are from -64 to 64");
        } else {
            cells.push_back({item["where"].condition(), offset});
        }
    }
    return cells;
}

rules::Matcher read_rule_places(const Value& rule) {
    std::vector<rules::Matcher> parts;
    const Point at = rule["at"].point();
    if (rule.has("every")) {
        parts.push_back(rules::on_lattice(rule["every"].size(), at));
    } else if (rule.has("at")) {
        parts.push_back(rules::within({at.x, at.y, 1, 1}));
    }
    if (rule.has("where")) parts.push_back(rule["where"].condition());

    const Value pattern = rule["pattern"];
    if (pattern.type().kind == Is::drawing) {
        parts.push_back(
            rules::pattern(read_drawn_pattern(pattern, read_pattern_legend(rule["legend"]))));
    } else {
        if (pattern.present()) parts.push_back(rules::pattern(read_listed_pattern(pattern)));
        if (rule.has("legend")) rule["legend"].fail(R"("legend" needs a drawn "pattern")");
    }
    rules::Matcher all = parts.empty() ? rules::Matcher() : parts.front();
    for (std::size_t index = 1; index < parts.size(); ++index) all = all && parts[index];
    return all;
}

rules::Action declining() {
    return {[](rules::Edit&, rules::Marker&, std::uint64_t) { return false; }};
}

}  // namespace

std::vector<Key> placement_rule_keys() {
    const Type listed_cell =
        record_of({{"offset", Is::point, "From the cell where the rule acts.", required},
                   {"where", Is::condition, "What must hold there.", required}});
    return joined<Key>({
        {{"place", marker_choice(),
          "The marker to put in each matching cell, or types with their weights. With none, the "
          "rule has only its `do`.",
          required},
         {"where", Is::condition, "The cells that match. Without it, all do."},
         {"at", Is::point, "Only this cell. With `every`, a cell of the lattice."},
         {"every", Is::size, "Only the cells of a lattice with this spacing."},
         {"pattern", either_of({Is::drawing, list_of(listed_cell)}),
          "What must lie around the cell: offsets with conditions, or a drawing. There, ? is any "
          "cell, and the rule acts at @, or else in the middle."},
         {"legend", table_of(Is::text, Is::condition),
          "The condition that each character of the drawing stands for. It may include @."},
         {"rotate", Is::flag,
          "Also tries the other quarter turns, until one fires. Markers and offsets turn too.",
          "false"},
         {"every_rotation", Is::flag, "Fires in all the quarter turns that match.", "false"},
         {"probability", Is::filter, "The chance that a match fires, rolled for each turn.", "1"}},
        marker_change_keys(),
        {do_key()},
    });
}

rules::PlacementRule read_placement_rule(const Value& rule) {
    rules::PlacementRule made{.where = read_rule_places(rule),
                              .probability = rule["probability"].filter(),
                              .rotations = rules::Rotations::none};
    if (rule.has("probability")) rule.notes().rolls_dice = true;
    if (rule["rotate"].flag()) made.rotations = rules::Rotations::until_one_fires;
    if (rule["every_rotation"].flag()) made.rotations = rules::Rotations::every;

    const Value choice = rule["place"];
    if (names_no_marker(choice)) {
        if (!rule.has("do")) choice.fail(R"(a rule that places none needs the key "do")");
        rule.refuse(names_of(marker_change_keys(), &Key::name), "does nothing without a marker");
    } else {
        made.action = read_new_marker(choice, rule, declining());
    }
    // The marker comes last, so that no condition of an action sees it.
    if (rule.has("do"))
        made.action =
            rules::all_or_nothing({rules::start_group(), read_do(rule["do"]), made.action});
    return made;
}

Key live_key() {
    return {"live", Is::flag,
            "Conditions see what the step has placed so far. That needs a finite map if they look "
            "at markers, or at other cells' tags that the step changes. With false they see the "
            "level as it was before, unless the step has a `block` or a `unique`.",
            "true"};
}

std::vector<Key> processing_rule_keys() {
    return joined<Key>({
        {{"process", Is::markers, "The markers to change, replace or drop.", required},
         {"where", Is::condition,
          "Only those that stand here. It sees the level as it was before the step, unless that "
          "has a `block` or a `unique`."},
         {"into", marker_choice(),
          "Their new type, or types with their weights. With none, a marker is dropped."},
         {"consume", Is::flag,
          "With false the marker stays as it is for later rules, and `into` adds a changed copy.",
          "true"}},
        marker_change_keys(),
        {do_key()},
    });
}

rules::ProcessingRule read_processing_rule(const Value& rule, rules::MarkerMatcher markers) {
    rules::ProcessingRule made{.markers = std::move(markers)};
    if (rule.has("where")) made.where = rule["where"].condition();
    made.consume = rule["consume"].flag();

    const Value into = rule["into"];
    const rules::Action drop = made.consume ? rules::remove_marker() : rules::Action{};
    std::vector<rules::Action> parts = read_marker_changes(rule);
    const bool changes = !parts.empty() || into.present();
    if (!rule.has("do") && !into.present() && !(changes && made.consume))
        rule.warn("this rule changes nothing", R"(give it "into" or "do")");
    if (rule.has("do")) parts.push_back(read_do(rule["do"]));

    if (names_no_marker(into)) {
        parts.push_back(drop);
    } else if (made.consume ? changes : into.present()) {
        parts.push_back(made.consume ? rules::replace_marker() : rules::store_marker());
    }
    made.action = parts.size() == 1 ? parts.front() : rules::all_or_nothing(std::move(parts));
    if (into.present() && !names_no_marker(into))
        made.action = read_marker_choice(into, made.action, drop);
    return made;
}

}  // namespace tileloom::recipe
