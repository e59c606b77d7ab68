#include <tileloom/world/streamer.hpp>

#include <set>
#include <utility>

#include <tileloom/core/text.hpp>

#include "entities.hpp"
#include "requests.hpp"
#include "residents.hpp"

namespace tileloom {
namespace {

using streaming::Duration;

Status check_options(const StreamerOptions& options) {
    const auto refusal = [](const char* cause) { return Error(ErrorCode::invalid_input, cause); };
    if (options.load_radius < 0) return refusal("load_radius must not be negative");
    if (options.unload_radius < options.load_radius)
        return refusal("unload_radius must be at least load_radius");
    if (options.chunk_budget < 1) return refusal("chunk_budget must be at least 1");
    if (options.max_pending < 1) return refusal("max_pending must be at least 1");
    if (options.max_chunks < 1) return refusal("max_chunks must be at least 1");
    if (options.first_retry < Duration() || options.longest_retry < options.first_retry)
        return refusal("first_retry must be from zero to longest_retry");
    if (options.timeout && *options.timeout <= Duration())
        return refusal("timeout must be positive");
    return {};
}

Duration steady_time() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

}  // namespace

class Streamer::State final : public detail::LayerWatcher {
public:
    State(Map& map, streaming::Residents residents, ChunkSource source, StreamerOptions options)
        : options_(std::move(options)),
          residents_(std::move(residents)),
          entities_(map, residents_.entity_layer(), residents_.grid(), journal_),
          requests_(std::move(source), options_, workers_),
          autosaved_at_(options_.clock()) {
        residents_.begin(*this);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() override { end(); }

    /// Ends the streamers that fill any of those layers. Two would take each other's work for the
    /// game's edits.
    static Status make_way_for(const streaming::Residents& next) {
        std::set<State*> replaced;
        for (std::size_t layer = 0; layer < next.layers().size(); ++layer) {
            if (State* state = filling(next.tiles_of(layer))) replaced.insert(state);
        }
        for (const Layer& layer : next.map().layers()) {
            State* other = filling(layer.tiles());
            if (other == nullptr || replaced.contains(other) || !next.entity_layer() ||
                other->residents_.entity_layer() != next.entity_layer())
                continue;
            return Error(ErrorCode::invalid_input,
                         "layer " + in_quotes(*other->options_.entity_layer) +
                             " holds the entities of another streamer",
                         "give each streamer an entity layer of its own");
        }
        for (State* state : replaced) state->end();
        return {};
    }

    Status before_write(const TileLayer& layer, Rect area) override {
        Status allowed = residents_.before_write(layer, area);
        // The next update reports it too, since `TileLayer::clear` cannot.
        if (!allowed) refused_write_ = allowed.error();
        return allowed;
    }

    Status fetch(const TileLayer& layer, Rect area) override {
        const auto positions = residents_.to_fetch(layer, area);
        if (!positions) return positions.error();
        for (const Point position : *positions) {
            if (const Status lent = lend(layer, position); !lent)
                return streaming::chunk_fault(position, lent.error());
        }
        return {};
    }

    Result<StreamReport> update(std::span<const Box> views) {
        now_ = options_.clock();
        if (has_ended_) return superseded();
        if (const Status aimed = aim(views); !aimed) return aimed.error();
        StreamReport report;
        if (refused_write_) report.failures.push_back(*std::exchange(refused_write_, {}));
        has_recorded_moves_ = false;
        requests_.expire(now_, report);
        evict(report);
        install_finished(report);
        request_missing(report);
        if (!report.loaded.empty()) drop_loaded(missing_);
        report.missing = missing_.size();
        autosave();
        if (options_.store) save_in_background(report);
        budgeted_ = budgeted_ || !interest_.is_empty();
        return report;
    }

private:
    friend class Streamer;

    using Interest = streaming::Interest;

    static State* filling(const TileLayer* layer) {
        return layer ? dynamic_cast<State*>(detail::LayerWatcher::of(*layer)) : nullptr;
    }

    static Error superseded() {
        return {ErrorCode::invalid_input, "a later streamer has taken over this one's layers"};
    }

    void end() {
        if (!std::exchange(has_ended_, true)) {
            requests_.keep_only({});
            workers_.close();
            residents_.end(journal_);
            entities_.record_moves();
            entities_.evict([](Point) { return false; });
        }
        if (options_.store) static_cast<void>(journal_.save());
    }

    void record_edits() {
        residents_.record_edits(journal_);
        entities_.record_edits();
    }

    /// It visits every entity, so it waits until a chunk comes or goes.
    void record_moves_once() {
        if (!std::exchange(has_recorded_moves_, true)) entities_.record_moves();
    }

    Result<Interest> interest_in(std::span<const Box> views) {
        const Map& map = residents_.map();
        Interest interest(residents_.grid());
        for (const Box& view : views) {
            for (const auto& layer : residents_.layers()) {
                const auto cells = streaming::corner_cells(map, *map.find_layer(layer.id), view);
                if (!cells) return Error(ErrorCode::invalid_input, "a view is not finite");
                interest.add(*cells, options_.load_radius, options_.unload_radius);
            }
        }
        std::erase_if(pins_, [](const auto& pin) { return pin.expired(); });
        for (const auto& pin : pins_) {
            if (const auto cells = pin.lock(); cells && !cells->empty())
                interest.add(streaming::corner_cells(*cells), 0, 0);
        }
        return interest;
    }

    /// Lists what is missing and what must go. That changes only as a camera enters a new chunk.
    Status aim(std::span<const Box> views) {
        if (Status present = residents_.check(); !present) return present;
        auto interest = interest_in(views);
        if (!interest) return interest.error();
        if (*interest == interest_) return {};
        auto wanted = interest->wanted(options_.max_chunks);
        if (!wanted) {
            return Error(
                ErrorCode::invalid_input,
                "the views and pins want over " + std::to_string(options_.max_chunks) + " chunks",
                "zoom in, or raise max_chunks");
        }
        interest_ = *std::move(interest);
        missing_ = *std::move(wanted);
        drop_loaded(missing_);
        interest_.sort_nearest_first(missing_);
        unwanted_ = residents_.positions();
        std::erase_if(unwanted_, [&](Point position) { return interest_.keeps(position); });
        requests_.keep_only(interest_);
        return {};
    }

    void drop_loaded(std::vector<Point>& positions) const {
        std::erase_if(positions, [&](Point position) { return residents_.contains(position); });
    }

    /// The first of each kind of work is always done, so that none can starve.
    bool has_time(std::int64_t done) const {
        return !budgeted_ || done == 0 || !options_.time_budget ||
               options_.clock() - now_ < *options_.time_budget;
    }

    bool has_budget(std::int64_t done) const {
        return (!budgeted_ || done < options_.chunk_budget) && has_time(done);
    }

    void evict(StreamReport& report) {
        residents_.take_back([&](Point position) { return interest_.keeps(position); }, journal_);
        auto next = unwanted_.begin();
        for (; next != unwanted_.end() && has_time(next - unwanted_.begin()); ++next)
            residents_.evict(*next, journal_);
        report.unloaded.assign(unwanted_.begin(), next);
        unwanted_.erase(unwanted_.begin(), next);
        if (report.unloaded.empty() && !entities_.has_strays()) return;
        record_moves_once();
        entities_.evict([&](Point position) {
            return interest_.keeps(position) || residents_.contains(position);
        });
    }

    void install_finished(StreamReport& report) {
        std::int64_t done = 0;
        for (const Point position : requests_.finished(interest_)) {
            if (!has_budget(done++)) return;
            install(position, report);
        }
    }

    void request_missing(StreamReport& report) {
        std::int64_t done = 0;
        for (const Point position : missing_) {
            if (requests_.is_full()) return;
            if (residents_.contains(position) || !requests_.may_start(position, now_)) continue;
            if (!has_budget(done++)) return;
            requests_.start(position, residents_.grid().chunk_area(position), now_,
                            journal_.saved_version());
            if (!workers_.are_lent()) install(position, report);
        }
    }

    void install(Point position, StreamReport& report) {
        auto delivery = requests_.take(position);
        const Status installed = delivery ? install(position, *delivery) : delivery.error();
        if (installed) {
            requests_.succeed(position);
            report.loaded.push_back(position);
        } else {
            requests_.fail(position, installed.error(), now_, report);
        }
    }

    Status install(Point position, streaming::Delivery& delivery) {
        auto& [content, edits] = delivery;
        residents_.record_early_edits(position, journal_);
        record_moves_once();
        journal_.recall(position, content.entities, edits);
        Status installed = residents_.install(position, content, edits.cells);
        if (installed) {
            entities_.install(residents_.grid().chunk_area(position), std::move(content.entities),
                              edits);
        }
        return installed;
    }

    Status lend(const TileLayer& layer, Point position) {
        auto delivery = requests_.fetch(layer.chunk_area(position), {});
        if (!delivery) return delivery.error();
        residents_.record_early_edits(position, journal_);
        journal_.recall(position, {}, delivery->edits);
        return residents_.lend(layer, position, delivery->content, delivery->edits.cells);
    }

    void autosave() {
        if (!options_.autosave || now_ - autosaved_at_ < *options_.autosave) return;
        record_edits();
        autosaved_at_ = now_;
    }

    void save_in_background(StreamReport& report) {
        if (const Status saved = journal_.save_in_background(now_); !saved)
            report.failures.push_back(saved.error());
        journal_.forget_through(requests_.oldest_saved_version(journal_.saved_version()));
    }

    const StreamerOptions options_;
    streaming::Workers workers_{options_.launch};
    streaming::Journal journal_{options_, workers_};
    streaming::Residents residents_;
    streaming::Entities entities_;
    streaming::Requests requests_;

    std::vector<std::weak_ptr<const Rect>> pins_;
    Interest interest_;
    std::vector<Point> missing_;  ///< Nearest first.
    std::vector<Point> unwanted_;
    Duration now_{};  ///< When this update began.
    Duration autosaved_at_;
    std::optional<Error> refused_write_;
    bool budgeted_ = false;
    bool has_recorded_moves_ = false;  ///< In this update.
    bool has_ended_ = false;
};

Result<Streamer> Streamer::create(Map& map, ChunkSource source, StreamerOptions options) {
    if (!source) return Error(ErrorCode::invalid_input, "the streamer needs a chunk source");
    if (const Status usable = check_options(options); !usable) return usable.error();
    auto residents = streaming::Residents::create(map, options);
    if (!residents) return residents.error();
    if (const Status taken = State::make_way_for(*residents); !taken) return taken.error();
    if (!options.clock) options.clock = steady_time;
    return Streamer(
        std::make_unique<State>(map, *std::move(residents), std::move(source), std::move(options)));
}

Streamer::Streamer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Streamer::Streamer(Streamer&& other) noexcept = default;
Streamer& Streamer::operator=(Streamer&& other) noexcept = default;
Streamer::~Streamer() = default;

Result<StreamReport> Streamer::update(std::span<const Box> views) {
    return state_->update(views);
}

ChunkPin Streamer::pin(Rect cells) {
    ChunkPin pin(cells);
    state_->pins_.emplace_back(pin.cells_);
    return pin;
}

ChunkState Streamer::state_of(Point position) const {
    if (state_->residents_.contains(position)) return ChunkState::loaded;
    return state_->requests_.state_of(position);
}

std::span<const MapObject> Streamer::entities(Point position) const {
    if (!state_->residents_.contains(position)) return {};
    return state_->entities_.in_chunk(position);
}

// Finding and removing copy the id, since it may belong to the entity.
std::optional<MapObject> Streamer::find_entity(const std::string& source_id) {
    return state_->has_ended_ ? std::nullopt : state_->entities_.find(std::string(source_id));
}

Result<std::string> Streamer::put_entity(MapObject entity) {
    return state_->has_ended_ ? State::superseded() : state_->entities_.put(std::move(entity));
}

void Streamer::remove_entity(const std::string& source_id) {
    if (state_->has_ended_) {
        state_->journal_.record_removal(source_id);
    } else {
        state_->entities_.remove(std::string(source_id));
    }
}

Status Streamer::save() {
    if (!state_->options_.store)
        return Error(ErrorCode::invalid_input, "the streamer has no store to save to");
    if (!state_->has_ended_) state_->record_edits();
    return state_->journal_.save();
}

}  // namespace tileloom
