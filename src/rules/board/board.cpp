#include <tileloom/rules/board.hpp>

#include <algorithm>
#include <mutex>
#include <tuple>

#include <tileloom/core/text.hpp>

namespace tileloom::rules {
namespace {

std::uint32_t intern(std::vector<std::string>& names, std::string_view name) {
    const auto index = static_cast<std::uint32_t>(std::ranges::find(names, name) - names.begin());
    if (index == names.size()) names.emplace_back(name);
    return index;
}

template <typename T>
void give_cells(std::span<Raster<T>> layers, Rect area) {
    for (Raster<T>& layer : layers) layer = Raster<T>(area);
}

}  // namespace

Tag Layout::tag(std::string_view name) {
    return {intern(tag_names, name)};
}

Field Layout::field(std::string_view name) {
    return {intern(field_names, name)};
}

Labels Layout::labels(std::string_view name) {
    return {intern(labels_names, name)};
}

struct Board::FaultLog {
    std::mutex lock;
    Point cell;
    std::optional<Error> error;
};

Status Board::check_area(Rect area) {
    if (area.empty() || area.size().area() > max_cells) {
        return Error(ErrorCode::invalid_input, "a board has 1 to " + std::to_string(max_cells) +
                                                   " cells, not " + to_string(area.size()));
    }
    if (std::min(area.x, area.y) < -max_coordinate ||
        std::max(area.right(), area.bottom()) > max_coordinate) {
        return Error(
            ErrorCode::invalid_input,
            "a board must lie within " + std::to_string(max_coordinate) + " cells of the origin");
    }
    return {};
}

Result<Board> Board::create(const Layout& layout, Rect area, std::uint64_t seed) {
    auto board = create(layout, {}, area, seed);
    if (!board) return board;
    give_cells(std::span(board->tags_), area);
    give_cells(std::span(board->fields_), area);
    give_cells(std::span(board->labels_), area);
    return board;
}

Result<Board> Board::create(const Layout& layout, std::span<const Part> parts, Rect area,
                            std::uint64_t seed) {
    if (const Status within_limits = check_area(area); !within_limits) return within_limits.error();
    Board board(layout, area, seed);
    for (const Part part : parts) {
        if (!board.has(part)) continue;
        const auto give = [&](auto layer) { give_cells(std::span(&board[layer], 1), area); };
        if (part.kind == Part::Kind::tag) give(Tag{part.index});
        if (part.kind == Part::Kind::field) give(Field{part.index});
        if (part.kind == Part::Kind::labels) give(Labels{part.index});
    }
    return board;
}

Board::Board(const Layout& layout, Rect area, std::uint64_t seed)
    : markers(area),
      area_(area),
      focus_(area),
      seed_(seed),
      tags_(layout.tag_names.size()),
      fields_(layout.field_names.size()),
      labels_(layout.labels_names.size()),
      faults_(std::make_shared<FaultLog>()) {}

std::size_t Board::max_markers() const {
    // A small board may be crowded. On a large one, crowding would exhaust memory before the limit.
    constexpr std::int64_t on_any_board = 65'536;
    constexpr std::int64_t in_a_crowded_cell = 512;
    constexpr std::int64_t in_each_cell = 4;
    constexpr std::int64_t beyond_those = 2'097'152;
    const std::int64_t cells = area_.size().area();
    return static_cast<std::size_t>(std::max(
        on_any_board, std::min(in_a_crowded_cell * cells, in_each_cell * cells + beyond_those)));
}

bool Board::has(Part part) const {
    switch (part.kind) {
        case Part::Kind::tag: return part.index < tags_.size();
        case Part::Kind::field: return part.index < fields_.size();
        case Part::Kind::labels: return part.index < labels_.size();
        default: return true;
    }
}

void Board::report_fault(Point cell, const Error& error) const {
    if (focus_ != area_ && !focus_.contains(cell)) return;
    // A total order, so that the schedule does not decide which fault is kept.
    const auto rank = [](const Point& at, const Error& fault) {
        return std::tie(at.y, at.x, fault.where.line, fault.where.column, fault.where.file,
                        fault.message);
    };
    const std::scoped_lock guard(faults_->lock);
    if (faults_->error && rank(faults_->cell, *faults_->error) <= rank(cell, error)) return;
    faults_->cell = cell;
    faults_->error = error;
}

std::optional<Error> Board::fault() const {
    const std::scoped_lock guard(faults_->lock);
    std::optional<Error> error = faults_->error;
    if (error) error->details.push_back("first in cell " + to_string(faults_->cell));
    return error;
}

Place Place::at(Vec2 position, std::int32_t quarter_turns) {
    const auto limited = [](double value) {
        return value > -Board::max_coordinate ? std::min<double>(value, Board::max_coordinate)
                                              : -Board::max_coordinate;
    };
    position = {limited(position.x), limited(position.y)};
    Place place(floor_to_point(position), quarter_turns);
    place.shift = position - center_of(place.cell);
    return place;
}

}  // namespace tileloom::rules
