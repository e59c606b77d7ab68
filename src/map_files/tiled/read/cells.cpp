#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include "tiled/read/parts.hpp"
#include "tiled/syntax/packing.hpp"

namespace tileloom::formats::tiled {
namespace {

constexpr std::int32_t cells_at_once = 1 << 16;

/// Reads one rectangle of cells a band at a time, so that memory follows what is really there.
class CellReader {
public:
    CellReader(Fields& holder, Rect area, GidTable& gids, Layer& layer)
        : holder_(holder), area_(area), gids_(gids), layer_(layer) {}

    void read(const json::Value& data, Compression compression) {
        if (const auto* numbers = data.as<json::Numbers>()) {
            read_numbers(*numbers);
            return;
        }
        if (const auto* text = data.as<std::string>()) {
            read_packed(*text, compression);
            return;
        }
        json::Numbers numbers;
        for (const json::Value& item : json::items_of(data)) {
            const auto gid = json::whole_in(item);
            if (!(gid >= 0 && gid <= UINT32_MAX)) {
                fail(item.offset, {ErrorCode::invalid_input, "this is not a tile's gid"});
                return;
            }
            numbers.push_back(static_cast<std::uint32_t>(*gid));
        }
        read_numbers(numbers);
    }

private:
    std::size_t cell_count() const { return static_cast<std::size_t>(area_.size().area()); }

    void read_numbers(std::span<const std::uint32_t> numbers) {
        if (numbers.size() != cell_count()) {
            refuse_count(std::to_string(numbers.size()));
            return;
        }
        while (done_ < cell_count() && !holder_.failed())
            store(numbers.subspan(done_, next_band().size().area()));
    }

    void read_packed(const std::string& text, Compression compression) {
        const auto packed = decode_base64(text);
        if (!packed) {
            refuse_data("is not base64");
            return;
        }
        const auto inflater = Inflater::create(*packed, compression);
        std::vector<unsigned char> bytes;
        std::vector<std::uint32_t> numbers;
        while (!holder_.failed()) {
            // Past the last cell, one more byte shows whether the data really ends.
            bytes.resize(done_ < cell_count() ? 4 * next_band().size().area() : 1);
            const auto count = inflater->read(bytes);
            if (!count) {
                refuse_data("is damaged or cut short");
                return;
            }
            if (done_ == cell_count()) {
                if (*count != 0) refuse_count("more");
                return;
            }
            if (*count < bytes.size()) {
                refuse_count(std::to_string(done_ + *count / 4));
                return;
            }
            numbers.resize(bytes.size() / 4);
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                const unsigned char* low = &bytes[4 * i];
                numbers[i] = low[0] | low[1] << 8 | low[2] << 16 | std::uint32_t{low[3]} << 24;
            }
            store(numbers);
        }
    }

    Point cell_at(std::size_t index) const {
        return area_.origin() + Point{static_cast<std::int32_t>(index % area_.width),
                                      static_cast<std::int32_t>(index / area_.width)};
    }

    Rect next_band() const {
        const Size most{cells_at_once, std::max(1, cells_at_once / area_.width)};
        return intersection(Rect::at(cell_at(done_), most), area_);
    }

    void store(std::span<const std::uint32_t> numbers) {
        tiles_.resize(numbers.size());
        const std::size_t known = gids_.find_all(numbers, tiles_);
        if (known < numbers.size()) {
            const std::string holder = fmt::format(
                "cell {} of layer {}", to_string(cell_at(done_ + known)), in_quotes(layer_.name));
            fail(offset_of(done_ + known), gids_.refusal(numbers[known], holder));
            return;
        }
        holder_.check("data", layer_.tiles()->write(next_band(), tiles_));
        done_ += numbers.size();
    }

    /// Where that cell's number is in the file, if numbers are written out between commas.
    std::size_t offset_of(std::size_t index) const {
        const json::Value& data = *holder_.peek("data");
        const std::string_view text = holder_.source().text();
        std::size_t at = text.find_first_of("[>", data.offset);
        for (; index > 0 && at < text.size(); --index) {
            at = text.find_first_of(",<]", at + 1);
            if (at < text.size() && text[at] != ',') return data.offset;
        }
        if (data.as<json::Numbers>() == nullptr || at >= text.size()) return data.offset;
        return text.find_first_not_of(" \t\r\n", at + 1);
    }

    void fail(std::size_t offset, Error error) const {
        if (error.where.line == 0) error.where = holder_.source().locate(offset);
        holder_.fail("data", std::move(error));
    }

    void refuse_data(std::string_view cause) const {
        holder_.fail("data", fmt::format("the data of layer {} {}", in_quotes(layer_.name), cause));
    }

    void refuse_count(const std::string& found) const {
        refuse_data(fmt::format("should have {} cells for {}, but has {}", cell_count(),
                                to_string(area_.size()), found));
    }

    Fields& holder_;
    Rect area_;
    GidTable& gids_;
    Layer& layer_;
    std::size_t done_ = 0;
    std::vector<Tile> tiles_;
};

bool is_blank(const json::Value& data) {
    if (const auto* text = data.as<std::string>())
        return text->find_first_not_of(" \t\r\n") == std::string::npos;
    return data.as<json::Numbers>() != nullptr && data.as<json::Numbers>()->empty();
}

/// What the cells can take up: a thin strip of an unbounded layer fills whole chunks.
std::int64_t cost_of(Rect area, const TileLayer& layer) {
    if (layer.bounds()) return area.size().area();
    const Size chunk = layer.chunk_size();
    return Size{std::max(area.width, chunk.width), std::max(area.height, chunk.height)}.area();
}

}  // namespace

void read_cells(Fields& fields, Rect area, GidTable& gids, Layer& layer, LayerNotes& notes,
                Reading& reading) {
    TileEncoding& encoding = notes.encoding;
    encoding = static_cast<TileEncoding>(fields.choice("encoding", words("csv", "xml", "base64")));
    const auto compression = static_cast<Compression>(fields.choice("compression", compressions));
    if (encoding == TileEncoding::base64) {
        encoding =
            static_cast<TileEncoding>(static_cast<int>(encoding) + static_cast<int>(compression));
    }

    const auto read = [&](Fields& holder, Rect cells) {
        const json::Value* data = holder.take("data");
        const bool is_empty = data == nullptr || (&holder == &fields && is_blank(*data));
        if (holder.failed() || (is_empty && !layer.tiles()->bounds())) return;
        const Status affordable = reading.loading.spend_cells(cost_of(cells, *layer.tiles()));
        if (!holder.check("width", affordable)) return;
        if (data) CellReader(holder, cells, gids, layer).read(*data, compression);
    };
    read(fields, area);
    for (const json::Value& entry : fields.array("chunks")) {
        Fields chunk = fields.nested(entry);
        chunk.require({"width", "height", "data"});
        const auto along = [&](std::string_view start, std::string_view length, std::int64_t from) {
            const std::int64_t first =
                from + chunk.whole(start, 0, INT32_MIN - from, INT32_MAX - from);
            const std::int64_t room = std::min<std::int64_t>(INT32_MAX, INT32_MAX - first + 1);
            return Point{static_cast<std::int32_t>(first),
                         static_cast<std::int32_t>(chunk.whole(length, 0, 0, room))};
        };
        const Point across = along("x", "width", area.x);
        const Point down = along("y", "height", area.y);
        read(chunk, {across.x, down.x, across.y, down.y});
        if (json::Object rest = chunk.rest(); !rest.empty())
            notes.chunks[{across.x, down.x}] = std::move(rest);
    }
}

}  // namespace tileloom::formats::tiled
