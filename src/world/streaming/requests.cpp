#include "requests.hpp"

#include <algorithm>
#include <utility>

#include <tileloom/core/text.hpp>

namespace tileloom::streaming {

Error chunk_fault(Point position, Error error) {
    error.message = "chunk " + to_string(position) + ": " + error.message;
    return error;
}

ChunkState Requests::state_of(Point position) const {
    if (pending_.contains(position)) return ChunkState::pending;
    return failures_.contains(position) ? ChunkState::failed : ChunkState::absent;
}

bool Requests::is_full() const {
    return std::ssize(pending_) + std::ssize(cancelled_) >= options_.max_pending;
}

bool Requests::may_start(Point position, Duration now) const {
    const auto failure = failures_.find(position);
    return !pending_.contains(position) &&
           (failure == failures_.end() || failure->second.allows(now));
}

void Requests::start(Point position, Rect area, Duration now, std::uint64_t saved_version) {
    const auto work = [this, area](const std::stop_token& stop) { return fetch(area, stop); };
    pending_[position] = {workers_.start<Delivery>(work), now, saved_version};
}

Result<Delivery> Requests::fetch(Rect area, const std::stop_token& stop) const {
    auto content = source_(area, stop);
    if (!content) return content.error();
    if (!options_.store) return Delivery{*std::move(content)};
    auto edits = options_.store->load(area, content->entities);
    if (!edits) return edits.error();
    return Delivery{*std::move(content), *std::move(edits)};
}

std::uint64_t Requests::oldest_saved_version(std::uint64_t otherwise) const {
    for (const auto& [position, request] : pending_)
        otherwise = std::min(otherwise, request.saved_version);
    return otherwise;
}

std::vector<Point> Requests::finished(const Interest& interest) const {
    std::vector<Point> positions;
    for (const auto& [position, request] : pending_) {
        if (request.task->has_ended()) positions.push_back(position);
    }
    interest.sort_nearest_first(positions);
    return positions;
}

Result<Delivery> Requests::take(Point position) {
    return pending_.extract(position).mapped().task->take();
}

void Requests::fail(Point position, Error error, Duration now, StreamReport& report) {
    failures_[position].fail(now, options_);
    report.failures.push_back(chunk_fault(position, std::move(error)));
}

void Requests::cancel(const Request& request) {
    request.task->cancel();
    cancelled_.push_back(request.task);
}

void Requests::keep_only(const Interest& interest) {
    std::erase_if(failures_, [&](const auto& failure) { return !interest.keeps(failure.first); });
    std::erase_if(pending_, [&](const auto& request) {
        if (interest.keeps(request.first)) return false;
        cancel(request.second);
        return true;
    });
}

void Requests::expire(Duration now, StreamReport& report) {
    std::erase_if(cancelled_, [](const auto& task) { return task->has_ended(); });
    if (!options_.timeout) return;
    std::erase_if(pending_, [&](const auto& entry) {
        const Request& request = entry.second;
        if (request.task->has_ended() || now - request.started < *options_.timeout) return false;
        cancel(request);
        fail(entry.first, {ErrorCode::cancelled, "the request timed out"}, now, report);
        return true;
    });
}

}  // namespace tileloom::streaming
