#pragma once

#include <map>
#include <memory>
#include <vector>

#include "interest.hpp"
#include "journal.hpp"

namespace tileloom::streaming {

/// What a worker brings back.
struct Delivery {
    ChunkContent content;
    WorldEdits edits;  ///< From the store.
};

/// The error, with the chunk that it is about.
Error chunk_fault(Point position, Error error);

/// The chunks that were asked for and have not come, and those that failed.
class Requests {
public:
    Requests(ChunkSource source, const StreamerOptions& options, Workers& workers)
        : source_(std::move(source)), options_(options), workers_(workers) {}

    ChunkState state_of(Point position) const;
    bool is_full() const;
    /// Whether it is neither pending nor waiting to be tried again.
    bool may_start(Point position, Duration now) const;
    /// `saved_version` is the journal's: the store may lack every later edit when it is read.
    void start(Point position, Rect area, Duration now, std::uint64_t saved_version);
    /// The lowest one among the pending requests, or `otherwise`.
    std::uint64_t oldest_saved_version(std::uint64_t otherwise) const;

    /// The work of a request, on the calling thread.
    Result<Delivery> fetch(Rect area, const std::stop_token& stop) const;

    /// Nearest first.
    std::vector<Point> finished(const Interest& interest) const;
    Result<Delivery> take(Point position);
    void succeed(Point position) { failures_.erase(position); }
    void fail(Point position, Error error, Duration now, StreamReport& report);

    /// Cancels the requests, and forgets the failures, of all other chunks.
    void keep_only(const Interest& interest);
    /// Fails the requests that are past the timeout.
    void expire(Duration now, StreamReport& report);

private:
    struct Request {
        std::shared_ptr<Task<Delivery>> task;
        Duration started{};
        std::uint64_t saved_version = 0;
    };

    void cancel(const Request& request);

    const ChunkSource source_;
    const StreamerOptions& options_;
    Workers& workers_;
    std::map<Point, Request, ReadingOrder> pending_;
    /// Nobody reads their results, but the workers still hold them.
    std::vector<std::shared_ptr<Task<Delivery>>> cancelled_;
    std::map<Point, Backoff, ReadingOrder> failures_;
};

}  // namespace tileloom::streaming
