#include <tileloom/rules/scatter.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <tileloom/core/random.hpp>

#include "board/bands.hpp"
#include "filters/nodes.hpp"
#include "routes/common.hpp"

namespace tileloom::rules {
namespace routes {
namespace {

/// The distance beyond which two markers cannot conflict.
double widest_gap(const Scatter& settings) {
    return std::max(settings.spacing, 2 * settings.radius.most * settings.scale.most);
}

/// The side of the squares that each offer a dart. Half the gap leaves few holes and few rivals.
std::int32_t square_side(const Scatter& settings) {
    if (settings.grid > 0) return settings.grid;
    return std::max(1, static_cast<std::int32_t>(widest_gap(settings) / 2));
}

/// A candidate marker, as in dart throwing. Its cell and its rank decide everything else.
struct Dart {
    Dart(const Scatter& settings, Point in_cell, std::uint32_t rank) : cell(in_cell) {
        const std::uint64_t bits = Random(rank).next();
        const auto share = [bits](int part) {
            return (static_cast<double>((bits >> (16 * part)) & 0xffff) + 0.5) / 0x10000;
        };
        const auto within = [](Scatter::Range range, double part) {
            return range.least + (range.most - range.least) * part;
        };
        if (settings.jitter) offset = {share(0), share(1)};
        scale = within(settings.scale, share(2));
        radius = within(settings.radius, share(3)) * scale;
    }

    Vec2 position() const { return to_vec2(cell) + offset; }

    Point cell;
    Vec2 offset{0.5, 0.5};
    double scale = 1;
    double radius = 0;
};

/// Each square offers a dart. In each round, a dart that outranks all its open rivals wins, and
/// closes those rivals.
class DartThrower {
public:
    DartThrower(const Scatter& settings, const Board& board, std::uint64_t seed)
        : settings_(settings),
          board_(board),
          seed_(seed),
          side_(square_side(settings)),
          squares_(squares_under(board.area())),
          ranks_(squares_),
          spots_(side_ > 1 ? squares_ : Rect{}),
          open_(squares_),
          won_(squares_) {
        // Without jitter, darts in two squares are at least a cell apart.
        const double gap = widest_gap(settings);
        const double apart = settings.jitter ? 0 : 1;
        const auto nearest = [&](std::int32_t squares) {
            return squares == 0 ? 0 : (std::abs(squares) - 1) * side_ + apart;
        };
        const auto span = static_cast<std::int32_t>(gap) / side_ + 1;
        for (std::int32_t y = -span; y <= span; ++y) {
            for (std::int32_t x = -span; x <= span; ++x) {
                const Vec2 least{nearest(x), nearest(y)};
                if (Point{x, y} != Point{} && dot(least, least) < gap * gap)
                    rivals_.push_back({x, y});
            }
        }
    }

    /// The winners, band by band and in the reading order of their squares.
    std::vector<std::vector<Dart>> run(const Job& job) {
        job.for_each(band_count(), [&](std::size_t index) { make_offers(band(index)); });
        const auto for_each_open = [&](auto visit) {
            job.for_each(band_count(), [&](std::size_t index) { each(open_, band(index), visit); });
        };
        for (std::int32_t round = 0; round < (rivals_.empty() ? 1 : settings_.rounds); ++round) {
            if (round > 0) {
                for_each_open([&](Point square) {
                    if (won_[square] != 0 || yields_to_any(won_, square)) open_[square] = 0;
                });
            }
            for_each_open([&](Point square) {
                if (!yields_to_any(open_, square)) won_[square] = 1;
            });
        }
        std::vector<std::vector<Dart>> winners(band_count());
        job.for_each(band_count(), [&](std::size_t index) {
            each(won_, band(index), [&](Point square) {
                if ((ranks_[square] & kept) != 0) winners[index].push_back(dart_of(square));
            });
        });
        return winners;
    }

private:
    static constexpr Size block_size{256, block_cells / 256};
    /// The bit of a rank that says whether the dart passed the density roll. The other bits rank
    /// it.
    static constexpr std::uint32_t kept = 1;

    Point square_of(Point cell) const {
        return {floor_div(cell.x, side_), floor_div(cell.y, side_)};
    }
    Point corner_of(Point square) const { return {square.x * side_, square.y * side_}; }
    Rect squares_under(Rect cells) const {
        const Point first = square_of(cells.origin());
        const Point last = square_of(cells.origin() + Point{cells.width - 1, cells.height - 1});
        return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
    }

    std::int32_t band_height() const { return (block_size.height - 1) / side_ + 1; }
    std::size_t band_count() const { return count_bands(squares_, band_height()); }
    Rect band(std::size_t index) const { return band_of(squares_, band_height(), index); }

    template <typename Visit>
    static void each(const Mask& mask, Rect squares, Visit visit) {
        for (std::int32_t y = squares.y; y < squares.bottom(); ++y) {
            const auto row = mask.row(y);
            for (std::int32_t x = 0; x < squares.width; ++x) {
                if (row[x] != 0) visit(Point{squares.x + x, y});
            }
        }
    }

    Dart dart_of(Point square) const {
        const std::int32_t spot = side_ > 1 ? spots_[square] : 0;
        return {settings_, corner_of(square) + Point{spot & 0xffff, spot >> 16},
                ranks_[square] & ~kept};
    }

    /// Whether a square of `others` outranks this one and is too close to it.
    bool yields_to_any(const Mask& others, Point square) const {
        if (rivals_.empty()) return false;
        const Dart own = dart_of(square);
        const std::uint32_t rank = ranks_[square] | kept;
        return std::ranges::any_of(rivals_, [&](Point offset) {
            const Point other = square + offset;
            if (!squares_.contains(other) || others[other] == 0) return false;
            const std::uint32_t other_rank = ranks_[other] | kept;
            if (other_rank == rank ? ReadingOrder()(square, other) : other_rank < rank)
                return false;
            const Dart rival = dart_of(other);
            const Vec2 gap = to_vec2(rival.cell - own.cell) + (rival.offset - own.offset);
            const double least = std::max(settings_.spacing, own.radius + rival.radius);
            return dot(gap, gap) < least * least;
        });
    }

    /// Orders a square's cells: the value of `best`, then a random number.
    using Merit = std::pair<float, std::uint32_t>;

    void make_offers(Rect squares) {
        const Size size{squares.width * side_, squares.height * side_};
        const Rect cells = intersection(Rect::at(corner_of(squares.origin()), size), board_.area());
        std::vector<Merit> merits(side_ > 1 ? static_cast<std::size_t>(squares.size().area()) : 0);
        for (std::int32_t y = cells.y; y < cells.bottom(); y += block_size.height) {
            for (std::int32_t x = cells.x; x < cells.right(); x += block_size.width)
                consider(intersection(Rect::at({x, y}, block_size), cells), squares, merits);
        }
    }

    void consider(Rect block, Rect squares, std::vector<Merit>& merits) {
        const auto count = static_cast<std::size_t>(block.size().area());
        std::array<std::uint8_t, block_cells> allowed;
        settings_.where.fill(board_, block, {allowed.data(), count});
        if (std::count(allowed.data(), allowed.data() + count, 1) == 0) return;
        std::array<float, block_cells> density;
        const auto ask = [&](const Filter& filter, std::span<float> out) {
            filtering::fill_where(filter.node(), board_, block, allowed.data(), 1,
                                  out.first(count));
        };
        ask(settings_.density, density);
        std::array<float, block_cells> score{};
        if (settings_.best) ask(*settings_.best, score);

        std::size_t index = 0;
        for (std::int32_t y = block.y; y < block.bottom(); ++y) {
            for (std::int32_t x = block.x; x < block.right(); ++x, ++index) {
                if (allowed[index] != 0 && density[index] > 0 && !std::isnan(score[index]))
                    offer({x, y}, density[index], score[index], squares, merits);
            }
        }
    }

    void offer(Point cell, float density, float score, Rect squares, std::vector<Merit>& merits) {
        const std::uint64_t bits = derive_seed(seed_, cell);
        const Point square = side_ > 1 ? square_of(cell) : cell;
        const Merit merit{score, static_cast<std::uint32_t>(bits >> 32)};
        const auto slot = static_cast<std::size_t>(square.y - squares.y) * squares.width +
                          static_cast<std::size_t>(square.x - squares.x);
        if (open_[square] != 0 && merit <= merits[slot]) return;
        const std::uint32_t rank = static_cast<std::uint32_t>(bits) & ~kept;
        if (settings_.clear_of && is_crowded({settings_, cell, rank})) return;
        open_[square] = 1;
        ranks_[square] = Random(bits).share() < density ? rank | kept : rank;
        if (side_ == 1) return;
        merits[slot] = merit;
        const Point spot = cell - corner_of(square);
        spots_[square] = spot.y << 16 | spot.x;
    }

    bool is_crowded(const Dart& dart) const {
        return board_.markers.count_in_circle(dart.position(), dart.radius + settings_.clearance,
                                              settings_.clear_of) > 0;
    }

    const Scatter& settings_;
    const Board& board_;
    std::uint64_t seed_;
    std::int32_t side_;
    Rect squares_;
    std::vector<Point> rivals_;  ///< The offsets of the squares whose darts can be too close.
    Raster<std::uint32_t> ranks_;
    Raster<std::int32_t> spots_;  ///< The dart's cell within its square.
    Mask open_;
    Mask won_;
};

SettingsCheck check_of(const Scatter& settings) {
    constexpr std::int32_t most = Scatter::max_length;
    SettingsCheck check;
    check.range("a spacing", settings.spacing, 0, most);
    check.range("a radius", settings.radius.least, 0, most / 2);
    check.range("a radius", settings.radius.most, 0, most / 2);
    check.range("a scale", settings.scale.least, 0, most);
    check.range("a scale", settings.scale.most, 0, most);
    check.range("a scaled radius", settings.radius.most * settings.scale.most, 0, most / 2);
    check.range("a clearance", settings.clearance, 0, most);
    check.range("a grid", settings.grid, 0, most);
    check.range("rounds", settings.rounds, 1, 8);
    check.that(settings.radius.least <= settings.radius.most &&
                   settings.scale.least <= settings.scale.most,
               "ranges that give their lower end first");
    if (check.failed()) return check;
    check.that(settings.grid == 0 || 4 * settings.grid >= widest_gap(settings),
               "a grid of at least a quarter of the spacing, and half the radius");
    return check;
}

Access access_of(const Scatter& settings) {
    const auto cells = [](double length) { return static_cast<std::int32_t>(std::ceil(length)); };
    Access access = settings.where.access() | settings.density.access();
    if (settings.best) access |= settings.best->access();
    const double radius = settings.radius.most * settings.scale.most;
    access |= {.writes = {the_markers}, .marker_radius = cells(radius)};
    if (settings.clear_of)
        access |= {.reach = cells(radius + settings.clearance), .finds_rims = true};
    // Cells are whole, so darts at their centres clash only from strictly nearer than the gap.
    const std::int32_t clash = std::max(0, cells(widest_gap(settings)) - (settings.jitter ? 0 : 1));
    return access.further(square_side(settings) - 1 + (2 * settings.rounds - 1) * clash);
}

std::uint64_t add_markers(const Scatter& settings, Board& board, std::uint64_t seed,
                          const Job& job) {
    std::uint64_t count = 0;
    for (const std::vector<Dart>& band : DartThrower(settings, board, seed).run(job)) {
        for (const Dart& dart : band) {
            Marker marker = settings.marker;
            marker.transform.position = dart.position();
            marker.transform.scale = dart.scale;
            marker.radius = dart.radius;
            board.markers.add(std::move(marker));
        }
        count += band.size();
    }
    return count;
}

}  // namespace
}  // namespace routes

Stage scatter(std::string name, Scatter settings) {
    if (const SettingsCheck check = routes::check_of(settings); check.failed())
        return check.applied_to({std::move(name)});
    Access access = routes::access_of(settings);
    return {std::move(name), std::move(access),
            std::bind_front(routes::add_markers, std::move(settings))};
}

}  // namespace tileloom::rules
